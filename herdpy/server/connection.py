"""One connection to the socket: lines in, messages out, and bounds on both."""

import asyncio
import select
from collections import deque
from collections.abc import Awaitable, Callable
from typing import cast

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Json
from herdpy.server.signals import Signal
from herdpy.server.tasks import in_background

MAX_WAITING_REQUESTS = 256
#: How much may be sent to a peer that has stopped reading before it is dropped.
MAX_UNREAD_BYTES = 4 << 20
HANG_UP_CHECK_S = 1.0


class Connection(asyncio.Protocol):
    def __init__(self, on_line: Callable[["Connection", bytes], None]) -> None:
        self.closed: Signal[[]] = Signal()
        #: Whether messages go on coming unasked, so that the peer's having finished talking does not end it.
        self.subscribed = False
        self._on_line = on_line
        self._lines = framing.Lines()
        self._tasks: set[asyncio.Task[None]] = set()
        self._unread: int | None = None
        self._skipping = False
        self._unserved: deque[bytes] = deque()
        self._put_off = False
        self._finished_talking = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self._skipping:
            _, newline, data = data.partition(b"\n")
            self._skipping = not newline
        self._unserved += self._lines.feed(data)
        self._serve()
        if self._lines.waiting > framing.MAX_REQUEST_BYTES:
            self._lines, self._skipping = framing.Lines(), True
            self._refuse_size()

    def _serve(self) -> None:
        while self._unserved and not (self._put_off or self._transport.is_closing()):
            if len(line := self._unserved.popleft()) > framing.MAX_REQUEST_BYTES:
                self._refuse_size()
            else:
                self._on_line(self, line)

    def put_off(self, until: Awaitable[None], serve: Callable[[], None]) -> None:
        """Serve a request later, and nothing after it meanwhile. It is served even if the peer has gone by then."""

        async def later() -> None:
            try:
                await until
            finally:
                self._put_off = False
                serve()
                self._serve()
                self._read_on()

        self._put_off = True
        self._transport.pause_reading()
        in_background(later())

    def _read_on(self) -> None:
        if self._finished_talking:
            self._close_when_done()
        elif self._unread is None and not self._put_off:
            self._transport.resume_reading()

    def _refuse_size(self) -> None:
        self.send(framing.error_reply("", framing.too_large()))

    def eof_received(self) -> bool:
        self.data_received(b"\n")
        self._finished_talking = True
        self._close_when_done()
        return True

    def _close_when_done(self) -> None:
        """A peer may close its half and wait for replies. One that has closed both waits for nothing."""
        if self._transport.is_closing() or self._put_off:
            return
        poller = select.poll()
        poller.register(self._transport.get_extra_info("socket"), select.POLLHUP)
        if (self._tasks or self.subscribed) and not poller.poll(0):
            asyncio.get_running_loop().call_later(HANG_UP_CHECK_S, self._close_when_done)
        else:
            self._transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        for task in self._tasks:
            task.cancel()
        self.closed.emit()

    def pause_writing(self) -> None:
        self._unread = 0
        self._transport.pause_reading()

    def resume_writing(self) -> None:
        self._unread = None
        self._read_on()

    def send(self, message: Json) -> None:
        if self._transport.is_closing():
            return
        if self._unread is not None and self._unread > MAX_UNREAD_BYTES:
            self._transport.abort()
            return
        data = framing.encode(message)
        if self._unread is not None:
            self._unread += len(data)
        self._transport.write(data)

    def close(self) -> None:
        self._transport.close()

    def check_room(self) -> None:
        if len(self._tasks) >= MAX_WAITING_REQUESTS:
            raise HerdpyError("too_many_requests", f"{MAX_WAITING_REQUESTS} requests of this connection still wait")

    def run(self, work: Awaitable[None]) -> None:
        """Run something that is cancelled if the peer goes away."""

        async def until_done() -> None:
            try:
                await work
            finally:
                self._tasks.discard(task)
            if self._finished_talking and not self._tasks:
                self._close_when_done()

        task = in_background(until_done())
        self._tasks.add(task)
