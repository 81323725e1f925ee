"""A memo that is as fast as a dict and is bounded in bytes."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")

ENTRY_BYTES = 200


class Memo(dict[str, Value]):
    """`memo[key]` is `compute(key)`. When full it starts over, which costs hits nothing."""

    def __init__(self, compute: Callable[[str], Value], max_bytes: int, bytes_per_char: int = 4) -> None:
        self._compute = compute
        self._max_bytes = max_bytes
        self._bytes_per_char = bytes_per_char
        self._size = 0

    def __missing__(self, key: str) -> Value:
        self._size += ENTRY_BYTES + len(key) * self._bytes_per_char
        if self._size > self._max_bytes:
            self.clear()
            self._size = 0
        value = self[key] = self._compute(key)
        return value
