"""Text, motion and editing on a screen of 5 columns and 3 rows."""

import pytest

from herdpy.vt.graphemes import SPACER
from herdpy.vt.line import to_cells
from tests.vt.screens import after, cursor, scrollback, shown, spelt, styles

FULL = "abcde\r\nfghij\r\nklmno"
MIDDLE = FULL + "␛[2;3H"
TALL = "1\r\n2\r\n3\r\n4\r\n5␛[2;4r"


@pytest.mark.parametrize(
    ("output", "screen"),
    [
        ("abcdefg", "abcde|fg|"),
        ("abcde\r\nf", "abcde|f|"),
        ("abcde␛[mf", "abcde|f|"),
        ("abcde\bX", "abcXe||"),
        ("abcde␛[BX", "abcde|    X|"),
        ("abcde\nX", "abcde|    X|"),
        ("abcde\tX", "abcde|X|"),
        ("␛[?7labcdefg", "abcdg||"),
        ("abcdef␛[?45h\b\bX", "abcdX|f|"),
        ("abcde␛[?45h\bX", "abcdX||"),
        ("ab\r\n␛[?45h\bX", "ab|X|"),
        ("ab\r\n␛[?1045h\bX", "ab  X||"),
        ("␛[?1045h\bX", "||    X"),
        ("a\nb␛[20h\nc", "a| b|c"),
        ("ab␛Ec", "ab|c|"),
        ("abcd\r␛[4hXY", "XYabc||"),
        ("a␛[4b", "aaaaa||"),
        ("a\xadb", "a\xadb||"),
        ("a␛[b␛[3b", "aa||"),
        ("m␛[b␛[C␛[bx␛[m␛[b", "mm x||"),
        ("中␛[2b", "中中|中|"),
        ("␛(0lqk␛(Bq", "┌─┐q||"),
        ("␛)0q\x0eq\x0fq", "q─q||"),
        ("␛*0␛Nqq␛(A#", "─q£||"),
        ("␛#8", "EEEEE|EEEEE|EEEEE"),
        ("a␛[sbb␛[uX", "aXb||"),
        ("␛(0␛7␛(B\n␛8q", "─||"),
        ("abcde␛7␛[3H!␛8f", "abcde|f|!"),
        ("abcde␛7␛[2J␛8f", "    f||"),
        ("abcde␛[Zf", "abcde|f|"),
        ("abcde␛[Z␛[Cf", "afcde||"),
        ("␛[?7labcde␛[Zf", "fbcde||"),
        ("abcde␛[1Kf", "    f||"),
        ("abcde␛[Kf", "abcdf||"),
        ("abcde␛['~f", "abcd|f|"),
        ("abcde␛[?1049hf", "    f||"),
        ("␛[?47ha␛[?1049l␛[?47h", "a||"),
        ("␛[?47ha␛[?1047l␛[?47h", "||"),
        ("\n␛8X", "X||"),
    ],
)
def test_writing(output, screen):
    assert shown(after(output)) == screen


@pytest.mark.parametrize(
    ("motion", "place"),
    [
        *[("␛[A", (2, 0)), ("␛[9B", (2, 2)), ("␛[0C", (3, 1)), ("␛[9D", (0, 1)), ("␛[E", (0, 2)), ("␛[F", (0, 0))],
        *[("␛[4G", (3, 1)), ("␛[2`", (1, 1)), ("␛[a", (3, 1)), ("␛[3d", (2, 2)), ("␛[e", (2, 2)), ("␛[H", (0, 0))],
        *[("␛[;2f", (1, 0)), ("␛[99999999999;9H", (4, 2)), ("␛6", (1, 1)), ("␛9", (3, 1)), ("␛M", (2, 0))],
    ],
)
def test_motion(motion, place):
    assert cursor(after(MIDDLE + motion)) == place


@pytest.mark.parametrize(
    ("edit", "screen"),
    [
        ("␛[K", "abcde|fg|klmno"),
        ("␛[1K", "abcde|   ij|klmno"),
        ("␛[2K", "abcde||klmno"),
        ("␛[J", "abcde|fg|"),
        ("␛[?J", "abcde|fg|"),
        ("␛[1J", "|   ij|klmno"),
        ("␛[2JX", "|  X|"),
        ("␛[2X", "abcde|fg  j|klmno"),
        ("␛[@", "abcde|fg hi|klmno"),
        ("␛[2P", "abcde|fgj|klmno"),
        ("␛[LX", "abcde|X|fghij"),
        ("␛[MX", "abcde|Xlmno|"),
        ("␛[S", "fghij|klmno|"),
        ("␛[2T", "||abcde"),
        ("␛[2 @", "cde|hij|mno"),
        ("␛[ A", " abcd| fghi| klmn"),
        ("␛['}", "ab cd|fg hi|kl mn"),
        ("␛['~", "abde|fgij|klno"),
        ("\r␛6", " abcd| fghi| klmn"),
        ("␛[5G␛9", "bcde|ghij|lmno"),
    ],
)
def test_editing(edit, screen):
    assert shown(after(MIDDLE + edit)) == screen


@pytest.mark.parametrize(
    ("output", "screen"),
    [
        ("␛[4H\nX", "1|3|4|X|5"),
        ("␛[2H␛MX", "1|X|2|3|5"),
        ("␛[5H\n\nX", "1|2|3|4|X"),
        ("␛[3H␛[9AX␛[9BY", "1|X|3|4Y|5"),
        ("␛[5H␛[LX", "1|2|3|4|X"),
        ("␛[3H␛[9M", "1|2|||5"),
        ("␛[?6hX␛[9;1HY", "1|X|3|Y|5"),
        ("␛[?6h␛[!p␛[5H\nX", "2|3|4|5|X"),
        ("␛[3;3r␛[4H\n", "1|3|4||5"),
        ("␛[r␛[3H␛l␛[5H\n␛m\n", "2|4|5||"),
    ],
)
def test_scroll_regions(output, screen):
    assert shown(after(TALL + output, lines=5)) == screen


@pytest.mark.parametrize(
    ("output", "x"),
    [
        *[("\t", 8), ("␛[2I", 16), ("␛[9I", 19), ("␛[20G␛[2Z", 8), ("␛[9G␛[g\r\t", 16), ("␛[3g\t", 19)],
        *[("abc␛H\r\t", 3), ("␛[3g␛c\t", 8)],
    ],
)
def test_tab_stops(output, x):
    assert cursor(after(output, columns=20)) == (x, 0)


@pytest.mark.parametrize(
    ("erase", "blue"),
    [
        *[("␛[K", "..xxx"), ("␛[1K", "xxx.."), ("␛[X", "..x.."), ("␛[@", "..x.."), ("␛[P", "....x")],
        *[("␛[L", "xxxxx"), ("␛[2J", "xxxxx"), ("␛[2S", "xxxxx")],
    ],
)
def test_what_is_erased_takes_the_background_alone(erase, blue):
    assert styles(after(MIDDLE + "␛[4;7;31;44m" + erase), y=1) == ["44" * (cell == "x") for cell in blue]


@pytest.mark.parametrize(
    ("output", "screen", "x"),
    [
        ("⚠\ufe0f ok", "⚠\ufe0f ok||", 4),
        ("中\rx", "x||", 1),
        ("中\bx", " x||", 2),
        ("中文\r␛[P", " 文||", 0),
        ("a中文\r␛[@", " a中||", 0),
        ("abcd中", "abcd|中|", 2),
        ("abcd⚠\ufe0f", "abcd|⚠\ufe0f|", 2),
        ("abcde\u0301f", "abcde\u0301|f|", 1),
        ("e␛[1m\u0301", "e\u0301||", 1),
        ("🇸🇪🇩🇪", "🇸🇪🇩🇪||", 4),
        ("👩\u200d👩\u200d👧x", "👩\u200d👩\u200d👧x||", 3),
        ("👍🏽x", "👍🏽x||", 3),
        ("👍␛[1m🏽x", "👍🏽x||", 3),
        ("a\u200d│", "a\u200d│||", 2),
        ("中\b␛[b\u0301", "中||", 1),
        ("a" + "\u0301" * 40, "a" + "\u0301" * 31 + "||", 1),
        ("\u1112\u1161\u11abx", "\u1112\u1161\u11abx||", 3),
    ],
)
def test_graphemes(output, screen, x):
    whole, bytewise = after(output), after("")
    for byte in spelt(output):
        bytewise.feed(bytes([byte]))
    assert [(shown(terminal), cursor(terminal)[0]) for terminal in (whole, bytewise)] == [(screen, x)] * 2


@pytest.mark.parametrize("parts", [("👍", "🏽"), ("👩\u200d", "💻"), ("🇸", "🇪")])
def test_parts_of_an_emoji_that_an_edit_makes_neighbours_keep_their_cells(parts):
    terminal = after("x".join(parts) + "!", columns=8)
    end = cursor(terminal)[0]
    terminal.feed(spelt(f"␛[{end // 2}G␛[P"))
    cells = to_cells(terminal.screen.rows[0].text)[0]
    assert ([cell for cell in cells if cell != SPACER], len(cells)) == ([*parts, "!"], end - 1)


def test_nothing_from_the_alternate_screen_enters_history():
    terminal = after("one\r\n␛[?1049h␛[Htwo\n\n\n\n␛[2J␛[?1049l")
    assert (shown(terminal), cursor(terminal), scrollback(terminal)) == ("one||", (0, 1), [])


def test_each_screen_has_its_own_saved_cursor():
    assert shown(after("a␛7␛[?47h␛[3;3H␛7␛[?47l␛8b␛[?47h␛8c")) == "||  c"
    assert shown(after("a␛7␛[?47h␛[3;3H␛7␛[?47l␛8b")) == "ab||"


def test_a_hard_reset_keeps_the_text_in_history_and_nothing_else():
    terminal = after("a␛[?1049h␛[31;44m␛[2;3r␛(0␛[?25l␛[?1003h␛[>1u␛]11;#fff\a␛cq")
    assert (shown(terminal), styles(terminal), scrollback(terminal)) == ("q||", [""] * 5, ["a"])
    assert (terminal.screen.mode, terminal.keyboard) == (after("").screen.mode, after("").keyboard)


def test_a_synchronized_update_shows_only_whole_frames():
    terminal, frame = after("old"), spelt("␛[?2026h" + "␛[Hhalf" * 13_600 + "␛[Hwhole")
    for start in range(0, len(frame), 4096):
        terminal.feed(frame[start : start + 4096])
        assert shown(terminal) == "old||"
    terminal.feed(spelt("␛[?2026l␛[?2026h␛[2Jnext"))
    assert shown(terminal) == "whole||"
