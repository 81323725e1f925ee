"""What lies between two points of a page: as cells to mark, and as text."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from herdpy.server.copying.finding import blocks
from herdpy.server.copying.page import Page, Point
from herdpy.vt.graphemes import SPACER, text_of
from herdpy.vt.line import Line, to_cells
from herdpy.vt.transcript import Place

Kind = Literal["character", "line", "block"]


class Selection(NamedTuple):
    """Both ends are part of it."""

    kind: Kind
    anchor: Point
    end: Point

    def _corners(self, page: Page) -> tuple[Place, Place, int, int]:
        """The first and last row, the column where it starts, and the one after it ends."""
        first, last = sorted((self.anchor, self.end))
        (top, left), (bottom, right) = page.position_of(first), page.position_of(last)
        if self.kind == "block":
            left, right = sorted((left, right))
        return top, bottom, left, right + 1

    def columns(self, page: Page, place: Place, row: Line) -> tuple[int, int] | None:
        """The part of a row that it covers."""
        top, bottom, left, right = self._corners(page)
        if self.kind == "line":
            return (0, max(1, row.width)) if top.line <= place.line <= bottom.line else None
        if not top <= place <= bottom:
            return None
        if self.kind == "block":
            return left, right
        return left if place == top else 0, right if place == bottom else max(1, row.width)

    def lines(self, page: Page) -> Iterator[list[str]]:
        """Its text, some lines at a time. Rows that wrapped are joined, except in a block."""
        first, last = sorted((self.anchor, self.end))
        for start, end in blocks(first.line, last.line + 1):
            if self.kind == "block":
                yield self._block_rows(page, start, end)
                continue
            texts = page.texts(start, end)
            for line in {first.line, last.line} if self.kind == "character" else ():
                if start <= line < end:
                    part = slice(first.at if line == first.line else 0, last.at + 1 if line == last.line else None)
                    texts[line - start] = "".join(page.spelling(line).graphemes[part]).rstrip(" ")
            yield texts

    def _block_rows(self, page: Page, start: int, end: int) -> list[str]:
        top, bottom, left, right = self._corners(page)
        rows = takewhile(lambda row: row[0] <= bottom and row[0].line < end, page.rows_from(max(top, Place(start))))
        by_row = (to_cells(row.text)[0] for _, row in rows)
        return [text_of(cells[whole(cells, left, right)]).rstrip(" ") for cells in by_row]


def whole(cells: list[str], start: int, end: int) -> slice:
    """Some cells, with the other half of a wide character at either end."""
    return slice(start - (cells[start : start + 1] == [SPACER]), end + (cells[end : end + 1] == [SPACER]))
