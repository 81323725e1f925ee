"""The blocking client, which the CLI and scripts share."""

from __future__ import annotations

import os
import socket
from typing import TYPE_CHECKING, Literal, Self, cast

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Command, Json
from herdpy.system.paths import SessionPaths

if TYPE_CHECKING:
    from collections.abc import Mapping

    from herdpy.protocol.commands.events import EventType, Subscription
    from herdpy.protocol.commands.pane_io import Source
    from herdpy.protocol.replies import Event, PaneInfo

    Folder = str | os.PathLike[str]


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


def _unless_error(message: Json) -> Json:
    if "error" in message:
        raise HerdpyError(message["error"]["code"], message["error"]["message"])
    return message


def _folder(cwd: Folder | None) -> str | None:
    return None if cwd is None else os.path.abspath(os.path.expanduser(cwd))


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)


class Channel:
    """One connection, for one thread."""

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
        reply = self._exchange(command.method, command.params())
        if command.ends_server:
            self._reader.read()
        return reply

    def _exchange(self, method: str, params: Json) -> Json:
        self._count += 1
        request = {"id": f"cli:{self._count}", "method": method, "params": params}
        if os.environ.get("HERDPY_SOCKET") == self.paths.socket:
            request["caller"] = os.environ.get("HERDPY_PANE", "")
        line = framing.encode(request)
        if len(line) > framing.MAX_REQUEST_BYTES:
            raise framing.too_large()
        try:
            self._socket.sendall(line)
        except ConnectionError:
            raise self._lost() from None
        # The reply to a request that was interrupted may still come first.
        while (reply := self.receive()).get("id") not in (request["id"], ""):
            pass
        return _unless_error(reply)

    def call(self, command: Command) -> Json:
        result: Json = self.request(command)["result"]
        return result

    def ask(self, method: str, /, **params: object) -> Json:
        """The result of any method of the API."""
        result: Json = self._exchange(method, params)["result"]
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


class Events(Channel):
    """An iterator of events, on a connection of its own."""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        try:
            return cast("Event", _unless_error(self.receive()))
        except TimeoutError:
            self.close()
            raise HerdpyError("timeout", "no event came in time") from None


class Client(Channel):
    """A pane is named by its runtime id or its stable one. Times are in seconds, and refusals are `HerdpyError`."""

    def panes(self, workspace_id: str | None = None) -> list[PaneInfo]:
        return cast("list[PaneInfo]", self.ask("pane.list", workspace_id=workspace_id)["panes"])

    def pane(self, pane_id: str | None = None) -> PaneInfo:
        """By default the calling pane, else the focused one."""
        return cast("PaneInfo", self.ask("pane.get", pane_id=pane_id)["pane"])

    def _create(self, method: str, cwd: Folder | None, env: Mapping[str, str] | None, **params: object) -> PaneInfo:
        result = self.ask(method, cwd=_folder(cwd), env=dict(env or {}), **params)
        return cast("PaneInfo", result.get("root_pane") or result["pane"])

    def create_workspace(
        self, *, cwd: Folder | None = None, label: str | None = None, env: Mapping[str, str] | None = None
    ) -> PaneInfo:
        """Its pane, which has the ids of the workspace and the tab too."""
        return self._create("workspace.create", cwd, env, label=label)

    def create_tab(
        self,
        workspace_id: str | None = None,
        *,
        cwd: Folder | None = None,
        label: str | None = None,
        env: Mapping[str, str] | None = None,
    ) -> PaneInfo:
        return self._create("tab.create", cwd, env, workspace_id=workspace_id, label=label)

    def split(
        self,
        pane_id: str | None = None,
        direction: Literal["right", "down"] = "right",
        *,
        ratio: float = 0.5,
        cwd: Folder | None = None,
        env: Mapping[str, str] | None = None,
    ) -> PaneInfo:
        return self._create("pane.split", cwd, env, target_pane_id=pane_id, direction=direction, ratio=ratio)

    def close_pane(self, pane_id: str) -> None:
        self.ask("pane.close", pane_id=pane_id)

    def run(self, pane_id: str, command: str) -> None:
        """Enter a command, and return at once."""
        self.ask("pane.run", pane_id=pane_id, command=command)

    def send_keys(self, pane_id: str, *keys: str) -> None:
        self.ask("pane.send_keys", pane_id=pane_id, keys=keys)

    def read(
        self, pane_id: str, source: Source = "recent_unwrapped", *, lines: int | None = None, ansi: bool = False
    ) -> str:
        return str(
            self.ask("pane.read", pane_id=pane_id, source=source, lines=lines, strip_ansi=not ansi)["read"]["text"]
        )

    def wait_for(self, pane_id: str, text: str, *, regex: bool = False, timeout: float | None = None) -> str:
        """The first line that holds the text. It may be there already."""
        match = {"type": "regex" if regex else "substring", "value": text}
        result = self.ask("pane.wait_for_output", pane_id=pane_id, match=match, timeout_ms=_milliseconds(timeout))
        return str(result["matched_line"])

    def subscribe(self, *wanted: EventType | Subscription, timeout: float | None = None) -> Events:
        """Every such event from now on. `timeout` is the longest wait for the next one."""
        events = Events(self.paths)
        try:
            subscriptions = [{"type": each} if isinstance(each, str) else each for each in wanted]
            events.ask("events.subscribe", subscriptions=subscriptions)
        except BaseException:
            events.close()
            raise
        events._socket.settimeout(timeout)
        return events


def connect(session: str | None = None) -> Client:
    """Connect to a running session: by default that of the calling pane, else "default"."""
    return Client(SessionPaths(session))
