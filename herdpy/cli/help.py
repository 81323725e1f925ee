"""The lists of commands that `--help` prints."""

import difflib
import textwrap

from herdpy.protocol import catalog
from herdpy.protocol.command import Command

WIDTH = 80
#: These come first; any other follows them.
_NOUNS = ("workspace", "tab", "pane", "agent", "worktree", "layout", "snapshot", "session", "server")
_OVERVIEW = """\
herdpy: a terminal multiplexer for shells and coding agents that loses nothing

Usage:
  herdpy [OPTIONS]           Attach; start and restore first if needed
  herdpy attach [NAME]       The same, for a named session
  herdpy open [DIR]          The same, in a folder's workspace
  herdpy ls                  List the sessions
  herdpy COMMAND [--help]    Run a command, or read about it

Commands:
{commands}
Options:
  --session NAME    The session; else $HERDPY_SESSION, else "default"
  --remote HOST     The machine to reach through ssh
  --no-resume       Offer agents and programs instead of starting them
  --json            Print the API's reply, as is done into a pipe
  --skill           Print a guide to herdpy for coding agents
  -V, --version     Print the version

Once attached, ctrl+b ? shows the keys and ctrl+b q detaches.
"""


def by_noun() -> dict[str, list[type[Command]]]:
    """Every command of the command line, under its first word."""
    groups: dict[str, list[type[Command]]] = {noun: [] for noun in _NOUNS}
    for command in sorted((each for each in catalog.all_commands() if each.words), key=lambda each: each.words):
        groups.setdefault(command.words[0], []).append(command)
    return {noun: commands for noun, commands in groups.items() if commands}


def _verb(command: type[Command]) -> str:
    return " ".join(command.words[1:])


def _rows(rows: list[tuple[str, str]]) -> str:
    indent = max(len(name) for name, _ in rows) + 4
    wrapper = textwrap.TextWrapper(WIDTH - indent, break_on_hyphens=False)
    return "".join(
        f"  {name}".ljust(indent) + f"\n{'':{indent}}".join(wrapper.wrap(text)) + "\n" for name, text in rows
    )


def overview() -> str:
    groups = by_noun()
    alone = {noun: commands[0].summary() for noun, commands in groups.items() if not any(map(_verb, commands))}
    nouns = [(noun, ", ".join(filter(None, map(_verb, groups[noun])))) for noun in groups if noun not in alone]
    return _OVERVIEW.format(commands=_rows(nouns + [(noun, text.rstrip(".")) for noun, text in alone.items()]))


def listing(noun: str) -> str | None:
    if not (commands := by_noun().get(noun)):
        return None
    rows = _rows([(_verb(command), command.summary().rstrip(".")) for command in commands])
    return f"Usage: herdpy {noun} COMMAND [--help]\n\nCommands:\n{rows}"


def not_found(words: list[str]) -> str:
    groups = by_noun()
    if words[0] in groups:
        typed, known, hint = words[:2], [" ".join(each.words) for each in groups[words[0]]], f"{words[0]} --help"
    else:
        typed, known, hint = words[:1], [*groups, "attach", "open"], "--help"
    close = difflib.get_close_matches(" ".join(typed), known, n=1, cutoff=0.75)
    advice = f"did you mean `herdpy {close[0]}`?" if close else f"see `herdpy {hint}`"
    return f"herdpy: no command {' '.join(typed)!r}; {advice}\n"
