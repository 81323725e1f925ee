"""How text falls into cells. Widths come from wcwidth.

A wide grapheme takes its own cell and a `SPACER` after it. A *loose* grapheme is a part of an emoji by itself:
half a flag, a skin tone, or one that ends in a joiner. Written next to its match, it would read as one with it.
"""

import re
from collections.abc import Sequence

from wcwidth import wcswidth, wcwidth

SPACER = "\0"
JOINER = "\u200d"
MAX_GRAPHEME_LENGTH = 32

_MAY_JOIN = "\1"
_PICTOGRAPH = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_starts_with_pictograph = re.compile(_PICTOGRAPH).match
_is_narrow = re.compile("[ -~\xa0-\u02ff\u2500-\u25fc\u2800-\u28ff]*").fullmatch
find_emoji_part = re.compile(f"[{JOINER}\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]").search

#: Splits text into the pieces that `extend` takes: characters, and a joiner with its pictograph.
units = re.compile(f"{JOINER}{_PICTOGRAPH}|.", re.DOTALL).findall


def _is_flag_half(text: str) -> bool:
    return len(text) == 1 and "\U0001f1e6" <= text <= "\U0001f1ff"


def _is_skin_tone(text: str) -> bool:
    return "\U0001f3fb" <= text <= "\U0001f3ff"


def is_loose(cell: str) -> bool:
    return _is_flag_half(cell) or _is_skin_tone(cell[0]) or cell[-1] == JOINER


def unit_width(unit: str) -> int:
    """The cells that a unit takes when it joins nothing."""
    character = unit[-1]
    return 2 if _is_skin_tone(character) else max(0, wcwidth(character))


class _CellTable(dict[int, str]):
    """A `str.translate` table from a character to its cells."""

    MAX_ENTRIES = 30_000

    def __missing__(self, code: int) -> str:
        if len(self) > self.MAX_ENTRIES:
            self.clear()
        character = chr(code)
        width = unit_width(character)
        joins = width == 0 or _is_flag_half(character) or _is_skin_tone(character)
        cells = self[code] = _MAY_JOIN if joins else character + SPACER * (width - 1)
        return cells


_CELLS = _CellTable()


def simple_cells(text: str) -> str | None:
    """One character for each cell, or None if some character may join its neighbour."""
    if text.isascii() or _is_narrow(text):
        return text
    cells = text.translate(_CELLS)
    return None if _MAY_JOIN in cells else cells


def may_join(text: str) -> bool:
    """Whether the text could continue a grapheme that came before it."""
    return _CELLS[ord(text[0])] == _MAY_JOIN


def is_fragile(text: str) -> bool:
    """Whether the text may hold a loose grapheme or one past the limit, and so cannot be kept as it was written."""
    if simple_cells(text) is not None:
        return False
    return bool(find_emoji_part(text)) or _MAY_JOIN * (MAX_GRAPHEME_LENGTH // 2) in text.translate(_CELLS)


def extend(grapheme: str, width: int, unit: str) -> tuple[str, int] | None:
    """The grapheme and its width with the unit joined to it, or None if the unit stands alone."""
    if _is_flag_half(unit):
        joins = _is_flag_half(grapheme)
    elif len(unit) == 2 or _is_skin_tone(unit):
        joins = _starts_with_pictograph(grapheme) is not None
    else:
        joins = unit_width(unit) == 0
    if not joins:
        return None
    if len(grapheme) >= MAX_GRAPHEME_LENGTH:
        return grapheme, width
    grapheme += unit
    return grapheme, 2 if width == 2 or wcswidth(grapheme) > 1 else 1


def append_cells(cells: list[str], text: str) -> None:
    """Add printable text to a list of cells. A mark at its start continues the last grapheme; no emoji part does."""
    simple = simple_cells(text)
    if simple is not None:
        cells += simple
        return
    for index, unit in enumerate(units(text)):
        width = 2 if cells and cells[-1] == SPACER else 1
        if cells and (index or not unit_width(unit)) and (joined := extend(cells[-width], width, unit)):
            cells[-width:] = grapheme_cells(*joined)
        elif len(unit) == 2:
            for character in unit:
                append_cells(cells, character)
        elif width := unit_width(unit):
            cells += grapheme_cells(unit, width)


def grapheme_cells(grapheme: str, width: int) -> list[str]:
    return [grapheme, SPACER][:width]


def text_width(text: str) -> int:
    cells: list[str] = []
    append_cells(cells, text)
    return len(cells)


def text_of(cells: Sequence[str]) -> str:
    return "".join(cells).replace(SPACER, "")
