"""The keeper holds a copy of every PTY master, so that no pane hangs up when a server dies, and starts the next server.

It runs as a script on the standard library alone, and outlives upgrades: any later server must
be able to talk to it, so its messages do not change.
"""

import json
import os
import signal
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

#: A message's kind, the stable id of its pane, and the length of what follows.
HEADER = struct.Struct("!c16sQ")
#: A part is a name, a line feed, and bytes to keep under that name for a held pane; with no bytes, it is dropped.
HOLD, PART, DROP, MEMO, GOODBYE, HAND_OVER, END = b"H", b"P", b"D", b"M", b"G", b"R", b"E"
#: What a server writes to its standard error once it has started.
READY = b"\0"
REVIVE = "server.revive"

#: It gives up after so many deaths within so many seconds. A kill says less about the server than a crash.
MAX_CRASHES, CRASH_WINDOW_S = 4, 60
MAX_KILLS, KILL_WINDOW_S = 10, 10

Message = tuple[bytes, str, bytes, list[int]]


def send(channel: socket.socket, kind: bytes, pane_id: str = "", data: bytes = b"", fd: int | None = None) -> None:
    header = HEADER.pack(kind, pane_id.encode(), len(data))
    sent = 0 if fd is None else socket.send_fds(channel, [header], [fd])
    channel.sendall(header[sent:] + data)


def _exactly(channel: socket.socket, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (part := channel.recv(min(size - len(data), 1 << 20))):
            raise ConnectionResetError
        data += part
    return bytes(data)


def receive(channel: socket.socket) -> Iterator[Message]:
    """Whole messages, until the other side has gone."""
    with suppress(ConnectionError):
        while True:
            start, fds, _, _ = socket.recv_fds(channel, HEADER.size, 1)
            kind, pane_id, length = HEADER.unpack(start + _exactly(channel, HEADER.size - len(start)))
            yield kind, pane_id.rstrip(b"\0").decode(), _exactly(channel, length), fds


def start_failure(output: bytes) -> str | None:
    """Why a server did not start, from all that it wrote to its standard error."""
    if output.endswith(READY):
        return None
    return (output.decode(errors="replace").strip().splitlines() or ["it ended without a word"])[-1]


class Keeper:
    def __init__(self, lock: int, listener: int, command: list[str]) -> None:
        self._lock = lock
        self._listener = socket.socket(fileno=listener)
        self._command = command
        self._held: dict[str, tuple[bytes, int]] = {}
        self._parts: dict[str, dict[bytes, bytes]] = {}
        self._memo = b""
        self._deaths: list[float] = []
        self._server: subprocess.Popen[bytes] | None = None
        self._failure = ""

    def run(self, channel: socket.socket) -> None:
        while (parting := self._follow(channel)) != GOODBYE:
            channel.close()
            killed = self._bury_server()
            if parting != HAND_OVER and self._too_many_deaths(killed) and not self._wait_for_user():
                return
            channel = self._start_server()

    def _follow(self, channel: socket.socket) -> bytes | None:
        """Do as a server says. Returns its parting word, if it had one."""
        parting = None
        for kind, pane_id, data, fds in receive(channel):
            if kind in (HOLD, DROP) and pane_id in self._held:
                os.close(self._held.pop(pane_id)[1])
                del self._parts[pane_id]
            if kind == HOLD and fds:
                self._held[pane_id], self._parts[pane_id] = (data, fds[0]), {}
            elif kind == PART and pane_id in self._held:
                name, _, content = data.partition(b"\n")
                self._parts[pane_id][name] = data
                if not content:
                    del self._parts[pane_id][name]
            elif kind == MEMO:
                self._memo = data
            elif kind == HAND_OVER:
                parting, self._command = kind, json.loads(data)
            elif kind == GOODBYE:
                return kind
        return parting

    def _bury_server(self) -> bool:
        """Note why it failed to start, if it did. True if it may have been killed."""
        server, self._server = self._server, None
        if server is None:
            return not self._failure
        self._failure = start_failure(server.communicate()[1]) or ""
        return server.returncode == -signal.SIGKILL

    def _too_many_deaths(self, killed: bool) -> bool:
        limit, window = (MAX_KILLS, KILL_WINDOW_S) if killed else (MAX_CRASHES, CRASH_WINDOW_S)
        self._deaths = [*self._deaths[-MAX_KILLS:], time.monotonic()]
        return sum(self._deaths[-1] - death < window for death in self._deaths) >= limit

    def _start_server(self) -> socket.socket:
        ours, theirs = socket.socketpair()
        fds = {"--lock": self._lock, "--listener": self._listener.fileno(), "--keeper": theirs.fileno()}
        command = [*self._command, *(f"{flag}={fd}" for flag, fd in fds.items())]
        try:
            with theirs:
                self._server = subprocess.Popen(
                    command, pass_fds=list(fds.values()), stderr=subprocess.PIPE, start_new_session=True
                )
        except OSError as error:
            self._failure = str(error)
            return ours
        with suppress(ConnectionError):
            for pane_id, (data, fd) in self._held.items():
                send(ours, HOLD, pane_id, data, fd)
                for part in self._parts[pane_id].values():
                    send(ours, PART, pane_id, part)
            send(ours, MEMO, data=self._memo)
            send(ours, END)
        return ours

    def _wait_for_user(self) -> bool:
        """Answer in the server's place until told to try again (True) or to stop."""
        problem = f"the server cannot start: {self._failure}" if self._failure else "the server keeps crashing"
        advice = "the panes still run; `herdpy server start` tries again, and `herdpy server stop` ends them"
        self._listener.setblocking(True)
        while True:
            with suppress(OSError, ValueError, LookupError, TypeError), self._listener.accept()[0] as connection:
                connection.settimeout(1)
                request = json.loads(connection.makefile("rb").readline(1 << 16))
                method, reply = request["method"], {"id": request.get("id", "")}
                if method in (REVIVE, "server.stop"):
                    reply["result"] = {"type": "ok"}
                else:
                    reply["error"] = {"code": "server_failed", "message": f"{problem}; {advice}"}
                connection.sendall(json.dumps(reply).encode() + b"\n")
                if method == "server.stop":
                    os.close(self._lock)
                    return False
                if method == REVIVE:
                    self._deaths, self._command[0] = [], request["params"]["python"]
                    return True


if __name__ == "__main__":
    _channel, _lock, _listener, *_command = sys.argv[1:]
    Keeper(int(_lock), int(_listener), _command).run(socket.socket(fileno=int(_channel)))
    os._exit(0)
