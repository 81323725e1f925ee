"""From a request's line to its handler, and back. A handler that must wait returns an awaitable."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from herdpy.errors import HerdpyError
from herdpy.model.session import Session
from herdpy.protocol import catalog, framing
from herdpy.protocol.command import Command, Json
from herdpy.protocol.validation import model_of, validated
from herdpy.protocol.wiring import Services, find_handler, needs
from herdpy.server.caller import Caller
from herdpy.server.clients import Clients
from herdpy.server.connection import Connection
from herdpy.server.signals import Signal, Signals
from herdpy.server.takeover import Takeover

OK: Json = {"type": "ok"}
PRELOAD_AFTER_S = 1.0

log = logging.getLogger(__name__)


class Route(NamedTuple):
    command: type[Command]
    handler: Callable[..., Any]
    needs: list[type]


def _forward(command: Command, caller: Caller) -> None:
    caller.attached().send("command", {"method": command.method, "params": command.params()})


class Router:
    def __init__(
        self,
        services: Services,
        session: Session,
        clients: Clients,
        signals: Signals,
        takeover: Takeover,
    ) -> None:
        #: A request has succeeded, with this result.
        self.answering: Signal[[Json]] = Signal()
        self._services = services
        self._session = session
        self._clients = clients
        self._signals = signals
        self._takeover = takeover
        self._routes: dict[str, Route] = {}
        self._open = True

    async def preload(self) -> None:
        """Load every handler, so that an upgrade of the files cannot mix two versions in this process."""
        await asyncio.sleep(PRELOAD_AFTER_S)
        for command in catalog.all_commands():
            if command.runs_in != "cli":
                model_of(self._route(command.method).command)
                await asyncio.sleep(0.001)

    def refuse_more(self) -> None:
        self._open = False

    def _route(self, method: str) -> Route:
        if method not in self._routes:
            command = catalog.by_method(method)
            if command.runs_in == "cli":
                raise HerdpyError("unknown_method", f"{method} is not served; run `herdpy {' '.join(command.words)}`")
            handler = _forward if command.runs_in == "client" else find_handler("herdpy.server.handlers", command)
            self._routes[method] = Route(command, handler, list(needs(handler).values())[1:])
        return self._routes[method]

    def handle(self, connection: Connection, line: bytes) -> None:
        request_id: object = None
        try:
            request = framing.decode(line)
            request_id = request.get("id")
            connection.check_room()
            result = self._run(connection, request)
        except Exception as error:  # noqa: BLE001 - logged by _fail
            self._fail(connection, request_id, error)
            return
        if result is None or isinstance(result, dict):
            self._answer(connection, request_id, result)
        else:
            connection.run(self._finish(connection, request_id, result))

    def _run(self, connection: Connection, request: Json) -> Any:
        method, params, pane_id = request.get("method"), request.get("params") or {}, request.get("caller")
        if not isinstance(method, str) or not isinstance(params, dict):
            raise HerdpyError("invalid_request", 'a request needs a string "method", and "params" must be an object')
        if not self._open:
            if method.startswith("client.") and self._clients.of(connection):
                return None
            raise HerdpyError("server_stopping", "the server is stopping")
        route = self._route(method)
        command = validated(route.command, params)
        caller = Caller(self._session, self._clients, self._signals, connection, str(pane_id) if pane_id else None)
        return route.handler(command, *(caller if kind is Caller else self._services[kind] for kind in route.needs))

    async def _finish(self, connection: Connection, request_id: object, work: Awaitable[Json | None]) -> None:
        try:
            self._answer(connection, request_id, await work)
        except Exception as error:  # noqa: BLE001 - logged by _fail
            self._fail(connection, request_id, error)

    def _answer(self, connection: Connection, request_id: object, result: Json | None) -> None:
        self.answering.emit(result or OK)
        if request_id is not None or self._clients.of(connection) is None:
            self._takeover.leave_layout()  # What has been answered must survive a crash.
            connection.send({"id": "" if request_id is None else request_id, "result": result or OK})

    def _fail(self, connection: Connection, request_id: object, error: Exception) -> None:
        if not isinstance(error, HerdpyError):
            log.error("a request failed", exc_info=error)
            error = HerdpyError("internal_error", f"{type(error).__name__}: {error}; server.log has the details")
        connection.send(framing.error_reply("" if request_id is None else request_id, error))
