"""Finding text in a page, a block of lines at a time, so that the caller can pause or give up between two."""

import re
from collections.abc import Generator, Iterator

from herdpy.server.copying.page import Page, Point, beyond, graphemes_of
from herdpy.vt.line import plain

BLOCK_LINES = 500


def pattern_of(text: str) -> re.Pattern[str]:
    """The text itself, in any case unless it has a capital."""
    return re.compile(re.escape(text), re.IGNORECASE if text == text.lower() else 0)


def blocks(start: int, end: int, backward: bool = False) -> list[tuple[int, int]]:
    ranges = [(first, min(end, first + BLOCK_LINES)) for first in range(start, end, BLOCK_LINES)]
    return ranges[::-1] if backward else ranges


def matching_lines(page: Page, pattern: re.Pattern[str], start: int, end: int, backward: bool) -> Iterator[list[int]]:
    """For each block, the numbers of the lines that match."""
    for first, last in blocks(start, end, backward):
        lines = page.lines(first, last)
        if not pattern.search(plain("\n".join(lines))):
            lines = []
        found = [number for number, line in enumerate(lines, first) if pattern.search(plain(line))]
        yield found[::-1] if backward else found


def spans(page: Page, pattern: re.Pattern[str], line: int) -> list[tuple[int, int]]:
    """The matches in one line, as ranges of graphemes."""
    text, found = plain(page.lines(line, line + 1)[0]), []
    if text.isascii():
        return [match.span() for match in pattern.finditer(text)]
    done = index = 0
    for match in pattern.finditer(text):
        start = index + len(graphemes_of(text[done : match.start()]))
        done, index = match.end(), start + len(graphemes_of(match[0]))
        found.append((start, index))
    return found


def next_match(
    page: Page, pattern: re.Pattern[str], point: Point, backward: bool
) -> Generator[None, None, Point | None]:
    """The nearest match beyond a point, going round at the ends. It yields wherever it may be paused."""
    starts = [Point(point.line, start) for start, _ in spans(page, pattern, point.line)]
    if on_line := beyond(point, starts, backward):
        return on_line[0]
    above, below = (page.start, point.line), (point.line + 1, page.end)
    for start, end in (above, below) if backward else (below, above):
        for lines in matching_lines(page, pattern, start, end, backward):
            if lines:
                return Point(lines[0], spans(page, pattern, lines[0])[-backward][0])
            yield
    return starts[-backward] if starts else None
