"""Reading a terminal: its scrollback followed by whichever screen is showing."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from herdpy.vt.line import Line, unwrap, wrap
from herdpy.vt.screen import Screen


class Place(NamedTuple):
    """A row: the number of its unwrapped line, and which of that line's rows it is."""

    line: int
    row: int = 0


class Transcript:
    """The screen is as it was when this was made; the scrollback is read on demand."""

    def __init__(self, screen: Screen) -> None:
        self.columns = screen.columns
        self._history = history = screen.history
        self._history_end = history.end
        above = wrap(history.unfinished, self.columns) if history.unfinished else []
        above[-1:] = [row._replace(wrapped=not screen.alternate) for row in above[-1:]]
        #: The rows of each line that is not in the scrollback yet.
        self._live: list[list[Line]] = [[]]
        self.screen_top = Place(history.end)
        for index, row in enumerate([*above, *screen.picture().rows]):
            if index == len(above):
                self.screen_top = Place(history.end + len(self._live) - 1, len(self._live[-1]))
            self._live[-1].append(row)
            if not row.wrapped:
                self._live.append([])
        if not self._live[-1]:
            self._live.pop()

    @property
    def start(self) -> int:
        return min(self._history.start, self._history_end)

    @property
    def end(self) -> int:
        return self._history_end + len(self._live)

    def lines(self, start: int, end: int) -> list[str]:
        """Unwrapped lines, by number."""
        live = self._live[max(0, start - self._history_end) : max(0, end - self._history_end)]
        return self._history.read(start, min(end, self._history_end)) + ["".join(unwrap(rows)) for rows in live]

    def rows_of(self, line: int) -> list[Line]:
        if line >= self._history_end:
            return self._live[line - self._history_end]
        return wrap("".join(self._history.read(line, line + 1)), self.columns)

    def rows_from(self, place: Place) -> Iterator[tuple[Place, Line]]:
        """The rows from a place down to the end. An evicted place stands for the oldest one."""
        place = max(place, Place(self.start))
        for line in range(place.line, self.end):
            for index, row in enumerate(self.rows_of(line)):
                if (line, index) >= place:
                    yield Place(line, index), row

    def rows_before(self, place: Place) -> Iterator[tuple[Place, Line]]:
        """The rows above a place, nearest first."""
        for line in range(min(place.line, self.end - 1), self.start - 1, -1):
            for index, row in reversed(list(enumerate(self.rows_of(line)))):
                if (line, index) < place:
                    yield Place(line, index), row

    def moved(self, place: Place, rows: int) -> Place:
        """The place so many rows further down, or up if negative, as far as there are rows."""
        passed = islice(self.rows_from(place), rows + 1) if rows >= 0 else islice(self.rows_before(place), -rows)
        return [place, *(found for found, _ in passed)][-1]
