"""Keeping a flood off a link between machines. The server sends frames only as fast as they are acknowledged."""

import asyncio
import zlib
from collections.abc import Callable

#: Bytes as ssh compresses them: a spinner or a scrolling log costs little, and a screen of new text some 3 kB.
BYTES_PER_S, BURST_BYTES = 12_000, 2_000
LONGEST_WAIT_S = 0.25


class Pacer:
    def __init__(self, acknowledge: Callable[[], None]) -> None:
        self._acknowledge = acknowledge
        self._loop = asyncio.get_running_loop()
        self._gauge = zlib.compressobj(1)
        #: When all that has come so far is paid for.
        self._paid_at = 0.0
        self._held = 0
        self._timer: asyncio.TimerHandle | None = None

    def received(self, data: bytes) -> None:
        cost = len(self._gauge.compress(data) + self._gauge.flush(zlib.Z_SYNC_FLUSH)) / BYTES_PER_S
        now = self._loop.time()
        self._paid_at = min(max(self._paid_at, now - BURST_BYTES / BYTES_PER_S) + cost, now + LONGEST_WAIT_S)

    def drawn(self) -> None:
        self._held += 1
        if self._paid_at <= self._loop.time():
            self.hurry()
        elif not self._timer:
            self._timer = self._loop.call_at(self._paid_at, self._release_one)

    def hurry(self) -> None:
        """The answer to what the user does must not wait."""
        if self._timer:
            self._timer.cancel()
        held, self._held, self._timer = self._held, 0, None
        for _ in range(held):
            self._acknowledge()

    def _release_one(self) -> None:
        self._held -= 1
        self._timer = self._loop.call_later(LONGEST_WAIT_S, self._release_one) if self._held else None
        self._acknowledge()
