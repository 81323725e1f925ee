"""The part of a page that shows, and a cursor that stays in it."""

from itertools import islice

from herdpy.model.geometry import Size
from herdpy.server.copying.page import Page, Point
from herdpy.vt.line import Line
from herdpy.vt.screen import Screen
from herdpy.vt.transcript import Place


class Viewport:
    def __init__(self, screen: Screen) -> None:
        self.page = page = Page(screen)
        self.height = screen.lines
        self.top = self._lowest_top = page.screen_top
        self._screen_start = page.point_at(self.top, 0)
        #: The column that the cursor returns to when it moves up or down.
        self._column = min(screen.cursor.x, screen.columns - 1)
        self.cursor = self.point_at(self._column, screen.cursor.y)

    @property
    def at_bottom(self) -> bool:
        return self.top >= self._lowest_top

    @property
    def lines_up(self) -> int:
        return max(0, self._lowest_top.line - self.top.line)

    def fit(self, size: Size) -> None:
        page = self.page
        corner = page.point_at(self.top, 0)
        page.rewrap(size[0])
        self.height = size[1]
        last_screenful = page.moved(Place(page.last, len(page.rows_of(page.last)) - 1), 1 - self.height)
        self._lowest_top = max(page.position_of(self._screen_start)[0], last_screenful)
        self.top = min(page.position_of(corner)[0], self._lowest_top)
        self.go(self.cursor)

    def rows(self) -> list[tuple[Place, Line]]:
        return list(islice(self.page.rows_from(self.top), self.height))

    def point_at(self, x: int, y: int) -> Point:
        return self.page.point_at(self.page.moved(self.top, y), x)

    def go(self, point: Point, centre: bool = False) -> None:
        """Move the cursor, and the view if the cursor has left it."""
        place, self._column = self.page.position_of(point)
        self.cursor = point
        self._reveal(place, centre)

    def _reveal(self, place: Place, centre: bool = False) -> None:
        highest_top = self.page.moved(place, 1 - self.height)
        if centre and not highest_top <= self.top <= place:
            self.top = min(self.page.moved(place, -(self.height // 2)), self._lowest_top)
        self.top = min(max(self.top, highest_top), place)

    def go_down(self, rows: int) -> None:
        """Up if negative."""
        place = self.page.moved(self.page.position_of(self.cursor)[0], rows)
        self.cursor = self.page.point_at(place, self._column)
        self._reveal(place)

    def scroll(self, rows: int) -> None:
        """Move the view, and the cursor if it would be left behind."""
        self.top = min(self.page.moved(self.top, rows), max(self._lowest_top, self.top))
        place = self.page.position_of(self.cursor)[0]
        nearest = min(max(place, self.top), self.page.moved(self.top, self.height - 1))
        if nearest != place:
            self.cursor = self.page.point_at(nearest, self._column)

    def turn(self, rows: int) -> None:
        """Move the view and the cursor together."""
        top = min(self.page.moved(self.top, rows), self._lowest_top)
        self.go_down(rows)
        self.top = top
        self._reveal(self.page.position_of(self.cursor)[0])

    def keep_on_text(self) -> None:
        """Bring the cursor back from beyond the end of its line."""
        last = max(0, len(self.page.spelling(self.cursor.line).letters) - 1)
        if self.cursor.at > last:
            self.cursor = Point(self.cursor.line, last)
            self._reveal(self.page.position_of(self.cursor)[0])
