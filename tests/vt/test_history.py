"""Scrollback, its budget, and reflow."""

import pytest

from herdpy.vt import flood
from herdpy.vt.history import MAX_LINE_LENGTH, SEAL_BYTES, Limits
from tests.vt.screens import after, cursor, scrollback, shown, spelt, styles


def numbered(count):
    return "".join(f"{number}\r\n" for number in range(count))


def test_lines_that_leave_a_region_at_the_top_enter_history():
    assert scrollback(after("␛[1;10r␛[10;1H" + numbered(300), lines=12))[9:] == [str(n) for n in range(291)]
    assert scrollback(after("␛[2;10r␛[10;1H" + numbered(300), lines=12)) == []


def test_clear_erases_everything():
    terminal = after(numbered(9) + "␛[H␛[2J␛[3J")
    assert (shown(terminal), scrollback(terminal)) == ("||", [])


def test_erasing_history_can_be_held_to_what_a_program_printed():
    terminal = after(numbered(4))
    start = terminal.screen.cursor_line()
    terminal.screen.erasable_from = lambda: start
    terminal.feed(spelt("agent\r\n" * 9 + "␛[2J␛[3J"))
    assert scrollback(terminal) == ["0", "1", "2", "3"]


@pytest.mark.parametrize("piece", [b"x" * 2000 + b"\r\n", b"x" * 2002], ids=["long lines", "one line"])
def test_endless_output_levels_off(piece):
    terminal = after("", 200, 5, limits=Limits(size=300_000))
    history = terminal.history
    for _ in range(30):
        terminal.feed(piece * 30)
        assert sum(chunk.size for chunk in history.chunks) <= 300_000
        assert history.unsealed().size < 2 * SEAL_BYTES and len(history.unfinished) < MAX_LINE_LENGTH
    assert history.start > 0


def test_only_the_newest_lines_are_kept():
    assert scrollback(after(numbered(100), limits=Limits(lines=3))) == ["95", "96", "97"]


def test_floods_skip_the_grid_also_after_a_resize():
    terminal = after("", columns=80)
    for columns in (20, 100):
        terminal.resize(columns, 3)
        terminal.feed(spelt(numbered(5)))
        assert flood.is_ready(terminal.screen)


def test_narrow_then_wide_gives_the_line_back():
    terminal = after("0123456789abcdef", columns=20)
    terminal.resize(8, 3)
    assert shown(terminal) == "01234567|89abcdef|"
    terminal.resize(20, 3)
    assert (shown(terminal), cursor(terminal)) == ("0123456789abcdef||", (16, 0))


def test_the_cursor_stays_on_its_character_and_colours_on_theirs():
    terminal = after("ab中␛[31md␛[mef␛[3D", columns=9)
    terminal.resize(3, 3)
    assert (shown(terminal), cursor(terminal), styles(terminal, 1)) == ("ab|中d|ef", (2, 1), ["", "", "31"])


def test_rows_go_to_history_and_come_back():
    terminal = after("abcdefg\r\nh\r\n$")
    terminal.resize(5, 1)
    assert (shown(terminal), scrollback(terminal)) == ("$", ["abcdefg", "h"])
    terminal.resize(9, 4)
    assert (shown(terminal), cursor(terminal), scrollback(terminal)) == ("abcdefg|h|$|", (1, 2), [])


def test_the_primary_screen_reflows_under_the_alternate_one():
    terminal = after("abcdefg␛[?1049h␛[Hvim")
    terminal.resize(9, 3)
    terminal.feed(spelt("␛[?1049l!"))
    assert shown(terminal) == "abcdefg!||"
