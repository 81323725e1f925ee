"""Waiting for text to appear in a pane. Matching runs in a thread, so no pattern can stall the panes."""

import asyncio
from typing import NamedTuple

import regex

from herdpy.errors import HerdpyError
from herdpy.protocol.commands.pane_io import OutputMatch, Source
from herdpy.server.pane import LivePane
from herdpy.server.reading import Reading, as_text
from herdpy.server.signals import Signals
from herdpy.vt.line import plain

MATCH_TIMEOUT_S = 2.0
MAX_PATTERN_LENGTH = 10_000
BETWEEN_LOOKS_S = 0.01
#: A match may span so many of the lines that were looked at before.
OVERLAP_LINES = 20


class Found(NamedTuple):
    line: str
    #: The text that it was found in.
    text: str


def compile_pattern(match: OutputMatch, flags: int = 0) -> "regex.Pattern[str]":
    if len(match["value"]) > MAX_PATTERN_LENGTH:
        raise HerdpyError("invalid_regex", f"a pattern may have at most {MAX_PATTERN_LENGTH} characters")
    try:
        source = match["value"] if match["type"] == "regex" else regex.escape(match["value"])
        return regex.compile(source, regex.MULTILINE | flags)
    except (regex.error, RecursionError, OverflowError) as error:
        raise HerdpyError("invalid_regex", f"the regular expression is wrong: {error}") from None


def search(pattern: "regex.Pattern[str]", text: str, start: int = 0) -> "regex.Match[str] | None":
    try:
        return pattern.search(text, start, concurrent=True, timeout=MATCH_TIMEOUT_S)
    except TimeoutError:
        raise HerdpyError("invalid_regex", f"the regular expression took over {MATCH_TIMEOUT_S:g} s") from None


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
    changed, gone, first = asyncio.Event(), asyncio.Event(), 0
    reading = Reading(pane.terminal)

    def output(other: LivePane) -> None:
        if other is pane:
            changed.set()

    def removed(other: LivePane) -> None:
        if other is pane:
            gone.set()
            changed.set()

    with signals.output.connected(output), signals.pane_removed.connected(removed):
        pattern = await asyncio.to_thread(compile_pattern, match)
        while not (found := await asyncio.to_thread(find, pattern, reading, source, count, first)):
            if gone.is_set() and not changed.is_set():
                raise HerdpyError("pane_closed", f"pane {pane.record.runtime_id} closed before anything matched")
            try:
                async with asyncio.timeout_at(deadline):
                    await asyncio.sleep(BETWEEN_LOOKS_S)
                    await changed.wait()
            except TimeoutError:
                return None
            changed.clear()
            settled, reading = reading.settled, Reading(pane.terminal)
            first = min(settled, reading.settled) - OVERLAP_LINES
    return found
