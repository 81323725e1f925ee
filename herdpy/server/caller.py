"""Who made a request, and so what an id that was left out means."""

from dataclasses import dataclass

from herdpy.errors import HerdpyError
from herdpy.model.session import Location, Session
from herdpy.server.clients import Client, Clients
from herdpy.server.connection import Connection
from herdpy.server.signals import Signals


@dataclass
class Caller:
    _session: Session
    _clients: Clients
    _signals: Signals
    connection: Connection
    #: The pane that the request came from.
    pane_id: str | None

    @property
    def client(self) -> Client | None:
        """The client that made the request; for a script, the one that was used last."""
        return self._clients.of(self.connection) or self._clients.latest

    def attached(self) -> Client:
        if client := self.client:
            return client
        raise HerdpyError("no_client", "no client is attached")

    @property
    def focus(self) -> Location:
        client = self._clients.of(self.connection)
        return self._clients.focus_of(client) if client else self._session.focus

    def pane(self, wanted: str | None = None) -> Location:
        wanted = self.pane_id if wanted is None else wanted
        return self.focus if wanted is None else self._session.find_pane(wanted)

    def tab(self, wanted: str | None = None) -> Location:
        return self.pane() if wanted is None else self._session.find_tab(wanted)

    def workspace(self, wanted: str | None = None) -> Location:
        return self.pane() if wanted is None else self._session.find_workspace(wanted)

    def go_to(self, place: Location, with_client: bool = True) -> None:
        place.tab.set_focus(place.pane.id)
        self._session.activate(place.workspace, place.tab)
        if with_client and (client := self.client):
            client.tab_id, place.tab.size = place.tab.id, client.size
        self._signals.changed.emit()
