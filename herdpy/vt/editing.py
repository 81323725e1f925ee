"""Scrolling, erasing, inserting and deleting. What is erased takes the current background."""

from collections.abc import Callable
from typing import Any

from herdpy.vt import modes
from herdpy.vt.history import History
from herdpy.vt.motion import MotionScreen
from herdpy.vt.row import Row
from herdpy.vt.style import BACKGROUND

#: Stands for a row whose text is in the scrollback already, and is about to scroll off.
GONE = Row()


class EditingScreen(MotionScreen):
    history: History
    style: str
    #: The primary screen's rows while the alternate one shows.
    primary_rows: list[Row] | None
    #: The number of the first line that "erase scrollback" may take, or None for all of it.
    erasable_from: Callable[[], int | None]

    def blank_rows(self, count: int) -> list[Row]:
        fill = BACKGROUND[self.style]
        return [Row("", 0, False, fill) for _ in range(count)]

    def retire(self, row: Row) -> None:
        """Move a row's text to the scrollback."""
        if row is not GONE:
            self.history.push(row.line().unwrapped() if row.fill else row.text, row.wrapped)

    def used_rows(self, rows: list[Row]) -> list[Row]:
        """The rows down to the last that holds anything."""
        end = len(rows)
        while end and not rows[end - 1].width:
            end -= 1
        return rows[:end]

    def _scroll_one(self, fill: str) -> None:
        top, bottom = self.margins or (0, self.lines - 1)
        row = self.rows.pop(top)
        self.rows.insert(bottom, Row("", 0, False, fill))
        if top == 0 and self.primary_rows is None:
            self.retire(row)

    def next_row(self, fill: str) -> None:
        cursor = self.cursor
        if cursor.y == (self.margins.bottom if self.margins else self.lines - 1):
            self._scroll_one(fill)
        elif cursor.y < self.lines - 1:
            cursor.y += 1

    def index(self) -> None:
        self.cancel_wrap()
        self.next_row(BACKGROUND[self.style])

    def next_line(self) -> None:
        self.cursor.x = 0
        self.next_row(BACKGROUND[self.style])

    def reverse_index(self) -> None:
        self.cancel_wrap()
        if self.cursor.y == self.region[0]:
            self.scroll_down(1)
        else:
            self.cursor_up()

    def scroll_up(self, count: int = 0) -> None:
        top, bottom = self.region
        for _ in range(min(count or 1, bottom - top + 1)):
            self._scroll_one(BACKGROUND[self.style])

    def scroll_down(self, count: int = 0) -> None:
        self._open_rows(self.region[0], count or 1)

    def _open_rows(self, y: int, count: int) -> None:
        end = self.region[1] + 1
        count = min(count, end - y)
        self.rows[y:end] = self.blank_rows(count) + self.rows[y : end - count]
        self._break_line_above(y)

    def _break_line_above(self, y: int) -> None:
        """The row at y no longer continues the one above it."""
        if y:
            self.rows[y - 1].wrapped = False
        elif self.primary_rows is None and self.history.unfinished:
            self.history.push("")

    def _in_region(self) -> bool:
        top, bottom = self.region
        return top <= self.cursor.y <= bottom

    def insert_lines(self, count: int | None = None) -> None:
        if self._in_region():
            self._open_rows(self.cursor.y, count or 1)
            self.cursor.x = 0

    def delete_lines(self, count: int | None = None) -> None:
        if self._in_region():
            y, end = self.cursor.y, self.region[1] + 1
            count = min(count or 1, end - y)
            self.rows[y:end] = self.rows[y + count : end] + self.blank_rows(count)
            self._break_line_above(y)
            self.cursor.x = 0

    def _shift(self, top: int, bottom: int, x: int, count: int) -> None:
        """Move the cells from x on to the right, or to the left if the count is negative."""
        edit = Row.insert_blanks if count > 0 else Row.delete
        for row in self.rows[top : bottom + 1]:
            edit(row, x, abs(count), BACKGROUND[self.style], self.columns)

    def insert_characters(self, count: int | None = None) -> None:
        self._shift(self.cursor.y, self.cursor.y, self.cancel_wrap(), count or 1)

    def delete_characters(self, count: int | None = None) -> None:
        self._shift(self.cursor.y, self.cursor.y, self.cancel_wrap(), -(count or 1))

    def insert_columns(self, count: int = 0) -> None:
        if self._in_region():
            self._shift(*self.region, self.column, count or 1)

    def delete_columns(self, count: int = 0) -> None:
        if self._in_region():
            self._shift(*self.region, self.column, -(count or 1))

    def scroll_left(self, count: int = 0) -> None:
        if self._in_region():
            self._shift(*self.region, 0, -(count or 1))

    def scroll_right(self, count: int = 0) -> None:
        if self._in_region():
            self._shift(*self.region, 0, count or 1)

    def back_index(self) -> None:
        if self.column == 0:
            self.scroll_right()
        else:
            self.cursor.x = self.column - 1

    def forward_index(self) -> None:
        if self.column == self.columns - 1:
            self.scroll_left()
        else:
            self.cursor_forward()

    def erase_characters(self, count: int | None = None) -> None:
        x = self.cancel_wrap()
        self.rows[self.cursor.y].erase(x, min(x + (count or 1), self.columns), BACKGROUND[self.style])

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        x, row, fill = self.cancel_wrap(), self.rows[self.cursor.y], BACKGROUND[self.style]
        if how == 0:
            row.erase_from(x, fill)
        elif how == 1:
            row.erase(0, x + 1, fill)
        elif how == 2:
            row.erase_from(0, fill)

    def erase_upward(self, count: int) -> None:
        """Erase the row and go up, so many times."""
        last, fill = self.cursor.y, BACKGROUND[self.style]
        self.cursor_up(count)
        for row in self.rows[max(self.cursor.y, last + 1 - count) : last + 1]:
            row.erase_from(0, fill)

    def erase_in_display(self, how: int = 0, *args: Any, **kwargs: Any) -> None:
        y = self.cursor.y
        if how == 0:
            self.rows[y + 1 :] = self.blank_rows(self.lines - y - 1)
            self.erase_in_line(0)
        elif how == 1:
            self.rows[:y] = self.blank_rows(y)
            self.erase_in_line(1)
        elif how == 2:
            self.cancel_wrap()
            self.clear_screen()
        elif how == 3:
            self._erase_history()

    def clear_screen(self) -> None:
        """Blank the screen. What the primary one showed goes to the scrollback."""
        if self.primary_rows is None:
            for row in self.used_rows(self.rows):
                self.retire(row)
            self._break_line_above(0)
        self.rows = self.blank_rows(self.lines)

    def _erase_history(self) -> None:
        first = self.erasable_from()
        if first is None:
            self.history.clear()
        else:
            self.history.truncate(first)

    def alignment_display(self) -> None:
        self.rows = [Row("E" * self.columns, self.columns) for _ in range(self.lines)]
        self.margins = None
        self.mode.discard(modes.ORIGIN)
        self.cursor_position()
