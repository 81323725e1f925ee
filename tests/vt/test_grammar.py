"""Every sequence is swallowed whole, and every count and string has a bound."""

import pytest

from herdpy.vt.tokenizer import MAX_STRING_LENGTH
from tests.vt.screens import after, cursor, shown, spelt, styles


@pytest.mark.parametrize(
    "sequence",
    [
        *["␛[?4m", "␛[?1001r", "␛[?6n", "␛[?996n", "␛[1;2A", "␛[<u", "␛[=1;1u", "␛[>4;2m", "␛[1:2H", "␛[1$$z", "␛[1?h"],
        *["␛P+q544e␛\\", "␛_Gi=31,a=q;AAAA␛\\", "␛^private␛\\", "␛Xa\astring␛\\", "␛]1337;a=b\a", "␛%G", "␛ F"],
        *["␛[12\x18", "␛]0;cut\x1a", "␛Pcut␛[m", "␛[1␛[m", "\0\x7f\x9b"],
    ],
)
def test_only_the_text_after_a_sequence_shows(sequence):
    data = spelt(sequence + "ok")
    for cut in range(len(data)):
        terminal = after("")
        terminal.feed(data[:cut])
        terminal.feed(data[cut:])
        assert (shown(terminal), styles(terminal)) == ("ok||", [""] * 5)


def test_a_control_character_acts_from_inside_a_sequence():
    assert shown(after("ab␛[\r3Cx")) == "ab x||"


def test_bytes_that_are_not_utf8_show_as_replacements():
    terminal = after("")
    terminal.feed(b"a\xff\xe4\xb8b")
    assert shown(terminal) == "a\ufffd\ufffdb||"


@pytest.mark.parametrize(("start", "end"), [("␛]2;", "\a"), ("␛P", "␛\\"), ("␛[", "H")])
def test_an_endless_sequence_is_not_kept(start, end):
    terminal = after(start)
    for _ in range(5):
        terminal.feed(b"1" * (1 << 20))
        assert len(terminal.tokenizer.unread) <= MAX_STRING_LENGTH
    terminal.feed(spelt(end + "ok"))
    assert (shown(terminal), terminal.screen.title) == ("ok||", "")


def test_marks_repeats_and_stacks_are_bounded():
    terminal = after("a" + "\u0301" * 10_000)
    assert len(shown(terminal)) < 40 and cursor(terminal) == (1, 0)
    assert after("a␛[999999999b").history.end == 0
    terminal = after("␛[>1u␛[22t" * 1000)
    assert max(len(terminal.screen.own.keyboard_flags), len(terminal.commands.titles)) <= 16
