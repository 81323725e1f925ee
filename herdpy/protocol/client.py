"""The blocking client, which the CLI and scripts share."""

import os
import socket
from typing import Self

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Command, Json
from herdpy.system.paths import SessionPaths


def open_socket(paths: SessionPaths) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.connect(paths.socket)
    except (FileNotFoundError, ConnectionRefusedError):
        connection.close()
        raise HerdpyError(
            "server_not_running", f"session {paths.name!r} is not running; `herdpy` or `herdpy server start` starts it"
        ) from None
    return connection


class Client:
    def __init__(self, paths: SessionPaths) -> None:
        self.paths = paths
        self._socket = open_socket(paths)
        self._reader = self._socket.makefile("rb")
        self._count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._reader.close()
        self._socket.close()

    def request(self, command: Command) -> Json:
        """The whole reply. An error reply is raised."""
        self._count += 1
        request = {"id": f"cli:{self._count}", "method": command.method, "params": command.params()}
        if os.environ.get("HERDPY_SOCKET") == self.paths.socket:
            request["caller"] = os.environ.get("HERDPY_PANE", "")
        line = framing.encode(request)
        if len(line) > framing.MAX_REQUEST_BYTES:
            raise framing.too_large()
        try:
            self._socket.sendall(line)
        except ConnectionError:
            raise self._lost() from None
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply:
            raise HerdpyError(reply["error"]["code"], reply["error"]["message"])
        if command.ends_server:
            self._reader.read()
        return reply

    def call(self, command: Command) -> Json:
        result: Json = self.request(command)["result"]
        return result

    def receive(self) -> Json:
        try:
            line = self._reader.readline()
        except ConnectionError:
            raise self._lost() from None
        if not line.endswith(b"\n"):
            raise self._lost()
        return framing.decode(line)

    def _lost(self) -> HerdpyError:
        return HerdpyError("connection_lost", f"the server went away before it answered; see {self.paths.log}")
