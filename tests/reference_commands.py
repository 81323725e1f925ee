"""Writes docs/commands.md from the commands' declarations: `python -m tests.reference_commands`."""

from pathlib import Path
from typing import get_args, get_origin

from herdpy.cli.help import by_noun
from herdpy.cli.parser import command_parser, flags_of, help_of
from herdpy.protocol import catalog

PAGE = Path(__file__).parent.parent / "docs/commands.md"
INTRODUCTION = """\
# Commands

`python -m tests.reference_commands` writes this page from the commands' declarations.

Each command is a command line and a method of the [socket API](scripting.md), unless its entry says otherwise.
On the command line, each also takes `--session NAME`, `--remote HOST` and `--json`, and a switch such as `--focus`
has a `--no-focus`. A parameter in **bold** is required.
"""


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _spelling(command, name):
    parameter = command.parameters[name]
    actions = [action for action in command_parser(command)._actions if action.dest == name]
    if parameter.positional:
        return f"`{actions[0].metavar}{'…' * (get_origin(parameter.type) is list)}`"
    words = [(flag, action.metavar) for flag, action in zip(flags_of(name, parameter), actions, strict=True)]
    if parameter.type is bool and parameter.default:
        return f"`--no-{words[0][0][2:]}` turns it off"
    return ", ".join(f"`{' '.join(filter(None, each))}`" for each in words)


def _choices(parameter):
    values = [value for value in get_args(parameter.type) if isinstance(value, str)]
    return f": {', '.join(values)}" if values else ""


def _parameters(command):
    if not command.parameters:
        return []
    headings = ["Command line"] * bool(command.words) + ["Parameter", "Meaning"]
    rows = [
        _row(
            *([_spelling(command, name)] if command.words else []),
            f"**`{name}`**" if parameter.needed else f"`{name}`",
            help_of(parameter) + ("" if command.words else _choices(parameter)),
        )
        for name, parameter in command.parameters.items()
    ]
    return ["\n".join([_row(*headings), "|---" * len(headings) + "|", *rows])]


def _entry(command):
    if not command.words:
        return [f"### `{command.method}`", command.summary(), *_parameters(command)]
    where = "Command line only." if command.runs_in == "cli" else f"Method: `{command.method}`."
    return [f"### `herdpy {' '.join(command.words)}`", f"{command.summary()} {where}", *_parameters(command)]


def render():
    groups = by_noun()
    # The methods of `client.` are between the server and herdpy's own UI.
    methods = [each for each in catalog.all_commands() if not each.words and not each.method.startswith("client.")]
    groups["Socket only"] = sorted(methods, key=lambda command: command.method)
    blocks = [" · ".join(f"[{noun}](#{noun.lower().replace(' ', '-')})" for noun in groups)]
    for noun, commands in groups.items():
        blocks += [f"## {noun}", *(block for command in commands for block in _entry(command))]
    return INTRODUCTION + "\n" + "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(render())
