"""The widget that shows the panes.

Their text never becomes Rich segments, which would lose underline styles and measure some
characters differently. Rows that nothing covers go straight to the terminal; the rest pass
through Textual's compositor in strips that it only cuts and prints.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from rich.console import Console
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from herdpy.protocol.view import Frame, View
from herdpy.ui.canvas import Canvas, Piece, crop, paint


class PaintedStrip(Strip):
    def __init__(self, pieces: list[Piece], start: int, end: int, left: int) -> None:
        super().__init__([Segment(" " * (end - start))], end - start)
        self._pieces, self._start, self._end, self._left = pieces, start, end, left

    def crop(self, start: int, end: int | None = None) -> "PaintedStrip":
        start, end = self._start + max(0, start), self._end if end is None else min(self._end, self._start + end)
        return PaintedStrip(crop(self._pieces, start, end), start, max(start, end), self._left)

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        return [self.crop(start, end) for start, end in pairwise([0, *cuts])]

    def render(self, console: Console) -> str:
        return f"{paint(self._pieces, self._left)}\x1b[{self._left + self._end + 1}G"


class PaneArea(Widget):
    DEFAULT_CSS = "PaneArea { width: 1fr; height: 1fr; }"

    def __init__(self, covers: Callable[[], list[Region]], on_size: Callable[[], None]) -> None:
        super().__init__()
        self.canvas = Canvas()
        #: Where it lies on the screen. Textual's layout follows a moment later.
        self.place = Region()
        self._covers = covers
        self._on_size = on_size
        self._stale: set[int] = set()
        self._is_laid_out = False

    def on_resize(self) -> None:
        if not self._is_laid_out:
            self._is_laid_out = True
            self._on_size()

    def move_to(self, place: Region) -> None:
        before, self.place = self.place, place
        if place != before:
            self.styles.offset, self.styles.width, self.styles.height = place.offset, place.width, place.height
        if place.size != before.size and self._is_laid_out:
            self._on_size()

    def render_lines(self, crop: Region) -> list[Strip]:
        start, end, left = crop.x, crop.right, self.region.x
        return [PaintedStrip(self.canvas.row(y, start, end), start, end, left) for y in crop.line_range]

    def set_view(self, view: View) -> None:
        """What changed is drawn with the next frame, which brings the rows to go with it."""
        self._stale |= self.canvas.set_view(view)

    def draw(self, frame: Frame) -> str:
        """Returns what to write to the terminal."""
        left, top, width, height = self.place
        changed = self.canvas.apply(frame) | dict.fromkeys(self._stale, (0, width))
        self._stale.clear()
        covers, parts = self._covers(), []
        for y, (start, end) in changed.items():
            if y >= height or start >= width:
                continue
            if covers and any(cover.y <= top + y < cover.bottom for cover in covers):
                self.refresh(Region(0, y, width, 1))
            else:
                parts.append(f"\x1b[{top + y + 1}H{paint(self.canvas.row(y, start, min(end, width)), left)}")
        return "".join(parts)

    @property
    def cursor(self) -> tuple[int, int] | None:
        """On the screen."""
        cursor, place = self.canvas.cursor, self.place
        if cursor is None or cursor[0] >= place.width or cursor[1] >= place.height:
            return None
        return place.x + cursor[0], place.y + cursor[1]
