"""The one form of a line: printable text with SGR and OSC 8, starting and ending in the default style.

It is inert: printing it sets no mode and asks no question. A `Line` is one row of a screen.
An *unwrapped line* is a plain string; a colour that fills the rest of its row follows it as
that colour, `FILL` and a reset. A loose grapheme has a reset on each side, which keeps it from fusing.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from herdpy.vt.graphemes import SPACER, append_cells, find_emoji_part, is_loose, text_of, text_width
from herdpy.vt.style import BACKGROUND, MARKUP, RESET, SGR, SGR_BODY, closing, end_style, spans, styled

FILL = "\x1b[K"

_FILL_SUFFIX = FILL + RESET
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_ANY_MARKUP = re.compile(rf"\x1b(?:{SGR_BODY}|\[K|\]8;[ -~]*\x1b\\)")


class Line(NamedTuple):
    text: str = ""
    width: int = 0
    wrapped: bool = False
    fill: str = ""

    def padded(self, columns: int) -> str:
        """The text, carried on to the given width in the fill colour."""
        return self.text + styled(self.fill, " " * (columns - self.width))

    def unwrapped(self) -> str:
        """What this row adds to its unwrapped line."""
        return self.text + self.fill + _FILL_SUFFIX if self.fill and not self.wrapped else self.text


def plain(text: str) -> str:
    """The text without its markup."""
    return _ANY_MARKUP.sub("", text) if "\x1b" in text else text


def printable(text: str) -> str:
    """Anyone's text made safe to show: control characters and stray bytes become U+FFFD."""
    return _NOT_TEXT.sub("\ufffd", text)


def inert(text: str) -> str:
    """An unwrapped line that keeps the text's characters and markup and no other control."""
    body, fill = _split_fill(text)
    parts = MARKUP.split(body)
    parts[::2] = [_NOT_TEXT.sub("", part.replace(FILL, "")) for part in parts[::2]]
    body = "".join(parts)
    return Line(body + closing(end_style(body)), fill=BACKGROUND[end_style(fill)]).unwrapped()


def to_cells(text: str) -> tuple[list[str], list[str]]:
    """The grapheme and the style of each cell."""
    cells: list[str] = []
    styles: list[str] = []
    for style, piece in spans(text):
        if len(cells) > 0 and not piece.isascii():
            style_before, width_before = styles[-1], len(cells)
            append_cells(cells, piece)
            # A grapheme that grew wide keeps the style it began with.
            styles += [style_before] * (cells[width_before : width_before + 1] == [SPACER])
        else:
            append_cells(cells, piece)
        styles += [style] * (len(cells) - len(styles))
    return cells, styles


def width_of(text: str) -> int:
    bare = plain(text)
    return text_width(bare) if bare.isascii() or not find_emoji_part(bare) else len(to_cells(text)[0])


def from_cells(cells: Sequence[str], styles: Sequence[str]) -> str:
    parts = []
    start = 0
    for style, group in groupby(styles):
        end = start + len(list(group))
        parts.append(spell(cells[start:end], style))
        start = end
    return "".join(parts)


def spell(cells: Sequence[str], style: str) -> str:
    """Cells of one style as text."""
    text = text_of(cells)
    if not text.isascii() and find_emoji_part(text):
        fence = RESET + style
        text = text_of([f"{fence}{cell}{fence}" if is_loose(cell) else cell for cell in cells])
    return styled(style, text)


def cut(text: str, start: int, end: int) -> str:
    """The cells from `start` up to `end`. Half of a wide character becomes a blank."""
    cells, styles = to_cells(text)
    for edge in (start, end):
        mend(cells, edge)
    return from_cells(cells[start:end], styles[start:end])


def mend(cells: list[str], edge: int) -> None:
    """Blank a wide character that lies across an edge."""
    if 0 < edge < len(cells) and cells[edge] == SPACER:
        cells[edge - 1] = cells[edge] = " "


def _split_fill(text: str) -> tuple[str, str]:
    if not text.endswith(_FILL_SUFFIX):
        return text, ""
    text = text.removesuffix(_FILL_SUFFIX)
    colour = SGR.fullmatch(text, max(0, text.rfind("\x1b")))
    return (text[: colour.start()], colour[0]) if colour else (text, "")


def wrap(text: str, columns: int) -> list[Line]:
    """The rows that an unwrapped line takes: at least one."""
    text, fill = _split_fill(text)
    width = width_of(text)
    if width <= columns:
        return [Line(text, width, False, fill)]
    cells, styles = to_cells(text)
    rows = []
    start = 0
    while start < len(cells):
        end = min(start + columns, len(cells))
        last = end == len(cells)
        if not last and cells[end] == SPACER:
            end -= 1
        rows.append(Line(from_cells(cells[start:end], styles[start:end]), end - start, not last, fill * last))
        start = end
    return rows


def unwrap(rows: Iterable[Line], start: str = "") -> list[str]:
    """Join rows into unwrapped lines. `start` is the part of the first that lies above the rows."""
    lines = []
    for row in rows:
        start += row.unwrapped()
        if not row.wrapped:
            lines.append(start)
            start = ""
    return [*lines, start] if start else lines
