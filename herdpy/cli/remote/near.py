"""This machine's end of `--remote`: running a command there, and streams for a client."""

import os
import socket
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress

from herdpy.cli.remote.ssh import SSH_FAILED, Ssh, show_error
from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.framing import VERSION

CHUNK_BYTES = 1 << 16
MAX_ERROR_CHUNKS = 256
#: Frames repeat the rows that scrolled, so they compress well.
_OPTIONS = ["-C"]


def _send_input(stream: socket.socket, wanted: bool) -> None:
    with suppress(OSError):
        while wanted and (data := os.read(0, CHUNK_BYTES)):
            stream.sendall(data)
    with suppress(OSError):
        stream.shutdown(socket.SHUT_WR)


def run_there(host: str, argv: list[str], session: str) -> int:
    """The other machine's own CLI reads `argv`, and writes as if it had our terminal or pipes. Returns its code."""
    terminals = [os.isatty(fd) for fd in range(3)]
    # Input that no argument asks for stays unread, so that a shell's `while read` loop keeps its own.
    piped = any(word == "-" or word.endswith("=-") for word in argv)
    # A script gets one error: the command's, or ours in place of ssh's words.
    errors: deque[bytes] = deque(maxlen=MAX_ERROR_CHUNKS)
    with closing(Ssh(host, ["-oClearAllForwardings=yes"], may_ask=True)) as ssh:
        ssh.on_error = show_error if terminals[2] else errors.append
        ssh.ask({"session": session, "argv": argv, "terminals": terminals})
        threading.Thread(target=_send_input, args=(ssh.stream, piped), daemon=True).start()
        with suppress(ConnectionResetError):
            while data := ssh.stream.recv(CHUNK_BYTES):
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
        code = ssh.wait()
    if code == SSH_FAILED or code < 0:
        raise HerdpyError("connection_lost", f"the link to {host} dropped; the command may or may not have run")
    sys.stderr.buffer.writelines(errors)
    return code


class RemoteSession:
    """Streams to a session on another machine."""

    def __init__(self, host: str, name: str, resume: bool) -> None:
        self._host = host
        self._request: Json = {"session": name, "resume": resume, "version": VERSION, "machine": os.uname().nodename}
        self._ssh: Ssh | None = None
        self._first: socket.socket | None = None
        self._opened_at = 0.0

    def open(self, folder: str | None, meanwhile: Callable[[], object]) -> None:
        """Start it if need be. This is the one time at which ssh may use the terminal."""
        self._ssh = Ssh(self._host, _OPTIONS, may_ask=True)
        meanwhile()
        self._first = self._greet(self._ssh, {"folder": folder})

    def connect(self) -> socket.socket:
        if first := self._first:
            self._first = None
            return first
        self.close()
        self._ssh = Ssh(self._host, _OPTIONS, may_ask=False)
        return self._greet(self._ssh, {"last_seen_s": time.time() - self._opened_at})

    def _greet(self, ssh: Ssh, details: Json) -> socket.socket:
        ssh.ask(self._request | details)
        if error := ssh.answer().get("error"):
            raise HerdpyError(error["code"], f"on {self._host}: {error['message']}")
        self._opened_at = time.time()
        return ssh.stream

    def close(self) -> None:
        if self._ssh:
            self._ssh.close()
