"""All input, in order. It can be held while the server answers a question, so that no key goes astray."""

import asyncio
from collections import deque
from collections.abc import Callable

from herdpy.vt.input_decoder import Event

#: A server that does not answer must not take the keyboard with it.
LONGEST_HOLD_S = 5.0


class Inbox:
    def __init__(self, deliver: Callable[[Event], str | None]) -> None:
        """`deliver` may return the part of a text that it has not dealt with."""
        self._deliver = deliver
        self._events: deque[Event] = deque()
        self._hold: asyncio.TimerHandle | None = None
        self._draining = False

    def put(self, event: Event) -> None:
        self._events.append(event)
        self._drain()

    def hold(self) -> None:
        if not self._hold:
            self._hold = asyncio.get_running_loop().call_later(LONGEST_HOLD_S, self.release)

    def release(self, first: Callable[[], None] = lambda: None) -> None:
        """`first` runs before the input that waited, and may hold it again."""
        if self._hold:
            self._hold.cancel()
        self._hold = None
        first()
        self._drain()

    def _drain(self) -> None:
        if self._draining:
            return
        self._draining = True
        try:
            while self._events and not self._hold:
                if rest := self._deliver(self._events.popleft()):
                    self._events.appendleft(rest)
        finally:
            self._draining = False
