"""vi's motions through text. Each gives the points that repeating it would reach, nearest first."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from herdpy.server.copying.page import Page, Point, beyond

Motion = Callable[[Page, Point], Iterator[Point]]

#: A bracket's partner is looked for no further away than this.
BRACKET_LINES = 2000

WORD = re.compile(r"\w+|[^\w\s]+")
BIG_WORD = re.compile(r"\S+")
#: What a double click takes: paths, addresses and options are one word.
CLICKED_WORD = re.compile(r"""[^\s"'`()\[\]{}<>|,;│]*[^\s"'`()\[\]{}<>|,;│.:]|[.:]+|\S""")
_BRACKETS = "()[]{}"
_BRACKET = re.compile(f"[{re.escape(_BRACKETS)}]")


def _lines_from(page: Page, line: int, backward: bool) -> range:
    return range(line, page.start - 1, -1) if backward else range(line, page.last + 1)


def last_of(page: Page, line: int) -> Point:
    return Point(line, max(0, len(page.spelling(line).letters) - 1))


def _characters(page: Page, point: Point, backward: bool) -> Iterator[Point]:
    columns = range(point.at - 1, -1, -1) if backward else range(point.at + 1, point.at + page.columns)
    return (Point(point.line, at) for at in columns)


def _matches(
    page: Page, point: Point, pattern: re.Pattern[str], backward: bool = False, ends: bool = False
) -> Iterator[Point]:
    for line in _lines_from(page, point.line, backward):
        found = pattern.finditer(page.spelling(line).letters)
        yield from beyond(point, [Point(line, each.end() - 1 if ends else each.start()) for each in found], backward)


def _paragraphs(page: Page, point: Point, backward: bool) -> Iterator[Point]:
    in_text = False
    for line in _lines_from(page, point.line, backward):
        was_in_text, in_text = in_text, bool(page.text(line))
        if was_in_text and not in_text:
            yield Point(line)
    yield Point(page.start) if backward else last_of(page, page.last)


def _first_letter(page: Page, point: Point) -> Iterator[Point]:
    letters = page.spelling(point.line).letters
    yield Point(point.line, len(letters) - len(letters.lstrip(" ")))


def _partner(page: Page, point: Point) -> Iterator[Point]:
    """The bracket that goes with the next one on the line."""
    if not (found := _BRACKET.search(page.spelling(point.line).letters, point.at)):
        return
    kind = _BRACKETS.index(found[0])
    depths, depth = {found[0]: 1, _BRACKETS[kind ^ 1]: -1}, 1
    for stop in _matches(page, Point(point.line, found.start()), _BRACKET, backward=bool(kind & 1)):
        depth += depths.get(page.spelling(stop.line).letters[stop.at], 0)
        if depth == 0:
            yield stop
        if depth == 0 or abs(stop.line - point.line) > BRACKET_LINES:
            return


def to_character(page: Page, point: Point, key: str, character: str) -> Iterator[Point]:
    """What f, F, t and T do."""
    short = {"t": -1, "T": 1}.get(key, 0)
    letters = page.spelling(point.line).letters
    stops = [Point(point.line, at + short) for at, letter in enumerate(letters) if letter == character]
    yield from beyond(point, stops, backward=key.isupper())


def word_around(page: Page, point: Point, pattern: re.Pattern[str]) -> tuple[Point, Point]:
    """Its first and its last grapheme."""
    for found in pattern.finditer(page.spelling(point.line).letters):
        if found.start() <= point.at < found.end():
            return Point(point.line, found.start()), Point(point.line, found.end() - 1)
    return point, point


MOTIONS: dict[str, Motion] = {
    "h": partial(_characters, backward=True),
    "l": partial(_characters, backward=False),
    "w": partial(_matches, pattern=WORD),
    "W": partial(_matches, pattern=BIG_WORD),
    "b": partial(_matches, pattern=WORD, backward=True),
    "B": partial(_matches, pattern=BIG_WORD, backward=True),
    "e": partial(_matches, pattern=WORD, ends=True),
    "E": partial(_matches, pattern=BIG_WORD, ends=True),
    "0": lambda page, point: iter([Point(point.line)]),
    "^": _first_letter,
    "$": lambda page, point: iter([last_of(page, point.line)]),
    "{": partial(_paragraphs, backward=True),
    "}": partial(_paragraphs, backward=False),
    "%": _partner,
}
