"""Writes config.example.toml and the docs' tables from the declarations: `python -m tests.reference_settings`."""

import re
import textwrap
from itertools import groupby
from pathlib import Path

import tomlkit

from herdpy.config.actions import ACTIONS
from herdpy.config.settings import CommandKey, Settings
from herdpy.config.themes import Theme
from herdpy.ui.dialogs.layout_mode import KEYS

ROOT = Path(__file__).parent.parent
HEADING = """\
# Every setting of herdpy, with its default. Copy what you want to change into the file that
# `herdpy config path` names, then press ctrl+b R. `herdpy config check` looks for mistakes.
"""
ABOUT_BINDINGS = """\
# Each action takes a key or a list of keys, and "" unbinds it. A key without "prefix+" acts by
# itself. A key that you bind is taken from the action that had it by default."""
COMMAND_EXAMPLE = {"key": "prefix+alt+g", "command": "git log --oneline", "type": "pane", "description": "Show the log"}


def _toml(value):
    return tomlkit.item(value).as_string()


def _fields(section):
    """A list of tables has a passage of its own."""
    return [(name, field) for name, field in section.model_fields.items() if name != "command"]


def _sections():
    return [(name, field.annotation) for name, field in Settings.model_fields.items()]


def _meaning(field):
    limits = {type(limit).__name__: limit for limit in field.metadata}
    return field.description + (f" From {limits['Ge'].ge} to {limits['Le'].le}." if "Le" in limits else "")


def _assignment(name, value):
    if len(line := f"{name} = {_toml(value)}") <= 100:
        return line
    return f"{name} = [\n" + textwrap.indent(textwrap.fill(_toml(value)[1:-1] + ",", 96), "    ") + "\n]"


def _grouped_actions():
    return [(group, list(actions)) for group, actions in groupby(ACTIONS.items(), lambda pair: pair[1].group)]


def example():
    lines = [HEADING]
    for name, section in _sections():
        lines.append(f"[{name}]")
        for key, field in _fields(section):
            lines += [f"# {_meaning(field)}", _assignment(key, field.default)]
        lines.append("")
    lines.append(ABOUT_BINDINGS)
    for group, actions in _grouped_actions():
        lines += ["", f"# {group}"]
        for name, action in actions:
            keys = action.default_keys
            # As comments, so that a copy of this file lets a rebinding take a default key over.
            lines.append(f"# {_assignment(name, keys if len(keys) > 1 else ''.join(keys)):54}# {action.title}")
    lines += ["", "# A key for a shell command. There may be many such tables.", "# [[keys.command]]"]
    for name, field in CommandKey.model_fields.items():
        lines.append(f"# {_assignment(name, COMMAND_EXAMPLE[name]):32}# {field.description}")
    return "\n".join(lines) + "\n"


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def _field_rows(fields, prefix=""):
    def default(field):
        return "" if field.is_required() or field.default is None else f"`{_toml(field.default)}`"

    return [(f"`{prefix}{name}`", default(field), _meaning(field)) for name, field in fields]


def _code(keys):
    return " ".join(f"`{key}`" for key in keys.split())


def tables():
    headings = ("Key", "Default", "Meaning")
    settings = [row for name, section in _sections() for row in _field_rows(_fields(section), f"{name}.")]
    actions = [
        f"### {group}\n\n"
        + _table(("After the prefix", "Action", "Setting"), [(_code(a.keys), a.title, f"`{n}`") for n, a in own])
        for group, own in _grouped_actions()
    ]
    layout = [(_code(keys), f"{heading}: {words}") for heading, rows in KEYS.items() for _, words, keys, _ in rows]
    return {
        "settings": _table(headings, settings),
        "actions": "\n".join(actions),
        "layout mode": _table(("Keys", "Action"), layout),
        "command keys": _table(headings, _field_rows(CommandKey.model_fields.items())),
        "theme": _table(headings, _field_rows(Theme.model_fields.items())),
    }


def current_files():
    """What each file should hold."""
    made, files = tables(), {ROOT / "config.example.toml": example()}
    for page in (ROOT / "docs" / name for name in ("settings.md", "keys.md", "themes.md")):
        files[page] = re.sub(
            r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)",
            lambda found: found[1] + made[found[2]] + found[3],
            page.read_text(),
            flags=re.DOTALL,
        )
    return files


if __name__ == "__main__":
    for file, text in current_files().items():
        file.write_text(text)
