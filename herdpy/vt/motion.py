"""Cursor motion, margins and tab stops: pyte's, corrected where it differs from xterm.

As in pyte, a cursor one past the last column has a wrap pending. Tabs move it and leave the wrap pending,
so the x past the edge mirror the columns: two past it is the last column but one, and so on.
"""

import pyte
from pyte.screens import Margins

from herdpy.vt import modes
from herdpy.vt.row import Row

TAB_WIDTH = 8


def mirrored(x: int, columns: int) -> int:
    """From a column to its x with a wrap pending, or back."""
    return 2 * columns - 1 - x


class MotionScreen(pyte.Screen):
    rows: list[Row]

    @property
    def region(self) -> tuple[int, int]:
        """The first and the last row that scroll."""
        return self.margins or (0, self.lines - 1)

    @property
    def column(self) -> int:
        """The one that the cursor shows in."""
        x = self.cursor.x
        return x if x < self.columns else mirrored(x, self.columns)

    def cancel_wrap(self) -> int:
        """Bring the cursor back from a pending wrap, and give its column."""
        cursor = self.cursor
        if cursor.x >= self.columns:
            cursor.x = self.column
        return cursor.x

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        cursor = self.cursor
        y, last = (line or 1) - 1, self.lines - 1
        if self.margins and modes.ORIGIN in self.mode:
            y, last = y + self.margins.top, self.margins.bottom
        x, columns = column or 1, self.columns
        cursor.y = y if y < last else last
        cursor.x = x - 1 if x < columns else columns - 1

    def cursor_to_column(self, column: int | None = None) -> None:
        x, columns = column or 1, self.columns
        self.cursor.x = x - 1 if x < columns else columns - 1

    def cursor_to_line(self, line: int | None = None) -> None:
        self.cursor_position(line, self.column + 1)

    def cursor_up(self, count: int | None = None) -> None:
        cursor, margins = self.cursor, self.margins
        top = margins.top if margins and cursor.y >= margins.top else 0
        y = cursor.y - (count or 1)
        cursor.y = y if y > top else top
        self.cancel_wrap()

    def cursor_down(self, count: int | None = None) -> None:
        cursor, margins = self.cursor, self.margins
        bottom = margins.bottom if margins and cursor.y <= margins.bottom else self.lines - 1
        y = cursor.y + (count or 1)
        cursor.y = y if y < bottom else bottom
        self.cancel_wrap()

    def line_relative(self, count: int = 0) -> None:
        """VPR: unlike CUD, it passes the bottom margin unless origin mode is on."""
        top = self.region[0] if modes.ORIGIN in self.mode else 0
        self.cursor_to_line(self.cursor.y - top + 1 + (count or 1))

    def cursor_forward(self, count: int | None = None) -> None:
        cursor, last = self.cursor, self.columns - 1
        x = (cursor.x if cursor.x <= last else self.column) + (count or 1)
        cursor.x = x if x < last else last

    def cursor_back(self, count: int | None = None) -> None:
        any_row = modes.REVERSE_WRAP_ANY_ROW in self.mode
        if modes.AUTOWRAP not in self.mode or not (any_row or modes.REVERSE_WRAP in self.mode):
            self.cursor.x = max(0, self.cancel_wrap() - (count or 1))
            return
        cursor = self.cursor
        top, bottom = self.region
        pending = cursor.x >= self.columns  # The first step only cancels it.
        x = self.column + pending - (count or 1)
        x = max(x, -self.columns * self.lines)
        while x < 0 and (any_row or (cursor.y > 0 and self.rows[cursor.y - 1].wrapped)):
            cursor.y = bottom if cursor.y in (top, 0) else cursor.y - 1
            x += self.columns
        cursor.x = max(0, x)

    def tab(self, count: int = 0) -> None:
        x, last = self.column, self.columns - 1
        stops = sorted(stop for stop in self.tabstops if x < stop < last)
        self._tab_to(stops[(count or 1) - 1] if len(stops) >= (count or 1) else last)

    def back_tab(self, count: int = 0) -> None:
        x = self.column
        stops = sorted(stop for stop in self.tabstops if stop < x)
        self._tab_to(stops[-(count or 1)] if len(stops) >= (count or 1) else 0)

    def _tab_to(self, x: int) -> None:
        self.cursor.x = x if self.cursor.x < self.columns else mirrored(x, self.columns)

    def set_tab_stop(self) -> None:
        self.tabstops.add(self.column)

    def clear_tab_stop(self, how: int = 0) -> None:
        if how == 0:
            self.tabstops.discard(self.column)
        elif how == 3:
            self.tabstops.clear()

    def default_tab_stops(self, start: int = 0) -> set[int]:
        return {x for x in range(TAB_WIDTH, self.columns, TAB_WIDTH) if x >= start}

    def set_margins(self, top: int | None = None, bottom: int | None = None) -> None:
        first, last = (top or 1) - 1, min(bottom or self.lines, self.lines) - 1
        if first < last:
            self._set_region(first, last)
            self.cursor_position()

    def lock_memory(self, locked: bool) -> None:
        """terminfo's meml and memu: the rows above the cursor stop scrolling, or scroll again."""
        first, last = self.cursor.y if locked else 0, self.region[1]
        if first < last:
            self._set_region(first, last)

    def _set_region(self, first: int, last: int) -> None:
        self.margins = None if (first, last) == (0, self.lines - 1) else Margins(first, last)
