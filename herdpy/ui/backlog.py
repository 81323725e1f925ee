"""What the user does while there is no connection."""

import time

from herdpy.protocol.command import Command
from herdpy.protocol.commands import client

MAX_BYTES = 8 << 20
#: These tell the server how things are, which is as true later.
_REPORTS = (client.ClientHost, client.ClientFocus)
#: The greeting says the size, and the rest are about a picture that has gone.
_PASSING = (client.ClientResize, client.ClientAck, client.ClientMouse)


class Backlog:
    """Input is sent whole or not at all: the end of a command line is another command."""

    def __init__(self, patience_s: float) -> None:
        self._patience_s = patience_s
        self._reports = bytearray()
        self._input = bytearray()
        self._since = 0.0

    def add(self, command: Command, request: bytes) -> None:
        if isinstance(command, _PASSING):
            return
        if not self._input:
            self._since = time.time()
        waiting = self._reports if isinstance(command, _REPORTS) else self._input
        if len(waiting) <= MAX_BYTES:
            waiting += request

    def take(self) -> tuple[bytes, bool]:
        """The requests to send now, and whether input was dropped."""
        stale = bool(self._input) and (time.time() - self._since > self._patience_s or len(self._input) > MAX_BYTES)
        requests = bytes(self._reports if stale else self._reports + self._input)
        self._reports.clear()
        self._input.clear()
        return requests, stale
