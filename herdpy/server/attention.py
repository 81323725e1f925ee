"""Which panes the user is looking at, and telling the programs that asked to know."""

from herdpy.model.session import Session
from herdpy.server.clients import Clients
from herdpy.server.panes import Panes
from herdpy.server.signals import Signal, Signals
from herdpy.vt import modes


class Attention:
    def __init__(self, session: Session, clients: Clients, panes: Panes, signals: Signals) -> None:
        #: The focused pane of each client whose terminal has the focus.
        self.focused: set[str] = set()
        self.moved: Signal[[]] = Signal()
        self._session = session
        self._clients = clients
        self._panes = panes
        signals.changed.connect(self.update)
        clients.attached.connect(lambda _client: self.update())
        clients.detached.connect(lambda _client: self.update())

    def update(self) -> None:
        watching = [client for client in self._clients if client.has_focus and self._session.workspaces]
        before, self.focused = self.focused, {self._clients.focus_of(client).pane.id for client in watching}
        for pane in filter(None, map(self._panes.get, before ^ self.focused)):
            if modes.FOCUS_EVENTS in pane.terminal.screen.mode:
                pane.report(b"\x1b[I" if pane.id in self.focused else b"\x1b[O")
        if before != self.focused:
            self.moved.emit()
