"""A row of the screen. It is kept as text, and turns into cells only when its middle is edited.

Writes wait in a log until somebody looks, and those that later ones cover are never carried out.
"""

from collections.abc import Sequence

from herdpy.vt.graphemes import SPACER
from herdpy.vt.line import Line, from_cells, mend, spell, to_cells
from herdpy.vt.run import Run
from herdpy.vt.style import styled

MAX_WAITING_WRITES = 200


class Row:
    """`width` cells were written; the rest show `fill`. Of `_text` and `_cells`, one may be stale."""

    __slots__ = ("_cells", "_log", "_settled_width", "_styles", "_text", "fill", "width", "wrapped")

    def __init__(self, text: str = "", width: int = 0, wrapped: bool = False, fill: str = "") -> None:
        self._text: str | None = text
        self._cells: list[str] | None = None
        self._styles: list[str]
        #: Each run with its column, oldest first. No run means that the rest of the row was erased.
        self._log: list[tuple[int, Run | None]] | None = None
        self._settled_width: int
        self.width = width
        self.wrapped = wrapped
        self.fill = fill

    @property
    def text(self) -> str:
        if self._log:
            self._settle()
        if self._text is None:
            self._text = from_cells(self._cells or (), self._styles)
        return self._text

    def line(self) -> Line:
        return Line(self.text, self.width, self.wrapped, self.fill)

    def write(self, x: int, run: Run) -> None:
        end = x + run.width
        if x == 0 and end >= self.width:
            self._text, self._cells, self._log, self.width = run.text, None, None, end
            return
        if (log := self._log) is None:
            log = self._log = []
            self._settled_width = self.width
        log.append((x, run))
        if end > self.width:
            self.width = end
        if len(log) > MAX_WAITING_WRITES:
            self._settle()

    def _settle(self) -> None:
        showing, covered = [], 0  # A bit for each cell.
        for entry in reversed(self._log or ()):
            x, run = entry
            with_it = covered | (((1 << run.width) - 1 if run else -1) << x)
            if with_it != covered:
                covered = with_it
                showing.append(entry)
        width, self.width, self._log = self.width, self._settled_width, None
        if not ~covered & ((1 << self.width) - 1):
            self._text, self._cells, self.width = "", None, 0
        for x, run in reversed(showing):
            if run:
                self._write_now(x, run)
            elif x < self.width:
                self.replace(x, self.width, (), ())
        if self.width < width:
            self.put(self.width, " " * (width - self.width), self.fill)

    def _write_now(self, x: int, run: Run) -> None:
        end = x + run.width
        if x >= self.width and self._cells is None:
            gap = styled(self.fill, " " * (x - self.width)) if x > self.width else ""
            self._text, self.width = f"{self._text}{gap}{run.text}", end
        else:
            self.replace(x, end, run.cells or run.unpack(), run.styles)

    def put(self, x: int, cells: Sequence[str], style: str) -> None:
        """Write cells of one style."""
        if x == self.width and self._cells is None and not self._log:
            self._text = f"{self._text}{spell(cells, style)}"
            self.width += len(cells)
        else:
            self.replace(x, x + len(cells), cells, [style] * len(cells))

    def replace(self, start: int, end: int, cells: Sequence[str], styles: Sequence[str]) -> None:
        """Put some cells in the place of those from `start` up to `end`."""
        own = self._cells
        if own is None or start > self.width or self._log:
            own = self._unpack(start)
        if end < self.width and own[end] == SPACER:
            mend(own, end)
        if start < self.width and own[start] == SPACER:
            mend(own, start)
        own[start:end] = cells
        self._styles[start:end] = styles
        self._text, self.width = None, len(own)

    def _unpack(self, width: int = 0) -> list[str]:
        """Turn into at least so many cells."""
        if self._log:
            self._settle()
        if self._cells is None:
            self._cells, self._styles = to_cells(self.text)
            self.width = len(self._cells)
        if (gap := width - self.width) > 0:
            self._cells += " " * gap
            self._styles += [self.fill] * gap
            self._text, self.width = None, width
        return self._cells

    def grapheme_before(self, x: int) -> tuple[str, int, str] | None:
        """The text, width and style of the grapheme that ends at x, if one does."""
        if not 0 < x <= self.width:
            return None
        cells = self._unpack()
        if x < self.width and cells[x] == SPACER:
            return None
        width = 2 if cells[x - 1] == SPACER else 1
        return cells[x - width], width, self._styles[x - width]

    def erase_from(self, x: int, fill: str) -> None:
        if x == 0:
            self._text, self._cells, self._log, self.width = "", None, None, 0
        elif x < self.width and self._log and fill == self.fill:
            self._log.append((x, None))
            self.width = x
        elif fill != self.fill and self._log:
            self._settle()
            self.erase_from(x, fill)
        elif x < self.width or (x > self.width and fill != self.fill):
            self.replace(x, max(x, self.width), (), ())
        self.fill, self.wrapped = fill, False

    def erase(self, start: int, end: int, fill: str) -> None:
        if end < self.width or fill != self.fill:
            self.put(start, " " * (end - start), fill)
        else:
            self.erase_from(start, fill)

    def insert_blanks(self, x: int, count: int, fill: str, columns: int) -> None:
        if x < self.width or fill != self.fill:
            count = min(count, columns - x)
            self.replace(x, x, " " * count, [fill] * count)
            self.crop(columns)

    def delete(self, x: int, count: int, fill: str, columns: int) -> None:
        if fill != self.fill:
            self._unpack(columns)
        if x < self.width:
            self.replace(x, x + count, (), ())
        self.fill, self.wrapped = fill, False

    def crop(self, columns: int) -> None:
        if self.width > columns:
            self.replace(columns, self.width, (), ())
