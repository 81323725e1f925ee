"""Scrollback: numbered, unwrapped lines in sealed chunks.

A chunk's bytes are blocks, each led by `BLOCK` and a header line. The header "0" means
unwrapped lines. Any other is the width and the style of a screen whose grid the block's output
skipped. `decode` turns either kind into lines when somebody looks.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from herdpy.vt.chunk import Chunk

BLOCK = b"\x1e"
SEAL_BYTES = 64 << 10
MAX_LINE_LENGTH = 256 << 10
DECODED_CHUNKS = 3


@dataclass(frozen=True)
class Limits:
    lines: int = 50_000
    size: int = 16 << 20


def lines_block(lines: Iterable[str]) -> bytes:
    return BLOCK + "\n".join(["0", *lines, ""]).encode(errors="replace")


class History:
    def __init__(self, decode: Callable[[Chunk], list[str]], limits: Limits) -> None:
        self.limits = limits
        self.chunks: list[Chunk] = []
        #: The start of a line whose last rows are still on the screen.
        self.unfinished = ""
        #: The number that the next finished line gets.
        self.end = 0
        self._decode = decode
        self._decoded: dict[Chunk, list[str]] = {}
        self._oldest = 0
        self._blocks: list[bytes] = []
        self._lines: list[str] = []
        self._unsealed_size = 0

    @property
    def start(self) -> int:
        """The number of the oldest line that is kept."""
        oldest = self.chunks[0].first if self.chunks else self._sealed_end
        return min(self.end, max(oldest, self.end - self.limits.lines))

    @property
    def _sealed_end(self) -> int:
        return self.chunks[-1].end if self.chunks else self._oldest

    def push(self, text: str, wrapped: bool = False) -> None:
        """Take a row that left the screen."""
        text = self.unfinished + text
        if wrapped and len(text) < MAX_LINE_LENGTH:
            self.unfinished = text
            return
        self.unfinished = ""
        self._lines.append(text)
        self.end += 1
        self._unsealed_size += len(text) + 1
        if self._unsealed_size >= SEAL_BYTES:
            self._seal()

    def push_output(self, output: bytes, count: int, style: str, columns: int) -> None:
        """Take whole lines of output that never reached the screen."""
        if self._lines:
            self._blocks.append(lines_block(self._lines))
            self._lines = []
        self._blocks += [b"%b%d%b\n" % (BLOCK, columns, style.encode()), output]
        self.end += count
        self._unsealed_size += len(output)
        if self._unsealed_size >= SEAL_BYTES:
            self._seal()

    def unsealed(self) -> Chunk:
        """A copy of the lines that are in no sealed chunk yet."""
        data = b"".join([*self._blocks, lines_block(self._lines)])
        return Chunk(self._sealed_end, self.end - self._sealed_end, len(data), ("raw", data))

    def _seal(self) -> None:
        self.chunks.append(self.unsealed())
        self._set_unsealed([])
        size = sum(chunk.size for chunk in self.chunks)
        while self.chunks and (size > self.limits.size or self.chunks[0].end <= self.start):
            evicted = self.chunks.pop(0)
            size -= evicted.size
            self._oldest = evicted.end

    def _set_unsealed(self, lines: list[str]) -> None:
        self._blocks, self._lines = [], lines
        self._unsealed_size = sum(map(len, lines)) + len(lines)
        self.end = self._sealed_end + len(lines)

    def _unsealed_lines(self) -> list[str]:
        if self._blocks:
            self._set_unsealed(self._decode(self.unsealed()))
        return self._lines

    def _lines_of(self, chunk: Chunk) -> list[str]:
        if chunk not in self._decoded:
            if len(self._decoded) >= DECODED_CHUNKS:
                del self._decoded[next(iter(self._decoded))]
            self._decoded[chunk] = self._decode(chunk)
        return self._decoded[chunk]

    def read(self, start: int, end: int) -> list[str]:
        """The lines from number `start` up to `end`, as far as they are kept."""
        start, end = max(start, self.start), min(end, self.end)
        lines: list[str] = []
        for chunk in self.chunks[bisect_right(self.chunks, start, key=lambda chunk: chunk.end) :]:
            if chunk.first >= end:
                break
            lines += self._lines_of(chunk)[max(0, start - chunk.first) : end - chunk.first]
        if end > (sealed := self._sealed_end):
            lines += self._unsealed_lines()[max(0, start - sealed) : end - sealed]
        return lines

    def pop(self) -> str:
        """Give the newest line back to the screen."""
        (line,) = self.read(self.end - 1, self.end)
        self.truncate(self.end - 1)
        return line

    def truncate(self, end: int) -> None:
        """Forget the lines from number `end` on."""
        if end >= self.end:
            return
        whole = [chunk for chunk in self.chunks if chunk.end <= end]
        kept = self.read(whole[-1].end if whole else 0, end)
        self.chunks, self._oldest = whole, end - len(kept)
        self._set_unsealed(kept)

    def clear(self) -> None:
        self.load([], self.end)

    def load(self, chunks: Iterable[Chunk], end: int) -> None:
        """Start over from sealed chunks, the last of which ends at line number `end`."""
        self.chunks, self._oldest, self.unfinished = list(chunks), end, ""
        self._decoded.clear()
        self._set_unsealed([])
