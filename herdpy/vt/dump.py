"""A terminal's whole state but its scrollback, as JSON values, and the way back."""

from typing import Any

from pyte.screens import Margins

from herdpy.vt import modes
from herdpy.vt.row import Row
from herdpy.vt.screen import PerScreen, SavedCursor
from herdpy.vt.terminal import Terminal

_PLAIN_FIELDS = ("columns", "lines", "style", "title", "charset", "single_shift", "cursor_shape", "modify_other_keys")
_ROW_FIELDS = ("rows", "primary_rows", "alternate_rows")


def dump(terminal: Terminal) -> dict[str, Any]:
    screen, commands = terminal.screen, terminal.commands
    state = {name: getattr(screen, name) for name in _PLAIN_FIELDS}
    for name in _ROW_FIELDS:
        rows = getattr(screen, name)
        state[name] = rows and [row.line() for row in rows]
    return state | {
        "cursor": (screen.cursor.x, screen.cursor.y),
        "margins": screen.margins,
        "mode": sorted(screen.mode),
        "saved_modes": sorted(screen.saved_modes.items()),
        "tabstops": sorted(screen.tabstops),
        "charsets": "".join(screen.charsets),
        "per_screen": [(own.saved_cursor, own.keyboard_flags[:]) for own in screen.per_screen],
        "titles": list(commands.titles),
        "palette": sorted(commands.palette.items()),
        "directory_url": commands.directory_url,
        "history_end": terminal.history.end,
        "unfinished": terminal.history.unfinished,
        "after_text": terminal.after_text,
        "unread": terminal.tokenizer.unread.decode("latin-1"),
    }


def load(terminal: Terminal, state: dict[str, Any]) -> None:
    """Put a fresh terminal into a dumped state. Its scrollback is the caller's to load first."""
    screen, commands = terminal.screen, terminal.commands
    for name in _PLAIN_FIELDS:
        setattr(screen, name, state[name])
    for name in _ROW_FIELDS:
        setattr(screen, name, state[name] and [Row(*line) for line in state[name]])
    screen.cursor.x, screen.cursor.y = state["cursor"]
    screen.margins = state["margins"] and Margins(*state["margins"])
    screen.mode = set(state["mode"])
    screen.held = screen.picture() if modes.SYNCHRONIZED in screen.mode else None
    screen.saved_modes = dict(state["saved_modes"])
    screen.tabstops = set(state["tabstops"])
    screen.charsets = list(state["charsets"])
    screen.per_screen = [PerScreen(SavedCursor(*cursor), list(flags)) for cursor, flags in state["per_screen"]]
    screen.update_verbatim()
    commands.titles.extend(state["titles"])
    commands.palette.update((index, (red, green, blue)) for index, (red, green, blue) in state["palette"])
    commands.directory_url = state["directory_url"]
    terminal.history.unfinished = state["unfinished"]
    terminal.after_text = state["after_text"]
    terminal.feed(state["unread"].encode("latin-1"))
