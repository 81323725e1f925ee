"""What may come next on a command line. The shells' scripts ask at every Tab, so they never go out of date."""

import os
import re
import shlex
import signal
from argparse import SUPPRESS, Action, ArgumentParser
from contextlib import suppress

from herdpy.cli import parser
from herdpy.cli.main import ALIASES
from herdpy.cli.output import safe
from herdpy.errors import HerdpyError
from herdpy.protocol import catalog
from herdpy.protocol.client import Client
from herdpy.system.paths import SessionPaths, home, session_names

#: A server that does not answer must not hold up the user's shell.
PATIENCE_S = 5
#: These leave the rest to the shell.
FILES, FOLDERS = ":files", ":folders"

#: Each word, with its description.
Candidates = dict[str, str]

_is_plain = re.compile(r"[\w.+/-]+").fullmatch


def _split(line: str) -> list[str]:
    """The words after the program's name; the last one is being typed."""
    for closing in ("", "'", '"'):
        with suppress(ValueError):
            *words, last = shlex.split(f"{line}_{closing}")
            return [*words[1:], last[:-1]]
    return [""]


def _hosts() -> Candidates:
    with open(os.path.join(home(), ".ssh", "config"), errors="replace") as file:
        lines = re.findall(r"(?im)^\s*host[ \t=]+([^#\n]*)", file.read())
    return dict.fromkeys(" ".join(lines).split(), "")


def _live(noun: str, session: str | None) -> Candidates:
    with Client(SessionPaths(session)) as client:
        things = client.call(catalog.by_method(f"{noun}.list")())[f"{noun}s"]
    key = "pane_id" if noun == "agent" else f"{noun}_id"
    return {each[key]: each.get("label") or each.get("agent") or each.get("cwd") or "" for each in things}


class _Line:
    """The words so far, read with the parsers that will read them in the end."""

    def __init__(self, words: list[str]) -> None:
        self._commands = {kind.words: kind for kind in catalog.all_commands() if kind.words}
        self._parser: ArgumentParser = parser.global_parser()
        self._command: tuple[str, ...] = ()
        self._arguments: int | None = None
        self._given: dict[str, str] = {}
        #: The option whose value comes next.
        self._pending: Action | None = None
        for word in words:
            self._read(word)

    def _read(self, word: str) -> None:
        if self._pending:
            self._given[self._pending.dest], self._pending = word, None
        elif word.startswith("-") and word != "-":
            flag, equals, value = word.partition("=")
            action = self._parser._option_string_actions.get(flag)
            self._pending = action if action and action.nargs != 0 else None
            if equals and self._pending:
                self._read(value)
        elif self._arguments is not None:
            self._arguments += 1
        else:
            self._command += (word,)
            if kind := self._commands.get(self._command):
                self._parser, self._arguments = parser.command_parser(kind), 0
            elif self._command[0] in parser.ATTACHING:
                self._parser, self._arguments = parser.attach_parser(word), 0

    def candidates(self, typed: str) -> Candidates:
        if self._pending:
            return self._values(self._pending)
        if typed.startswith("-"):
            flags = self._parser._option_string_actions.items()
            return {flag: (action.help or "").replace("%%", "%") for flag, action in flags if action.help != SUPPRESS}
        if self._arguments is None:
            return self._next_words()
        arguments = [action for action in self._parser._actions if not action.option_strings]
        return self._values(arguments[self._arguments]) if self._arguments < len(arguments) else {}

    def _next_words(self) -> Candidates:
        depth = len(self._command)
        found = {} if depth else parser.ATTACHING | {alias: " ".join(words) for alias, words in ALIASES.items()}
        for words, kind in self._commands.items():
            if words[:depth] == self._command:
                found[words[depth]] = kind.summary() if len(words) == depth + 1 else ""
        return found

    def _values(self, action: Action) -> Candidates:
        name, noun = action.dest, self._command[0] if self._command else ""
        if action.choices:
            return {str(choice).replace("_", "-"): "" for choice in action.choices}
        if name == "remote":
            return _hosts()
        if "remote" in self._given:
            return {}
        if name == "session" or noun == "attach" or (noun, name) == ("session", "name"):
            return dict.fromkeys(session_names(), "")
        if name == "cwd" or noun == "open":
            return {FOLDERS: ""}
        if action.type is parser.absolute:
            return {FILES: ""}
        if (noun, name) == ("agent", "target"):
            return _live(noun, self._given.get("session"))
        listed = re.search(r"(pane|tab|workspace)_id$", name)
        return _live(listed[1], self._given.get("session")) if listed else {}


def print_candidates(line: str) -> None:
    signal.alarm(PATIENCE_S)
    *words, typed = _split(line)
    if typed.startswith("--") and "=" in typed:
        flag, _, typed = typed.partition("=")
        words.append(flag)
    with suppress(HerdpyError, OSError):
        for word, description in _Line(words).candidates(typed).items():
            if word in (FILES, FOLDERS) or (word.startswith(typed) and _is_plain(word)):
                print(f"{word}\t{safe(description)}".rstrip(), flush=True)
