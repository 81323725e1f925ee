import pytest

from herdpy.vt.line import inert, to_cells
from herdpy.vt.style import tidy
from tests.vt.screens import after, spelt, styles


@pytest.mark.parametrize(
    ("parameters", "style"),
    [
        *[("4:3", "4:3"), ("38:5:5", "38;5;5"), ("58;5;4", "58:5:4"), ("4;4:0", ""), ("21", "4:2"), ("1;2;22", "")],
        *[("31", "31"), ("91", "91"), ("38;5;1", "38;5;1"), ("38;2;1;2;3;1", "1;38;2;1;2;3")],
        *[("48:2::1:2:3", "48;2;1;2;3"), ("48:2:1:2:3", "48;2;1;2;3"), ("9;3;2;53", "2;3;9;53"), ("1;;3", "3")],
        *[("38;5;300;1", "1"), ("38;2;1", ""), ("777;31", "31")],
    ],
)
def test_a_style_keeps_its_kind(parameters, style):
    terminal = after(f"␛[{parameters}mx")
    assert styles(terminal)[0] == style
    assert to_cells(tidy(terminal.screen.rows[0].text)) == to_cells(terminal.screen.rows[0].text)


def test_a_link_outlasts_a_reset_and_a_wrap_and_ends_with_each_row():
    rows = after("␛]8;id=7;http://a/é\aabc␛[0mdef␛]8;;\ag").screen.rows
    link = "\x1b]8;id=7;http://a/%C3%A9\x1b\\"
    assert [to_cells(row.text + "!")[1] for row in rows[:2]] == [[link] * 5 + [""], [link, "", ""]]


def test_an_inert_line_keeps_colour_and_no_control():
    assert inert("\x1b[31ma\x1b[?1003h\a\x9b") == "\x1b[31ma[?1003h\x1b[0m"


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("hello␛[K␛[0m", "hello"),
        ("␛[31mhello␛[K␛[0m", "␛[31mhello␛[0m"),
        ("a␛[Kb␛[44m␛[K␛[0m", "ab␛[44m␛[K␛[0m"),
        ("a␛[4;44m␛[K␛[0m", "a␛[44m␛[K␛[0m"),
    ],
)
def test_an_inert_line_keeps_its_text_however_it_ends(line, kept):
    assert inert(spelt(line).decode()) == spelt(kept).decode()


def test_a_programs_own_palette_is_painted_until_it_is_reset():
    terminal = after("␛[31ma␛[38;5;1mb␛[0;101mc␛[0;32md␛]4;1;#010203;9;rgb:04/05/06\a")
    assert styles(terminal) == ["38;2;1;2;3", "38;2;1;2;3", "48;2;4;5;6", "32", ""]
    terminal.feed(b"\x1b]104\a\x1b]11;#070809\a")
    assert styles(terminal) == ["31;48;2;7;8;9", "38;5;1;48;2;7;8;9", "101", "32;48;2;7;8;9", "48;2;7;8;9"]
    terminal.feed(b"\x1b]111\a")
    assert styles(terminal) == ["31", "38;5;1", "101", "32", ""]


def test_reverse_video_is_painted():
    assert styles(after("a␛[7mb␛[?5h")) == ["7", "", "7", "7", "7"]
