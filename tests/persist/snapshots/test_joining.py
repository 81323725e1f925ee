"""A returning pane has the snapshot's lines and its later ones."""

import pytest

from herdpy.persist.history_files import SavedHistory
from herdpy.persist.snapshots.joining import joined
from herdpy.vt import flood
from herdpy.vt.history import Limits
from herdpy.vt.terminal import Terminal

CLEAR = "\x1b[H\x1b[2J\x1b[3J"


def numbered(word, count):
    return [f"{word} {number}" for number in range(count)]


def printed(lines):
    return "".join(line + "\r\n" for line in lines)


def moments(*outputs, limits=None):
    terminal = Terminal(20, 5, limits or Limits())
    for output in outputs:
        terminal.feed(output.encode())
        yield SavedHistory.of_terminal(terminal, 0)


def lines_of(history):
    assert [chunk.first for chunk in history.chunks[1:]] == [chunk.end for chunk in history.chunks[:-1]]
    return [line for chunk in history.chunks for line in flood.decode(chunk) if line]


@pytest.mark.parametrize("before", [0, 3, 20_000])
@pytest.mark.parametrize("after", [0, 3, 20_000])
@pytest.mark.parametrize("cleared", [False, True])
def test_each_line_appears_once_and_in_order(before, after, cleared):
    old, new = numbered("old", before), numbered("new", after)
    held, later = moments(printed(old) + "$ ", "make\r\n" + CLEAR * cleared + printed(new))
    expected = [*old, "$ " if cleared else "$ make", *new]
    assert lines_of(joined(held, later)) == expected
    assert lines_of(joined(held, joined(held, later))) == expected


def test_a_screen_that_was_drawn_over_is_kept_both_ways():
    assert lines_of(joined(*moments("a\r\nb\r\nc", "\x1b[2HB"))) == ["a", "b", "c", "B", "c"]


def test_lines_that_the_pane_had_let_go_return():
    old, new = numbered("old", 20_000), numbered("new", 20_000)
    held, later = moments(printed(old), printed(new), limits=Limits(lines=25_000))
    assert lines_of(joined(held, later)) == old + new


def test_lines_older_than_a_snapshot_of_a_cleared_pane_are_kept():
    earlier, held = moments(printed(numbered("old", 30)), CLEAR + "fresh")
    assert sorted(lines_of(joined(held, earlier))) == sorted([*numbered("old", 30), "fresh"])


def test_either_may_be_missing():
    (only,) = moments("text")
    assert (joined(only, None), joined(None, only), joined(None, None)) == (only, only, None)
