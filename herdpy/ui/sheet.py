"""The widget for all that is not a pane. It shows lines that were made elsewhere, and repaints those that differ."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from herdpy.ui.canvas import Piece, crop
from herdpy.ui.pane_area import PaintedStrip


class Spot(NamedTuple):
    """Some cells of a line, and what a click on them does."""

    y: int
    start: int
    end: int
    click: Callable[[], None]


class Drawing(NamedTuple):
    lines: Sequence[str] = ()
    spots: Sequence[Spot] = ()


class Sheet(Widget):
    DEFAULT_CSS = "Sheet { position: absolute; display: none; }"

    def __init__(self, layer: str) -> None:
        super().__init__()
        self.styles.layer = layer
        #: Where it is to lie. Textual's layout follows a moment later.
        self.place = Region()
        self._drawing = Drawing()

    def show(self, place: Region, drawing: Drawing) -> None:
        before, self._drawing = self._drawing, drawing
        if place != self.place:
            self.place, self.display = place, bool(place)
            self.styles.offset, self.styles.width, self.styles.height = place.offset, place.width, place.height
            self.refresh()
            return
        pairs = enumerate(zip_longest(before.lines, drawing.lines))
        if changed := [Region(0, y, place.width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def hide(self) -> None:
        self.show(Region(), Drawing())

    def click(self, x: int, y: int) -> None:
        """At a cell of the screen."""
        for spot in self._drawing.spots:
            if spot.y == y - self.place.y and spot.start <= x - self.place.x < spot.end:
                spot.click()
                return

    def render_lines(self, crop_to: Region) -> list[Strip]:
        start, end, region, lines = crop_to.x, crop_to.right, self.region, self._drawing.lines
        rows = (
            Piece(0, max(region.width, self.place.width), lines[y] if y < len(lines) else "")
            for y in crop_to.line_range
        )
        return [PaintedStrip(crop([row], start, end), start, end, region.x) for row in rows]
