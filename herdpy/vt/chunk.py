"""A sealed piece of scrollback, kept raw, then compressed, or left on disk until it is read."""

import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field

from isal import isal_zlib

MAX_CHUNK_BYTES = 8 << 20


@dataclass(eq=False)
class Chunk:
    """`count` lines from number `first` on, `size` bytes when raw. What it holds never changes.

    Any thread may read or pack it. `content` is ("raw" | "packed", bytes), or a function
    that fetches the packed bytes and gives b"" if they are lost.
    """

    first: int
    count: int
    size: int
    content: tuple[str, bytes] | Callable[[], bytes]
    name: str = field(default_factory=lambda: os.urandom(8).hex())

    @property
    def end(self) -> int:
        return self.first + self.count

    def packed(self) -> bytes:
        """The compressed bytes, which from now on take the place of the raw ones."""
        content = self.content
        if callable(content):
            return content()
        form, data = content
        if form == "raw":
            data = isal_zlib.compress(data)  # zlib's format, four times as fast.
            self.content = ("packed", data)
        return data

    def keep_in_memory(self) -> None:
        """Stop depending on the disk."""
        self.content = ("packed", self.packed())

    def raw(self) -> bytes:
        content = self.content
        if not callable(content) and content[0] == "raw":
            return content[1]
        return zlib.decompressobj().decompress(self.packed(), MAX_CHUNK_BYTES)
