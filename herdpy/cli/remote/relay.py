"""Passing lines between ssh and the server, until either ends or the client falls silent."""

import os
import select
import socket
import sys
import threading
from contextlib import suppress

from herdpy.protocol import framing
from herdpy.protocol.heartbeat import BEAT, BEAT_S, SILENCE_S
from herdpy.system.login import current_login

CHUNK_BYTES = 1 << 16
#: The client loads its interface between connecting and greeting.
GREETING_S = 60


def _with_our_login(greeting: bytes, same_machine: bool) -> bytes:
    """The login that panes should follow is ssh's, with its forwarded agent and display."""
    request = framing.decode(greeting)
    request["params"]["login"] = current_login()
    if not same_machine:
        request["params"].pop("terminal_session", None)
    return framing.encode(request)


def _to_server(server: socket.socket, same_machine: bool) -> None:
    """Leaving at a silence also keeps keys that the network held up from being typed long afterwards."""
    lines, greeted = framing.Lines(), False
    with suppress(ConnectionError):
        while select.select([0], [], [], SILENCE_S if greeted else GREETING_S)[0] and (data := os.read(0, CHUNK_BYTES)):
            for line in lines.feed(data):
                server.sendall(line + b"\n" if greeted else _with_our_login(line, same_machine))
                greeted = True
        os._exit(0)  # The other direction may be stuck in a write to a link that is dead.


def _to_client(server: socket.socket) -> None:
    between_lines = True
    with suppress(ConnectionError):
        while True:
            if not select.select([server], [], [], BEAT_S)[0]:
                data = BEAT * between_lines
            elif data := server.recv(CHUNK_BYTES):
                between_lines = data.endswith(b"\n")
            else:
                return
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()


def relay(server: socket.socket, same_machine: bool) -> None:
    threading.Thread(target=_to_server, args=(server, same_machine), daemon=True).start()
    _to_client(server)
