"""Lines that scroll past unseen skip the grid, and are emulated only if somebody reads them.

That is sound for whole lines whose effects stay on their own row: text, SGR, tabs,
backspaces, carriage returns and erasing to the end of the row.
"""

import re

from herdpy.vt import modes
from herdpy.vt.chunk import Chunk
from herdpy.vt.colours import Host
from herdpy.vt.editing import GONE
from herdpy.vt.emulator import Emulator
from herdpy.vt.graphemes import is_fragile, may_join
from herdpy.vt.history import BLOCK, History, Limits
from herdpy.vt.line import inert, plain
from herdpy.vt.row import Row
from herdpy.vt.screen import Screen
from herdpy.vt.style import BACKGROUND, SGR_BODY, closing, end_style

LOST_LINE = "\x1b[2m[this part of the history is damaged]\x1b[0m"

_TEXT_BYTES = bytes(range(0x20, 0x100)) + b"\t\b\r"
_find_other_escape = re.compile(rf"\x1b(?!{SGR_BODY}|\[0?K)".encode()).search
_find_bare_linefeed = re.compile(rb"\n(?<!\r\n)").search
_find_control = re.compile(rf"[\x00-\x1f\x7f-\x9f](?<!\x1b)|\x1b(?!{SGR_BODY})").search
_parse_output_header = re.compile("([1-9][0-9]{0,3})(.*)").match
_RESETS = (b"\x1b[0m", b"\x1b[m", b"\x1b[00m")


def is_ready(screen: Screen) -> bool:
    """Whether the screen is as a program leaves it that has been printing line after line."""
    row = screen.rows[-1]
    return (
        (screen.cursor.x, screen.cursor.y) == (0, screen.lines - 1)
        and (row.width, row.wrapped, row.fill) == (0, False, BACKGROUND[screen.style])
        and not (screen.rows[-2].wrapped if screen.lines > 1 else screen.history.unfinished)
        and not (screen.alternate or screen.margins)
        and screen.verbatim
        and screen.mode & {modes.AUTOWRAP, modes.REVERSE_WRAP, modes.REVERSE_WRAP_ANY_ROW} == {modes.AUTOWRAP}
        and screen.tabstops == screen.default_tab_stops()
    )


def skippable(data: bytes, start: int) -> tuple[int, int]:
    """Where the whole lines from `start` on that may skip the grid end, and how many they are."""
    found = _find_other_escape(data, start) if data.find(b"\x1b", start) >= 0 else None
    end = data.rfind(b"\n", start, found.start() if found else len(data)) + 1
    if end <= start:
        return start, 0
    controls = data[start:end].translate(None, _TEXT_BYTES + b"\x1b")
    if controls.count(b"\n") < len(controls) or _find_bare_linefeed(data, start, end):
        return start, 0
    return end, len(controls)


def skip(screen: Screen, output: bytes, count: int) -> None:
    """Send the screen, then the output, to the scrollback. A screenful of lines must follow."""
    for row in screen.rows[:-1]:
        screen.retire(row)
    screen.history.push_output(output, count, screen.style, screen.columns)
    if b"\x1b" in output:
        last_reset = 0
        for reset in _RESETS:
            last_reset = max(last_reset, output.rfind(reset, last_reset))
        screen.style = end_style(screen.style + output[last_reset:].decode(errors="replace"))
    screen.rows = [*[GONE] * (screen.lines - 1), Row(fill=BACKGROUND[screen.style])]


def decode(chunk: Chunk) -> list[str]:
    """A chunk's unwrapped lines: exactly as many as it says, and inert whatever it holds."""
    lines: list[str] = []
    for block in chunk.raw().split(BLOCK)[1:]:
        header, *texts = block.decode(errors="replace").split("\n")
        if output := _parse_output_header(header):
            lines += _emulated(texts[:-1], int(output[1]), end_style(output[2]))
        else:
            lines += [inert(text) if _find_control(text) else text for text in texts[:-1]]
    if not lines and chunk.count:
        lines = [LOST_LINE]
    return lines[: chunk.count] + [""] * (chunk.count - len(lines))


def _emulated(texts: list[str], columns: int, style: str) -> list[str]:
    scratch = Emulator(columns, 1, History(decode, Limits()), Host())
    screen = scratch.screen
    lines = []
    for text in texts:
        text = text.removesuffix("\r")
        if _find_control(text) or BACKGROUND[style] or _has_odd_graphemes(text):
            screen.style, screen.rows = style, [Row(fill=BACKGROUND[style])]
            scratch.emulate(text.encode() + b"\r\n")
            lines += screen.history.read(0, screen.history.end)[-1:]
            screen.history.truncate(0)
            style = screen.style
        else:
            text = style + text
            style = end_style(text) if "\x1b" in text else ""
            lines.append(text + closing(style))
    return lines


def _has_odd_graphemes(source: str) -> bool:
    return not source.isascii() and (may_join(text := plain(source)) or is_fragile(text))
