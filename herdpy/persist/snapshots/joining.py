"""The history of a pane that a snapshot brings back: what the snapshot has, then what the pane printed since."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from herdpy.persist.history_files import SavedHistory
from herdpy.vt import flood
from herdpy.vt.chunk import Chunk
from herdpy.vt.history import lines_block
from herdpy.vt.line import plain


def _texts(chunks: list[Chunk], start: int) -> Iterator[str]:
    for chunk in chunks:
        if chunk.end > start:
            yield from (plain(line).rstrip() for line in flood.decode(chunk)[max(0, start - chunk.first) :])


def _between(chunks: list[Chunk], start: int, end: int) -> Iterator[Chunk]:
    for chunk in chunks:
        first, last = max(start, chunk.first), min(end, chunk.end)
        if 0 < last - first < chunk.count:
            data = lines_block(flood.decode(chunk)[first - chunk.first : last - chunk.first])
            yield Chunk(first, last - first, len(data), ("raw", data))
        elif last > first:
            yield chunk


def _seam(held: list[Chunk], later: list[Chunk]) -> tuple[int, int]:
    """The line number at which `held` stops, and that from which `later` goes on.

    Lines keep their numbers, but a number that was on the screen may since have been given to another line.
    """
    end, start = held[-1].end, later[0].first
    if start < held[0].first:  # The pane has been rewound to an earlier snapshot meanwhile.
        return end, start
    shared = {(chunk.name, chunk.first) for chunk in held}
    compared = max([start, *(chunk.end for chunk in later if (chunk.name, chunk.first) in shared)])
    for number, (old, new) in enumerate(zip_longest(_texts(held, compared), _texts(later, compared)), compared):
        if old != new:
            was_unfinished = number == end - 1 and new is not None and new.startswith(old)
            return number if was_unfinished else end, number
    return end, max(compared, end)


def joined(held: SavedHistory | None, later: SavedHistory | None) -> SavedHistory | None:
    """Every line of both. Those that they have in common appear once."""
    if not (held and held.line_count and later and later.line_count):
        return held if held and held.line_count else later
    stop, resume = _seam(held.chunks, later.chunks)
    chunks = list(_between(held.chunks, 0, stop))
    for chunk in _between(later.chunks, resume, later.chunks[-1].end):
        first = chunks[-1].end if chunks else stop
        # A chunk's file is named for its first line, so one that is renumbered outlives its file.
        chunks.append(
            chunk if chunk.first == first else replace(chunk, first=first, content=("packed", chunk.packed()))
        )
    return SavedHistory(chunks, later.saved_at)
