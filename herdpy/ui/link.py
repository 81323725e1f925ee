"""The client's one ordered stream to the server. It reconnects by itself when the server is replaced or ssh drops."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from socket import socket
from typing import Any, cast

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Command, Json
from herdpy.protocol.commands.client import ClientAck
from herdpy.protocol.heartbeat import BEAT, BEAT_S, SILENCE_S
from herdpy.ui.backlog import Backlog
from herdpy.ui.destination import Destination
from herdpy.ui.pacer import Pacer

FIRST_RETRY_S, LONGEST_RETRY_S = 0.05, 5.0
#: How long typing waits for a connection. A server on this machine is only ever being replaced.
LOCAL_WAIT_S, REMOTE_WAIT_S = 60.0, 5.0
#: Errors after which trying again is of no use.
_FINAL = {"server_not_running", "server_failed", "version_mismatch", "nested", "ssh_refused"}

OnReply = Callable[[Json], None]
OnFailure = Callable[[HerdpyError], None]


def _in_thread(connect: Callable[[], socket]) -> "asyncio.Future[socket]":
    """Unlike with `asyncio.to_thread`, leaving does not wait for a machine that does not answer."""
    outcome: Future[socket] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(connect())
        except (HerdpyError, OSError) as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(outcome)


class Link(asyncio.Protocol):
    def __init__(
        self, destination: Destination, greeting: Callable[[bool], Command], on_event: Callable[[str, Any], None]
    ) -> None:
        """Besides the server's events there are "error", with a `HerdpyError`, and "lost"."""
        self._destination = destination
        self._greeting = greeting
        self._on_event = on_event
        self._transport: asyncio.Transport | None = None
        self._backlog = Backlog(REMOTE_WAIT_S if destination.host else LOCAL_WAIT_S)
        self._waiting: dict[str, tuple[OnReply, OnFailure | None]] = {}
        self._count = 0
        self._heard_at = 0.0
        self._pacer: Pacer | None = None

    async def run(self, attached: tuple[socket, bytes] | None = None) -> HerdpyError:
        """Returns why it gave up. It can go on with a stream that is attached, and what has come over it."""
        pause = FIRST_RETRY_S
        while True:
            error, attached = await self._connect_once(attached), None
            if error and error.code in _FINAL:
                return error
            self._on_event("lost", error)
            pause = FIRST_RETRY_S if self._heard else min(2 * pause, LONGEST_RETRY_S)
            await asyncio.sleep(pause)

    async def _connect_once(self, attached: tuple[socket, bytes] | None) -> HerdpyError | None:
        loop = asyncio.get_running_loop()
        self._lines, self._heard = framing.Lines(), False
        self._ended: asyncio.Future[HerdpyError | None] = loop.create_future()
        try:
            stream, self._received = attached or (await _in_thread(self._destination.connect), b"")
            await loop.create_unix_connection(lambda: self, sock=stream)
        except HerdpyError as refusal:
            return refusal
        except OSError as error:
            return HerdpyError("system_error", str(error))
        while self._destination.host and not (await asyncio.wait([self._ended], timeout=BEAT_S))[0]:
            self._beat()
        return await self._ended

    def _beat(self) -> None:
        if self._transport and time.time() - self._heard_at > SILENCE_S:  # This clock also counts a laptop's sleep.
            self._transport.abort()
        elif self._transport:
            self._transport.write(BEAT)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport, self._heard_at = cast(asyncio.Transport, transport), time.time()
        self._pacer = Pacer(lambda: self._write(ClientAck())) if self._destination.host else None
        self.send(self._greeting(bool(self._received)))
        requests, dropped_input = self._backlog.take()
        self._transport.write(requests)
        if dropped_input:
            self._on_event("error", HerdpyError("input_dropped", "what you typed while the link was down was not sent"))
        self.data_received(self._received)

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        unanswered, self._waiting = self._waiting, {}
        for _, on_failure in unanswered.values():
            if on_failure:
                on_failure(HerdpyError("connection_lost", "the connection ended before the server answered"))
        if self._pacer:
            self._pacer.hurry()
        if not self._ended.done():
            self._ended.set_result(None)

    def close(self) -> None:
        if self._transport:
            self._transport.close()

    def send(self, command: Command, on_reply: OnReply | None = None, on_failure: OnFailure | None = None) -> None:
        if self._pacer and isinstance(command, ClientAck):
            self._pacer.drawn()
            return
        if self._pacer:
            self._pacer.hurry()
        self._write(command, on_reply, on_failure)

    def _write(self, command: Command, on_reply: OnReply | None = None, on_failure: OnFailure | None = None) -> None:
        request: Json = {"method": command.method, "params": command.params()}
        if on_reply:
            self._count += 1
            request["id"] = f"ui:{self._count}"
            self._waiting[request["id"]] = on_reply, on_failure
        if self._transport:
            self._transport.write(framing.encode(request))
        else:
            self._backlog.add(command, framing.encode(request))

    def data_received(self, data: bytes) -> None:
        self._heard_at = time.time()
        if self._pacer:
            self._pacer.received(data)
        for message in map(framing.decode, self._lines.feed(data)):
            if "event" in message:
                self._heard = True
                if message["event"] == "bye":
                    self.close()
                    self._transport = None
                self._on_event(message["event"], message["data"])
                continue
            on_reply, on_failure = self._waiting.pop(message["id"], (None, None))
            if "error" in message:
                (on_failure or self._refused)(HerdpyError(**message["error"]))
            elif on_reply:
                on_reply(message["result"])

    def _refused(self, error: HerdpyError) -> None:
        if self._heard:
            self._on_event("error", error)
        elif not self._ended.done():
            self._ended.set_result(error)
            self.close()
