"""A pane's text at one moment. Taking it is quick, and any thread may then read it."""

from collections.abc import Iterator

from herdpy.protocol.commands.pane_io import Source
from herdpy.vt import flood
from herdpy.vt.line import plain, wrap
from herdpy.vt.style import tidy
from herdpy.vt.terminal import Terminal
from herdpy.vt.transcript import Transcript


def _without_blank_end(lines: list[str]) -> list[str]:
    while lines and not plain(lines[-1]).strip():
        lines.pop()
    return lines


class Reading:
    def __init__(self, terminal: Terminal) -> None:
        history, transcript = terminal.history, Transcript(terminal.screen)
        #: Line numbers: of the oldest line, and of the first that may still change.
        self.start, self.settled = history.start, history.end
        self._columns = terminal.screen.columns
        self._chunks = [*history.chunks, history.unsealed()]
        self._live = _without_blank_end(transcript.lines(history.end, transcript.end))
        self._visible = _without_blank_end([row.text for row in terminal.screen.picture().rows])
        self.end = self.settled + len(self._live)

    def blocks(self, first: int = 0) -> Iterator[tuple[int, list[str]]]:
        """Unwrapped lines from a number on, a chunk at a time, each with the number of its first."""
        first = max(first, self.start)
        for chunk in self._chunks:
            if chunk.end > first:
                yield max(first, chunk.first), flood.decode(chunk)[max(0, first - chunk.first) :]
        yield max(first, self.settled), self._live[max(0, first - self.settled) :]

    def lines(self, source: Source, count: int | None = None, first: int = 0) -> tuple[list[str], bool]:
        """The last so many lines, with their markup, and whether there were more."""
        if source in ("visible", "detection"):
            lines, skipped = self._visible, False
        else:
            first = first if count is None else max(first, self.end - count)
            lines, skipped = [line for _, block in self.blocks(first) for line in block], first > self.start
            if source == "recent":
                lines = [row for line in lines for row in self._rows(line)]
        if count is not None and len(lines) > count:
            return lines[len(lines) - count :], True
        return lines, skipped

    def _rows(self, line: str) -> list[str]:
        if len(line) <= self._columns and line.isascii():
            return [line]
        return [row.text for row in wrap(line, self._columns)]


def as_text(lines: list[str], ansi: bool = False) -> str:
    return "".join((tidy(line) if ansi else plain(line).rstrip(" ")) + "\n" for line in lines)
