"""A pane's output since its screen was left with the keeper. After a crash the one is played onto the other."""

from collections.abc import Iterable
from itertools import count, takewhile

from herdpy.model.geometry import Size
from herdpy.server.keeper_link import KeeperLink

PREFIX = "trail-"
#: A flood is not worth following: the next save has its end.
MAX_BYTES = 128 << 10


class Trail:
    """It is kept in numbered parts, and ends where a number is missing."""

    def __init__(self, keeper: KeeperLink, pane_id: str) -> None:
        self._keeper = keeper
        self._pane_id = pane_id
        self._next = max(self._numbers(), default=0) + 1
        self._unsent = bytearray()
        self._room = 0
        self._size = (0, 0)
        #: Whether it has all the output since the last mark.
        self.whole = False
        #: The mark of the screen that the keeper has.
        self.start = 0

    def _numbers(self) -> list[int]:
        return [int(name.removeprefix(PREFIX)) for name in self._keeper.parts(self._pane_id) if name.startswith(PREFIX)]

    def add(self, data: bytes, size: Size) -> None:
        self._room -= len(data)
        self.whole &= self._room >= 0 and size == self._size
        if self.whole:
            self._unsent += data

    def send(self) -> None:
        if self._unsent:
            self._keeper.put_part(self._pane_id, f"{PREFIX}{self._next}", bytes(self._unsent))
            self._unsent.clear()
            self._next += 1

    def mark(self, size: Size) -> int:
        """The number of the first part that follows the screen as it is now."""
        self.send()
        self._next += not self.whole
        self.whole, self._room, self._size = True, MAX_BYTES, size
        return self._next

    def go_on_from(self, mark: int, size: Size) -> bytes:
        """Take up an earlier server's trail where it ends. Returns the output that it holds."""
        parts = self._keeper.held[self._pane_id].parts
        played = list(takewhile(bool, (parts.get(f"{PREFIX}{number}", b"") for number in count(mark))))
        self.start, self._next = mark, mark + len(played)
        self.whole, self._room, self._size = True, MAX_BYTES - sum(map(len, played)), size
        self._drop(number for number in self._numbers() if number > self._next)
        return b"".join(played)

    def start_at(self, mark: int) -> None:
        self.start = mark
        self._drop(number for number in self._numbers() if number < mark)

    def _drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._keeper.put_part(self._pane_id, f"{PREFIX}{number}", b"")
