"""The pane area as escape sequences. Every piece is placed by its column, so no text can shift a border."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from herdpy.model.geometry import MAX_SIDE
from herdpy.protocol.view import Frame, PaneView, View
from herdpy.ui.borders import BorderStyles, bottom_border, top_border
from herdpy.vt.graphemes import SPACER
from herdpy.vt.line import Line, cut, from_cells, to_cells
from herdpy.vt.style import styled, tidy

#: Joiners, variation selectors, flags, skin tones and Indic marks: terminals disagree on the width of what they make.
_is_disputed = re.compile("[\u0900-\u0dff\u200d\ufe0e\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]").search


class Piece(NamedTuple):
    """Some cells of a row. Those that the text does not reach are blank."""

    start: int
    end: int
    text: str = ""

    def between(self, start: int, end: int) -> "Piece":
        if start <= self.start and self.end <= end:
            return self
        start, end = max(start, self.start), min(end, self.end)
        return Piece(start, end, cut(self.text, start - self.start, end - self.start) if start < end else "")


def crop(pieces: list[Piece], start: int, end: int) -> list[Piece]:
    if not pieces or (start <= pieces[0].start and pieces[-1].end <= end):
        return pieces
    return [piece.between(start, end) for piece in pieces if piece.start < end and start < piece.end and start < end]


def _has_disputed(text: str) -> bool:
    return not text.isascii() and _is_disputed(text) is not None


def _placed(text: str, column: int) -> str:
    """The text from this column on. After a disputed grapheme it is placed again, and so lands on our columns."""
    cells, styles = to_cells(text)
    ends = [x + 1 + (cells[x + 1 : x + 2] == [SPACER]) for x, cell in enumerate(cells) if _is_disputed(cell)]
    parts = pairwise(sorted({0, *ends, len(cells)}))
    return "".join(
        f"\x1b[{column + start + 1}G{from_cells(cells[start:end], styles[start:end])}" for start, end in parts
    )


def paint(pieces: list[Piece], left: int) -> str:
    """For the row that the cursor is on. `left` is the screen column where the area starts."""
    if not pieces:
        return ""
    start, end = pieces[0].start, pieces[-1].end
    erase = f"\x1b[{left + start + 1}G\x1b[{end - start}X"
    texts = "".join([f"\x1b[{left + x + 1}G{text}" for x, _, text in pieces if text])
    if not _has_disputed(texts):
        return erase + texts
    if len(pieces) == 1:
        return erase + _placed(pieces[0].text, left + start)
    # It may spill over, so each piece is erased after the one before it is drawn.
    return "".join(paint([piece], left) for piece in pieces)


class Canvas:
    def __init__(self) -> None:
        self.styles = BorderStyles()
        self.panes: dict[str, PaneView] = {}
        self.focus = ""
        #: Within the focused pane.
        self._cursor: tuple[int, int] | None = None
        self._rows: dict[str, dict[int, str]] = {}

    @property
    def cursor(self) -> tuple[int, int] | None:
        if self._cursor is None or self.focus not in self.panes:
            return None
        x, y, width, height = self.panes[self.focus]["inner"]
        return (
            (x + self._cursor[0], y + self._cursor[1]) if self._cursor[0] < width and self._cursor[1] < height else None
        )

    def set_view(self, view: View) -> set[int]:
        """Returns the rows that changed."""
        before, self.panes = self.panes, {pane["id"]: pane for pane in view["panes"]}
        had_focus, self.focus = self.focus, view["pane_id"]
        changed: set[int] = set()
        for pane_id in before | self.panes:
            old, new = before.get(pane_id), self.panes.get(pane_id)
            if not (old and new and old["inner"][2:] == new["inner"][2:]):
                self._rows.pop(pane_id, None)
            moved = not (old and new and old["outer"] == new["outer"] and old["inner"] == new["inner"])
            for pane in filter(None, (old, new)):
                _, y, _, height = pane["outer"]
                if moved or (pane_id == had_focus) != (pane_id == self.focus):
                    changed.update(range(y, y + height))
                elif old != new:
                    changed.add(y)
        return changed

    def apply(self, frame: Frame) -> dict[int, tuple[int, int]]:
        """Returns the columns that changed in each row."""
        self._cursor = frame["cursor"]
        changed: dict[int, tuple[int, int]] = {}
        for pane_id, updates in frame["rows"].items():
            rows = self._rows.setdefault(pane_id, {})
            x, top, columns, height = self.panes[pane_id]["inner"]
            for y, text, width, fill in updates:
                if fill:
                    text = Line(text, width, False, fill).padded(columns)
                rows[y] = tidy(text if width <= columns else cut(text, 0, columns))
                # The host may draw text wider than it is, so what lies to its right is drawn again.
                end = MAX_SIDE if _has_disputed(text) else x + columns + 1
                if y < height:
                    span = changed.get(top + y, (x, end))
                    changed[top + y] = (min(x, span[0]), max(end, span[1]))
        return changed

    def _pieces(self, pane: PaneView, y: int) -> Iterator[Piece]:
        x, top, width, height = pane["outer"]
        focused = pane["id"] == self.focus
        line = self.styles.focused_line if focused else self.styles.line
        text = self._rows.get(pane["id"], {}).get(y - pane["inner"][1], "")
        if pane["outer"] == pane["inner"]:
            yield Piece(x, x + width, text)
        elif y == top:
            yield Piece(x, x + width, top_border(pane, focused, self.styles))
        elif y == top + height - 1:
            yield Piece(x, x + width, bottom_border(width, line))
        elif width > 2:
            side = styled(line, "│")
            yield from (Piece(x, x + 1, side), Piece(x + 1, x + width - 1, text), Piece(x + width - 1, x + width, side))

    def row(self, y: int, start: int, end: int) -> list[Piece]:
        """Pieces that cover exactly these columns."""
        row: list[Piece] = []
        reached = 0
        for pane in self.panes.values():
            x, top, width, height = pane["outer"]
            if top <= y < top + height and x < end and start < x + width and (pieces := list(self._pieces(pane, y))):
                if x > reached:
                    row.append(Piece(reached, x))
                if x >= reached:
                    row += pieces
                else:  # It floats.
                    row = crop(row, 0, x) + pieces + crop(row, x + width, reached)
                reached = max(reached, x + width)
        return crop([*row, Piece(reached, end)] if reached < end else row, start, end)
