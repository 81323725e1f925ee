"""The client's one ordered stream to the server. It reconnects by itself when the server is replaced."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, cast

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Command, Json
from herdpy.ui.destination import Destination

FIRST_RETRY_S, LONGEST_RETRY_S = 0.05, 5.0
MAX_UNSENT = 4096
#: Errors after which trying again is of no use.
_FINAL = {"server_not_running", "server_failed", "version_mismatch", "nested"}

OnReply = Callable[[Json], None]


class Link(asyncio.Protocol):
    def __init__(
        self, destination: Destination, greeting: Callable[[], Command], on_event: Callable[[str, Any], None]
    ) -> None:
        """Besides the server's events there are "error", with a `HerdpyError`, and "lost"."""
        self._destination = destination
        self._greeting = greeting
        self._on_event = on_event
        self._transport: asyncio.Transport | None = None
        self._unsent: deque[bytes] = deque(maxlen=MAX_UNSENT)
        self._waiting: dict[str, OnReply] = {}
        self._count = 0

    async def run(self) -> HerdpyError:
        """Returns why it gave up."""
        loop, pause = asyncio.get_running_loop(), FIRST_RETRY_S
        while True:
            self._lines, self._heard = framing.Lines(), False
            self._ended: asyncio.Future[HerdpyError | None] = loop.create_future()
            try:
                stream = await asyncio.to_thread(self._destination.connect)
                await loop.create_unix_connection(lambda: self, sock=stream)
                error = await self._ended
            except HerdpyError as refusal:
                error = refusal
            if error and error.code in _FINAL:
                return error
            self._on_event("lost", error)
            pause = FIRST_RETRY_S if self._heard else min(2 * pause, LONGEST_RETRY_S)
            await asyncio.sleep(pause)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.send(self._greeting())
        while self._unsent:
            self._transport.write(self._unsent.popleft())

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        self._waiting.clear()
        if not self._ended.done():
            self._ended.set_result(None)

    def close(self) -> None:
        if self._transport:
            self._transport.close()

    def send(self, command: Command, on_reply: OnReply | None = None) -> None:
        request: Json = {"method": command.method, "params": command.params()}
        if on_reply:
            self._count += 1
            request["id"] = f"ui:{self._count}"
            self._waiting[request["id"]] = on_reply
        (self._transport.write if self._transport else self._unsent.append)(framing.encode(request))

    def data_received(self, data: bytes) -> None:
        for message in map(framing.decode, self._lines.feed(data)):
            if "event" in message:
                self._heard = True
                if message["event"] == "bye":
                    self.close()
                    self._transport = None
                self._on_event(message["event"], message["data"])
                continue
            on_reply = self._waiting.pop(message["id"], None)
            if "error" in message:
                self._refused(HerdpyError(**message["error"]))
            elif on_reply:
                on_reply(message["result"])

    def _refused(self, error: HerdpyError) -> None:
        if self._heard:
            self._on_event("error", error)
        elif not self._ended.done():
            self._ended.set_result(error)
            self.close()
