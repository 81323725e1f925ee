"""Where a client's keys and pastes go: to the mode in front of its focused pane, or to the pane."""

from herdpy.model import layout
from herdpy.server.clients import Client, Clients, PaneMode
from herdpy.server.frames import Frames
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.vt.keys import RELEASE, Key


class Keyboard:
    def __init__(self, clients: Clients, panes: Panes, frames: Frames) -> None:
        self._clients = clients
        self._panes = panes
        self._frames = frames

    def _focus(self, client: Client) -> tuple[list[LivePane], PaneMode | None]:
        """The panes that typing goes to, the focused one first, and the mode in front of that."""
        _, tab, record = self._clients.used(client)
        self._frames[client].expect_echo()
        if pty := self._panes[record.id].pty:
            pty.expect_echo()
        in_step = layout.leaves(tab.layout) if tab.synchronized and record.id != tab.floating else []
        others = [self._panes[other] for other in in_step if other != record.id]
        others = [other for other in others if other.pty and not other.question]
        return [self._panes[record.id], *others], client.modes.get(record.id)

    def press(self, client: Client, key: Key) -> None:
        panes, mode = self._focus(client)
        if mode and (key.event == RELEASE or key.is_modifier or mode.press(key)):
            return
        for pane in panes:
            if pane.pty or (pane.question and key.name in pane.question.answers):
                pane.press(key)

    def type(self, client: Client, text: str) -> None:
        panes, mode = self._focus(client)
        while mode and text:
            self.press(client, Key.of_character(text[0]))
            text, mode = text[1:], client.modes.get(panes[0].id)
        for pane in panes:
            if pane.pty and text:
                pane.type(text)

    def paste(self, client: Client, text: str, first: bool, last: bool) -> None:
        panes, mode = self._focus(client)
        if mode and mode.paste(text):
            return
        for pane in panes:
            pane.paste(text, first, last)
