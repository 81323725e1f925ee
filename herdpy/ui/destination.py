"""Where a client attaches, and how it leaves."""

from collections.abc import Callable
from socket import socket
from typing import NamedTuple


class Destination(NamedTuple):
    session: str
    #: Opens a stream to the server, or raises `HerdpyError`. It may block.
    connect: Callable[[], socket]
    #: The machine, if it is not this one.
    host: str | None = None


class Parting(NamedTuple):
    message: str = ""
    next_session: str | None = None
