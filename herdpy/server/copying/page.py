"""A pane's text at one moment, which no later output changes. Taking it is quick, and any one thread may read it."""

from bisect import bisect_right
from copy import copy
from itertools import accumulate
from typing import NamedTuple

from herdpy.vt import flood
from herdpy.vt.graphemes import SPACER, append_cells
from herdpy.vt.history import History, Limits
from herdpy.vt.line import Line, plain, to_cells, wrap
from herdpy.vt.screen import Screen
from herdpy.vt.transcript import Place, Transcript

CACHED_LINES = 256


class Point(NamedTuple):
    """A grapheme of an unwrapped line. Past the line's end, each blank cell counts as one."""

    line: int
    at: int = 0


def beyond(point: Point, stops: list[Point], backward: bool) -> list[Point]:
    """Those of some ordered points that lie on one side of a point, nearest first."""
    return [stop for stop in stops[::-1] if stop < point] if backward else [stop for stop in stops if stop > point]


def graphemes_of(text: str) -> list[str]:
    cells: list[str] = []
    append_cells(cells, text)
    return [cell for cell in cells if cell != SPACER]


class Spelling:
    """An unwrapped line's graphemes, and where they lie in its rows."""

    def __init__(self, rows: list[Line]) -> None:
        by_row = [to_cells(row.text)[0] for row in rows]
        cells = [cell for row in by_row for cell in row]
        self.graphemes = [cell for cell in cells if cell != SPACER]
        #: One character for each grapheme, up to the last that is not blank.
        self.letters = "".join(grapheme[0] for grapheme in self.graphemes).rstrip(" ")
        #: In cells from the start of the line: each grapheme, then the end; and each row.
        self._offsets = [offset for offset, cell in enumerate(cells) if cell != SPACER] + [len(cells)]
        self._row_offsets = [0, *accumulate(map(len, by_row[:-1]))]

    def offset_of(self, index: int) -> int:
        return self._offsets[min(index, len(self.graphemes))] + max(0, index - len(self.graphemes))

    def position_of(self, index: int) -> tuple[int, int]:
        """The row and the column."""
        offset = self.offset_of(index)
        row = bisect_right(self._row_offsets, offset) - 1
        return row, offset - self._row_offsets[row]

    def index_at(self, row: int, x: int) -> int:
        offset = self._row_offsets[min(row, len(self._row_offsets) - 1)] + x
        if row + 1 < len(self._row_offsets):
            offset = min(offset, self._row_offsets[row + 1] - 1)
        return bisect_right(self._offsets, offset) - 1 + max(0, offset - self._offsets[-1])


def _with_still_history(screen: Screen) -> Screen:
    history, still = screen.history, copy(screen)
    chunks = [*history.chunks, history.unsealed()]
    # What a full-screen program covers is still the user's to find.
    covered = screen.primary_lines() if screen.alternate else []
    still.history = History(flood.decode, Limits(history.end - history.start + len(covered), size=1 << 62))
    still.history.load(chunks, history.end)
    still.history.unfinished = "" if screen.alternate else history.unfinished
    for line in covered:
        still.history.push(line)
    return still


class Page(Transcript):
    def __init__(self, screen: Screen) -> None:
        super().__init__(_with_still_history(screen))
        self._rows: dict[int, list[Line]] = {}
        self._spellings: dict[int, Spelling] = {}
        self._screen_columns = screen.columns
        #: The last line that is not blank, if one on the screen is not.
        self.last = next(filter(self.text, range(self.end - 1, self.screen_top.line, -1)), self.screen_top.line)

    def rewrap(self, columns: int) -> None:
        self.columns, self._rows, self._spellings = columns, {}, {}

    def rows_of(self, line: int) -> list[Line]:
        if line not in self._rows:
            if len(self._rows) >= CACHED_LINES:
                self._rows.clear()
            as_shown = self.columns == self._screen_columns
            self._rows[line] = super().rows_of(line) if as_shown else wrap(self.lines(line, line + 1)[0], self.columns)
        return self._rows[line]

    def spelling(self, line: int) -> Spelling:
        if line not in self._spellings:
            if len(self._spellings) >= CACHED_LINES:
                self._spellings.clear()
            self._spellings[line] = Spelling(self.rows_of(line))
        return self._spellings[line]

    def texts(self, start: int, end: int) -> list[str]:
        """Lines without their markup and their blank ends."""
        return [plain(line).rstrip(" ") for line in self.lines(start, end)]

    def text(self, line: int) -> str:
        return self.texts(line, line + 1)[0]

    def position_of(self, point: Point) -> tuple[Place, int]:
        """The row and the column."""
        row, x = self.spelling(point.line).position_of(point.at)
        return Place(point.line, row), x

    def point_at(self, place: Place, x: int) -> Point:
        return Point(place.line, self.spelling(place.line).index_at(place.row, x))
