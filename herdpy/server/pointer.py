"""What a client's mouse does in the pane area."""

import time
from dataclasses import dataclass

from herdpy.model import geometry
from herdpy.model.boxes import Box, area_of, visible_boxes
from herdpy.model.records import Tab
from herdpy.server.clients import Client, Clients
from herdpy.server.clipboard import Clipboard
from herdpy.server.copying.mode import CopyMode
from herdpy.server.drags import Drag, Reporting, Resizing, Selecting
from herdpy.server.frames import Frames
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.undo import Undo
from herdpy.vt import modes
from herdpy.vt.keys import Key
from herdpy.vt.mouse import LEFT, SHIFT, WHEEL_DOWN, WHEEL_UP, Mouse

WHEEL_ROWS = 3
DOUBLE_CLICK_S = 0.5
#: The buttons that are a wheel's, and so have no release.
_WHEELS = range(WHEEL_UP, 128)


@dataclass
class Hand:
    """What one client's mouse is in the middle of."""

    drag: Drag | None = None
    clicks: int = 0
    clicked: tuple[int, int] = (0, 0)
    clicked_at: float = 0

    def count_click(self, event: Mouse) -> int:
        now = time.monotonic()
        again = (event.x, event.y) == self.clicked and now - self.clicked_at < DOUBLE_CLICK_S
        self.clicks = self.clicks % 3 + 1 if again else 1
        self.clicked, self.clicked_at = (event.x, event.y), now
        return self.clicks


class Pointer:
    def __init__(
        self, clients: Clients, panes: Panes, frames: Frames, signals: Signals, clipboard: Clipboard, undo: Undo
    ) -> None:
        self._clients = clients
        self._panes = panes
        self._frames = frames
        self._signals = signals
        self._clipboard = clipboard
        self._undo = undo
        self._hands: dict[Client, Hand] = {}
        clients.detached.connect(lambda client: self._hands.pop(client, None))

    def handle(self, client: Client, event: Mouse) -> None:
        hand = self._hands.setdefault(client, Hand())
        self._frames[client].expect_echo()
        if hand.drag and event.action != "press":
            hand.drag.follow(event)
            hand.drag = None if event.action == "release" else hand.drag
            return
        tab = (self._clients.used(client) if event.action == "press" else self._clients.focus_of(client)).tab
        under = [(pane, box) for pane, box in visible_boxes(tab).items() if box.outer.contains(event.x, event.y)]
        if not under or event.action == "release":
            return
        pane_id, box = under[-1]
        if event.action == "press" and event.button not in _WHEELS:
            hand.drag = self._press(client, tab, self._panes[pane_id], box, event)
        elif not self._report(client, self._panes[pane_id], box, event) and event.button in (WHEEL_UP, WHEEL_DOWN):
            self._scroll(client, self._panes[pane_id], -WHEEL_ROWS if event.button == WHEEL_UP else WHEEL_ROWS)

    def _press(self, client: Client, tab: Tab, pane: LivePane, box: Box, event: Mouse) -> Drag | None:
        inside, clicks = box.inner.contains(event.x, event.y), self._hands[client].count_click(event)
        if not inside and event.button == LEFT and tab.focus != tab.floating:
            borders = geometry.borders_at(tab.layout, area_of(tab), event.x, event.y)
            return Resizing(tab, pane.id, borders, self._signals, self._undo)
        if tab.focus != pane.id:
            tab.set_focus(pane.id)
            self._signals.changed.emit()
        if not inside:
            return None
        if (reporting := self._report(client, pane, box, event)) or event.button != LEFT:
            return reporting
        return Selecting(client, pane.id, CopyMode.of(pane, client, self._clipboard), box.inner, event, clicks)

    def _report(self, client: Client, pane: LivePane, box: Box, event: Mouse) -> Reporting | None:
        """Pass an event on, if it is for the pane's program."""
        wanted = pane.terminal.screen.mode & modes.MOUSE_TRACKING
        if not wanted or pane.id in client.modes or event.modifiers & SHIFT:
            return None
        reporting = Reporting(pane, box.inner, self._panes.host.cell_pixels)
        if box.inner.contains(event.x, event.y):
            reporting.follow(event)
        return reporting

    def _scroll(self, client: Client, pane: LivePane, rows: int) -> None:
        screen = pane.terminal.screen
        if pane.id in client.modes or (rows < 0 and not screen.alternate):
            mode = CopyMode.of(pane, client, self._clipboard)
            client.set_mode(pane.id, mode)
            mode.scroll(rows)
        elif pane.pty and screen.alternate and modes.ALTERNATE_SCROLL in screen.mode:
            for _ in range(abs(rows)):
                pane.press(Key("up" if rows < 0 else "down"))
