"""Waiting for text to appear in a pane."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import regex

from herdpy.errors import HerdpyError
from herdpy.protocol.commands.pane_io import Source
from herdpy.protocol.commands.pane_wait import OutputMatch
from herdpy.server.pane import LivePane
from herdpy.server.patterns import compile_pattern, in_thread, search
from herdpy.server.reading import Reading, as_text
from herdpy.server.signals import Signals
from herdpy.vt.line import plain

BETWEEN_LOOKS_S = 0.01
#: For a chunk of lines that are matched one by one.
MAX_LOOK_S = 10.0
#: A match may span so many of the lines that were looked at before.
OVERLAP_LINES = 20


class Found(NamedTuple):
    line: str
    #: The text that it was found in.
    text: str


class Readings:
    """A pane's text, anew after each change."""

    def __init__(self, pane: LivePane, signals: Signals) -> None:
        self._pane = pane
        self._signals = signals
        self._changed = asyncio.Event()
        self._gone = False

    @contextmanager
    def following(self) -> Iterator[Reading]:
        with self._signals.output.connected(self._output), self._signals.pane_removed.connected(self._removed):
            yield Reading(self._pane.terminal)

    def _output(self, pane: LivePane) -> None:
        if pane is self._pane:
            self._changed.set()

    def _removed(self, pane: LivePane) -> None:
        self._gone |= pane is self._pane
        self._output(pane)

    async def next(self) -> Reading | None:
        """None once the pane has closed, and its last text has been had."""
        if self._gone and not self._changed.is_set():
            return None
        await asyncio.sleep(BETWEEN_LOOKS_S)
        await self._changed.wait()
        self._changed.clear()
        return Reading(self._pane.terminal)


def find(
    pattern: "regex.Pattern[str]", reading: Reading, source: Source, count: int | None, first: int
) -> Found | None:
    lines, _ = reading.lines(source, count, first)
    trimmed = as_text(lines)
    # A prompt ends in a space that some wait for, while others end their pattern with "$".
    for text in (trimmed, plain("\n".join(lines))):
        if found := search(pattern, text):
            start = text.rfind("\n", 0, found.start()) + 1
            return Found(text[start:].partition("\n")[0].rstrip(" "), trimmed)
    return None


async def wait_for_match(
    pane: LivePane, signals: Signals, match: OutputMatch, source: Source, count: int | None, seconds: float | None
) -> Found | None:
    """None if the time runs out. What is there already is looked at, however short the time."""
    deadline = None if seconds is None else asyncio.get_running_loop().time() + seconds
    readings, first = Readings(pane, signals), 0
    with readings.following() as reading:
        pattern = await in_thread(compile_pattern, match)
        while not (found := await in_thread(find, pattern, reading, source, count, first)):
            try:
                async with asyncio.timeout_at(deadline):
                    newer = await readings.next()
            except TimeoutError:
                return None
            if newer is None:
                raise HerdpyError("pane_closed", f"pane {pane.record.runtime_id} closed before anything matched")
            first, reading = min(reading.settled, newer.settled) - OVERLAP_LINES, newer
    return found


#: A line's number, and its text as far as the start of the match. So a line that grows is still the same.
_Hit = tuple[int, str]


def _hits(pattern: "regex.Pattern[str]", first: int, block: list[str]) -> dict[_Hit, Found]:
    lines = [plain(line) for line in block]
    deadline, hits = time.monotonic() + MAX_LOOK_S, {}
    for index, line in enumerate(lines):
        if time.monotonic() > deadline:
            raise HerdpyError("invalid_regex", f"the regular expression took over {MAX_LOOK_S:g} s")
        trimmed = line.rstrip(" ")
        if found := search(pattern, trimmed) or (trimmed != line and search(pattern, line)):
            context = as_text(lines[max(0, index - OVERLAP_LINES) : index + 1])
            hits[first + index, line[: found.start()]] = Found(trimmed, context)
    return hits


async def _all_hits(pattern: "regex.Pattern[str]", reading: Reading, first: int) -> AsyncIterator[dict[_Hit, Found]]:
    blocks = reading.blocks(first)
    while block := await in_thread(next, blocks, None):
        yield await in_thread(_hits, pattern, *block)


async def matching_lines(
    pane: LivePane, signals: Signals, match: OutputMatch, source: Source, count: int | None
) -> AsyncIterator[Found]:
    """The last line that matches already, then each later one, until the pane closes."""
    readings = Readings(pane, signals)
    with readings.following() as reading:
        pattern = await in_thread(compile_pattern, match)
        first = reading.settled if source in ("visible", "detection") else 0
        first = first if count is None else max(first, reading.end - count)
        latest: list[Found] = []
        async for seen in _all_hits(pattern, reading, min(first, reading.settled)):
            latest = [found for (number, _), found in seen.items() if number >= first][-1:] or latest
        for found in latest:
            yield found
        while newer := await readings.next():
            before = seen  # Those of the last block, whose lines may still change.
            async for seen in _all_hits(pattern, newer, min(reading.settled, newer.settled)):
                for found in (found for hit, found in seen.items() if hit not in before):
                    yield found
                    await asyncio.sleep(0)
            reading = newer
