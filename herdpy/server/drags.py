"""What the mouse does between a press and its release. The press chooses one of these."""

from typing import Protocol

from herdpy.model import geometry
from herdpy.model.boxes import area_of
from herdpy.model.geometry import Border, Rect
from herdpy.model.records import Tab
from herdpy.server.clients import Client
from herdpy.server.copying.mode import CopyMode
from herdpy.server.copying.motions import CLICKED_WORD, word_around
from herdpy.server.copying.page import Point
from herdpy.server.copying.selection import Kind, Selection
from herdpy.server.pane import LivePane
from herdpy.server.signals import Signals
from herdpy.server.undo import Undo
from herdpy.vt.mouse import ALT, Mouse, encode_mouse


class Drag(Protocol):
    def follow(self, event: Mouse) -> None:
        """A move, or the release."""


def _within(event: Mouse, rect: Rect) -> tuple[int, int]:
    """The nearest cell of a rectangle, counted from its corner."""
    return max(0, min(event.x - rect.x, rect.width - 1)), max(0, min(event.y - rect.y, rect.height - 1))


class Reporting:
    """The pane's program has asked for the mouse."""

    def __init__(self, pane: LivePane, inner: Rect, cell_pixels: tuple[int, int]) -> None:
        self._pane = pane
        self._inner = inner
        self._cell_pixels = cell_pixels

    def follow(self, event: Mouse) -> None:
        x, y = _within(event, self._inner)
        self._pane.report(encode_mouse(event._replace(x=x, y=y), self._pane.terminal.screen.mode, self._cell_pixels))


class Resizing:
    """A border follows the mouse. A click that does not move it gives its pane the focus."""

    def __init__(self, tab: Tab, pane_id: str, borders: list[Border], signals: Signals, undo: Undo) -> None:
        self._tab = tab
        self._pane_id = pane_id
        self._borders = borders
        self._signals = signals
        self._undo = undo
        self._first_layout = self._layout = tab.layout

    def follow(self, event: Mouse) -> None:
        tab = self._tab
        if tab.layout != self._layout or not tab.panes:
            return  # Somebody else has changed the tab meanwhile.
        for border in self._borders:
            tab.layout = geometry.dragged(tab.layout, area_of(tab), border, event.x, event.y)
        clicked = event.action == "release" and tab.layout is self._first_layout
        if clicked:
            tab.set_focus(self._pane_id)
        if clicked or tab.layout is not self._layout:
            self._layout = tab.layout
            with self._undo.one_step(run=self, patient=True):
                self._signals.changed.emit()


class Selecting:
    """One click drags over characters, two over words and three over lines. The release copies."""

    def __init__(self, client: Client, pane_id: str, mode: CopyMode, inner: Rect, press: Mouse, clicks: int) -> None:
        self._client = client
        self._pane_id = pane_id
        self._mode = mode
        self._inner = inner
        self._press = press
        self._by_word = clicks == 2
        self._kind: Kind = "line" if clicks == 3 else "block" if press.modifiers & ALT else "character"
        self._started = False
        self._first = self._reach(press)
        if clicks > 1:
            self._select(press)
        else:
            mode.select(None)

    def _reach(self, event: Mouse) -> tuple[Point, Point]:
        """The ends of what is under the mouse."""
        view = self._mode.view
        point = view.point_at(*_within(event, self._inner))
        view.go(point)
        return word_around(view.page, point, CLICKED_WORD) if self._by_word else (point, point)

    def _select(self, event: Mouse) -> None:
        ends = (*self._first, *self._reach(event))
        self._mode.select(Selection(self._kind, min(ends), max(ends)))
        if not self._started:
            self._started = True
            self._client.set_mode(self._pane_id, self._mode)

    def follow(self, event: Mouse) -> None:
        if self._mode.done:
            return
        if self._started or (event.x, event.y) != (self._press.x, self._press.y):
            self._select(event)
        if event.action == "release":
            self._mode.release()
        elif beyond := event.y - self._inner.y - _within(event, self._inner)[1]:
            self._mode.scroll(beyond)
