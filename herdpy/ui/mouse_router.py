"""Whether the mouse is for a dialog, a bar or the panes."""

from herdpy.protocol.commands.client import ClientMouse
from herdpy.ui.chrome import Chrome
from herdpy.ui.desk import Desk
from herdpy.vt.mouse import LEFT, WHEEL_DOWN, WHEEL_UP, Mouse

_WHEEL = {WHEEL_UP: -1, WHEEL_DOWN: 1}


class MouseRouter:
    def __init__(self, desk: Desk, chrome: Chrome) -> None:
        self._desk = desk
        self._chrome = chrome
        #: Whether the button that is down went down on the panes. None while no button is down.
        self._drag_in_panes: bool | None = None

    def handle(self, event: Mouse) -> None:
        area = self._chrome.area.place
        on_panes = not self._desk.dialog and not self._chrome.sheet_at(event.x, event.y)
        if event.action == "press" and event.button < WHEEL_UP:
            self._drag_in_panes = on_panes
        if on_panes if self._drag_in_panes is None else self._drag_in_panes:
            self._desk.send(ClientMouse(event=event._replace(x=event.x - area.x, y=event.y - area.y)), None)
        elif event.action == "press":
            self._press(event)
            self._desk.redraw()
        if event.action == "release":
            self._drag_in_panes = None

    def _press(self, event: Mouse) -> None:
        chrome, dialog = self._chrome, self._desk.dialog
        sheet = chrome.sheet_at(event.x, event.y)
        if step := _WHEEL.get(event.button):
            if dialog:
                dialog.scroll(step)
            elif sheet is chrome.tab_bar:
                self._desk.run("tab.cycle", step=step)
            elif sheet is chrome.side:
                chrome.scroll_sidebar(step)
        elif event.button == LEFT:
            if dialog and sheet not in (chrome.dialog, chrome.notices):
                dialog.cancel()
            elif sheet:
                sheet.click(event.x, event.y)
