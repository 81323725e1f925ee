"""What a client's mouse does in the pane area."""

from weakref import WeakKeyDictionary

from herdpy.model.boxes import visible_boxes
from herdpy.model.geometry import Rect
from herdpy.server.clients import Client, Clients
from herdpy.server.frames import Frames
from herdpy.server.keyboard import Keyboard
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.scrollback import Scrollback
from herdpy.server.signals import Signals
from herdpy.vt import modes
from herdpy.vt.keys import Key
from herdpy.vt.mouse import WHEEL_DOWN, WHEEL_UP, Mouse, encode_mouse

WHEEL_ROWS = 3


class Pointer:
    def __init__(self, clients: Clients, panes: Panes, frames: Frames, keyboard: Keyboard, signals: Signals) -> None:
        self._clients = clients
        self._panes = panes
        self._frames = frames
        self._keyboard = keyboard
        self._signals = signals
        #: The pane where a button went down gets the whole drag.
        self._grabs: WeakKeyDictionary[Client, str] = WeakKeyDictionary()

    def handle(self, client: Client, event: Mouse) -> None:
        tab = (self._clients.used(client) if event.action == "press" else self._clients.focus_of(client)).tab
        boxes = visible_boxes(tab)
        under = next((pane for pane, box in reversed(boxes.items()) if box.outer.contains(event.x, event.y)), None)
        pane_id = under if event.action == "press" else self._grabs.get(client, under)
        if event.action == "release":
            self._grabs.pop(client, None)
        if pane_id is None or pane_id not in boxes:
            return
        pane, inner = self._panes[pane_id], boxes[pane_id].inner
        self._frames[client].expect_echo()
        if event.action == "press" and event.button < WHEEL_UP:
            self._grabs[client] = pane_id
            tab.set_focus(pane_id)
            self._signals.changed.emit()
        if pane_id not in client.modes and pane.terminal.screen.mode & modes.MOUSE_TRACKING:
            self._report(pane, event, inner)
        elif event.action == "press" and event.button in (WHEEL_UP, WHEEL_DOWN):
            self._scroll(client, pane, -WHEEL_ROWS if event.button == WHEEL_UP else WHEEL_ROWS)

    def _report(self, pane: LivePane, event: Mouse, inner: Rect) -> None:
        if event.action != "press" or inner.contains(event.x, event.y):
            x, y = min(max(0, event.x - inner.x), inner.width - 1), min(max(0, event.y - inner.y), inner.height - 1)
            mode = pane.terminal.screen.mode
            pane.report(encode_mouse(event._replace(x=x, y=y), mode, self._panes.host.cell_pixels))

    def _scroll(self, client: Client, pane: LivePane, rows: int) -> None:
        screen = pane.terminal.screen
        if pane.id in client.modes or not screen.alternate:
            client.modes.setdefault(pane.id, Scrollback(pane, by_keyboard=False)).scroll(rows)
            self._keyboard.mode_changed(client)
        elif pane.pty and modes.ALTERNATE_SCROLL in screen.mode:
            for _ in range(abs(rows)):
                pane.press(Key("up" if rows < 0 else "down"))
