"""While shells are still being started, a script's request waits for them all. A client needs only those in sight."""

from contextlib import suppress
from functools import partial

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.server.clients import Clients
from herdpy.server.connection import Connection
from herdpy.server.restorer import Restorer
from herdpy.server.router import Router


def _needs_panes(line: bytes) -> bool:
    with suppress(HerdpyError):
        return not str(framing.decode(line).get("method")).startswith(("client.", "ping"))
    return False


class Gate:
    def __init__(self, router: Router, restorer: Restorer, clients: Clients) -> None:
        self._router = router
        self._restorer = restorer
        self._clients = clients

    def handle(self, connection: Connection, line: bytes) -> None:
        if self._restorer.is_busy and not self._clients.of(connection) and _needs_panes(line):
            connection.put_off(self._restorer.start_waiting(), partial(self._router.handle, connection, line))
        else:
            self._router.handle(connection, line)
