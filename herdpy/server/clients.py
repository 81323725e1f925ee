"""The attached clients. Each has its own active tab; a tab takes the size of the one that last used it."""

from collections import deque
from collections.abc import Iterator
from typing import Protocol

from herdpy.errors import HerdpyError
from herdpy.model.geometry import MAX_SIDE, Size
from herdpy.model.session import Location, Session
from herdpy.protocol.view import Level, Notice
from herdpy.server.connection import Connection
from herdpy.server.signals import Signal, Signals
from herdpy.vt.keys import Key
from herdpy.vt.screen import Picture

MAX_WAITING_NOTICES = 5


class PaneMode(Protocol):
    """Something that one client has in front of a pane, such as its scrollback. It gets that client's keys."""

    #: Set when the mode has finished.
    done: bool

    def picture(self) -> Picture: ...
    def badge(self) -> str: ...
    def hints(self) -> list[tuple[str, str]]: ...
    def lines_up(self) -> int:
        """How far above the screen its view is."""

    def press(self, key: Key) -> bool:
        """False leaves the key to the pane."""

    def paste(self, text: str) -> bool:
        """False leaves the text to the pane."""


class Client:
    def __init__(self, connection: Connection, size: Size, tab_id: str, signals: Signals) -> None:
        self.connection = connection
        self._signals = signals
        self.tab_id = tab_id
        self.modes: dict[str, PaneMode] = {}
        #: Whether its terminal has the focus of the user's desktop.
        self.has_focus = True
        self.resize(size)

    def resize(self, size: Size) -> None:
        self.size = (min(max(2, size[0]), MAX_SIDE), min(max(1, size[1]), MAX_SIDE))

    def send(self, event: str, data: object) -> None:
        self.connection.send({"event": event, "data": data})

    def tell(self, text: str, level: Level = "information") -> None:
        """Show a line to this client alone."""
        self.send("notice", Notice(text=text, title="", level=level))

    def set_mode(self, pane_id: str, mode: PaneMode) -> None:
        """Show a mode as it is now, or take it away if it is done."""
        self.modes[pane_id] = mode
        if mode.done:
            del self.modes[pane_id]
        self._signals.redraw.emit()


class Clients:
    def __init__(self, session: Session, signals: Signals) -> None:
        self.attached: Signal[[Client]] = Signal()
        self.detached: Signal[[Client]] = Signal()
        self._session = session
        self._signals = signals
        #: The one that was used last is last.
        self._clients: dict[Connection, Client] = {}
        self._waiting: deque[Notice] = deque(maxlen=MAX_WAITING_NOTICES)
        signals.notice.connect(self._notice)
        signals.changed.connect(self._follow_closed_tabs)
        signals.pane_removed.connect(lambda pane: [client.modes.pop(pane.id, None) for client in self])

    def __iter__(self) -> Iterator[Client]:
        return iter(list(self._clients.values()))

    def of(self, connection: Connection) -> Client | None:
        return self._clients.get(connection)

    @property
    def latest(self) -> Client | None:
        return next(reversed(self._clients.values()), None)

    def focus_of(self, client: Client) -> Location:
        try:
            return self._session.find_tab(client.tab_id)
        except HerdpyError:
            return self._session.focus

    def attach(self, connection: Connection, size: Size, tab_id: str | None) -> None:
        if connection in self._clients:
            raise HerdpyError("already_attached", "this connection is attached already")
        client = self._clients[connection] = Client(connection, size, tab_id or "", self._signals)
        connection.closed.connect(lambda: self._detach(client))
        self.used(client)
        self.attached.emit(client)
        while self._waiting:
            client.send("notice", self._waiting.popleft())

    def _detach(self, client: Client) -> None:
        del self._clients[client.connection]
        self.detached.emit(client)
        if self._session.workspaces:
            for other in self:
                self.used(other)

    def used(self, client: Client) -> Location:
        """The user did something in this client. Returns its focus."""
        self._clients[client.connection] = self._clients.pop(client.connection)
        workspace, tab, _ = focus = self.focus_of(client)
        if (self._session.active_workspace, workspace.active_tab, client.tab_id, tab.size) != (
            (workspace.id, tab.id, tab.id, client.size)
        ):
            self._session.activate(workspace, tab)
            client.tab_id, tab.size = tab.id, client.size
            self._signals.changed.emit()
        return focus

    def _follow_closed_tabs(self) -> None:
        for client in self if self._session.workspaces else ():
            tab = self.focus_of(client).tab
            if tab.id != client.tab_id:
                client.tab_id, tab.size = tab.id, client.size
                self._signals.changed.emit()

    def _notice(self, notice: Notice) -> None:
        if not self._clients:
            self._waiting.append(notice)
        for client in self:
            client.send("notice", notice)
