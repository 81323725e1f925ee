"""Regular expressions from users. Neither compiling nor matching one may stall the panes."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import regex

from herdpy.errors import HerdpyError
from herdpy.protocol.commands.pane_wait import OutputMatch

Result = TypeVar("Result")

MATCH_TIMEOUT_S = 2.0
MAX_PATTERN_LENGTH = 10_000
MAX_UNROLLED_SIZE = 50_000
_PIECES = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]|\{(\d+)(?:,\d*)?\}|\S", re.DOTALL)

#: Threads of their own, so that slow patterns cannot take those that saving needs.
_threads = ThreadPoolExecutor(4, "patterns")


def in_thread(work: Callable[..., Result], *arguments: object) -> Awaitable[Result]:
    return asyncio.get_running_loop().run_in_executor(_threads, work, *arguments)


def _unrolled_size(source: str) -> int:
    """`regex` copies what a repeat must match, and holds the interpreter meanwhile: `a{9999999}` takes gigabytes."""
    groups, last = [0], 0
    for piece in _PIECES.finditer(source):
        if piece[0] == "(":
            groups.append(0)
            last = 0
            continue
        if piece[0] == ")" and len(groups) > 1:
            last = groups.pop()
        elif piece[1]:
            last *= int(piece[1][:9])
        elif piece[0] != "+":
            last = 1
        groups[-1] += last
    return sum(groups)


def compile_pattern(match: OutputMatch, flags: int = 0) -> "regex.Pattern[str]":
    if len(match["value"]) > MAX_PATTERN_LENGTH:
        raise HerdpyError("invalid_regex", f"a pattern may have at most {MAX_PATTERN_LENGTH} characters")
    source = match["value"] if match["type"] == "regex" else regex.escape(match["value"])
    if _unrolled_size(source) > MAX_UNROLLED_SIZE:
        raise HerdpyError("invalid_regex", f"the regular expression repeats more than {MAX_UNROLLED_SIZE} characters")
    try:
        return regex.compile(source, regex.MULTILINE | flags)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise HerdpyError("invalid_regex", f"the regular expression is wrong: {error}") from None


def search(pattern: "regex.Pattern[str]", text: str, start: int = 0) -> "regex.Match[str] | None":
    try:
        return pattern.search(text, start, concurrent=True, timeout=MATCH_TIMEOUT_S)
    except TimeoutError:
        raise HerdpyError("invalid_regex", f"the regular expression took over {MATCH_TIMEOUT_S:g} s") from None
    except MemoryError:
        raise HerdpyError("invalid_regex", "the regular expression recurses or backtracks without end") from None
