"""Copy mode over a real terminal emulator, with no process."""

import asyncio
from base64 import b64decode
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from herdpy.model.records import Pane
from herdpy.server.clients import Client
from herdpy.server.clipboard import Clipboard
from herdpy.server.copying import painting
from herdpy.server.copying.mode import CopyMode
from herdpy.server.pane import LivePane
from herdpy.server.signals import Signals
from herdpy.vt.colours import Host
from herdpy.vt.graphemes import text_width
from herdpy.vt.history import Limits
from herdpy.vt.keys import parse_key
from herdpy.vt.line import plain
from herdpy.vt.style import spans

TEXT = "one two.three  four\n  (a [b] c)\n\nlast"
NUMBERS = "".join(f"line {number}\n" for number in range(5000))


class Copying:
    def __init__(self, text, size=(20, 5), **start):
        self.sent = []
        self.pane = LivePane(Pane(), size, Limits(lines=6000), Host(), lambda _: None)
        self.write(text)
        self.client = Client(SimpleNamespace(send=self.sent.append), size, "", Signals())
        self.clipboard = Clipboard()
        self.mode = CopyMode(self.pane, self.client, self.clipboard)
        self.client.set_mode(self.pane.id, self.mode)
        self.mode.enter(**start)

    def write(self, text):
        self.pane.feed(text.replace("\n", "\r\n").encode())

    async def press(self, names):
        for name in names.split():
            self.mode.press(parse_key(name))
        while self.mode.badge().startswith("working") and not self.mode.done:
            await asyncio.sleep(0)

    def rows(self):
        return [plain(row.text).rstrip() for row in self.mode.picture().rows]

    def marked(self, wanted):
        return [text for row in self.mode.picture().rows for style, text in spans(row.text) if style == wanted]


@pytest.mark.parametrize(
    ("text", "keys", "copied"),
    [
        (TEXT, "g g v e y", "one"),
        (TEXT, "g w v 3 e y", "two.three"),
        (TEXT, "g W v E enter", "two.three"),
        (TEXT, "g $ v 2 b y", "three  four"),
        (TEXT, "g 2 W v B y", "two.three  f"),
        (TEXT, "g v 2 f t y", "one two.t"),
        (TEXT, "g v t e ; y", "one two.thr"),
        (TEXT, "g $ v F o ; , y", "our"),
        (TEXT, "g j ^ v % y", "(a [b] c)"),
        (TEXT, "g j $ v % y", "(a [b] c)"),
        (TEXT, "g V } y", "one two.three  four\n  (a [b] c)"),
        (TEXT, "G v { { y", TEXT[:-3]),
        (TEXT, "2 G Y", "  (a [b] c)"),
        (TEXT, "g 4 l v 2 l o h h y", "e two"),
        (TEXT, "g 9 9 l h v y", "u"),
        (TEXT, "g 3 l j j j v y", "t"),
        (TEXT, "g 2 l ctrl+v j 4 l y", "e two\n(a [b"),
        (TEXT, "H v L y", TEXT),
        (TEXT, "g v j esc v y", ""),
        (TEXT, "g 5 l v i w y", "two"),
        (TEXT, "g 5 l y i W", "two.three"),
        (TEXT, "g w y y", "one two.three  four"),
        (TEXT, "g 2 y y", "one two.three  four\n  (a [b] c)"),
        (TEXT, "g w y $", "two.three  four"),
        (TEXT, "g w y w", "two"),
        (TEXT, "g 2 W y w", "four"),
        (TEXT, "g w y 3 e", "two.three"),
        (TEXT, "g w y f .", "two."),
        (TEXT, "g $ y b", "fou"),
        (TEXT, "g w y j", "one two.three  four\n  (a [b] c)"),
        (TEXT, "g y esc w v e y", "two"),
        (TEXT, "g / T W O enter v e y", "one"),
        (TEXT, "g / t h x backspace enter v e y", "three"),
        (TEXT, "? o enter n n N v e y", "o."),
        ("ab 1\ncd\nab 2\nab 3", "g * n # Y", "ab 2"),
        ("x" * 30 + " end\nnext", "g v $ y", "x" * 30 + " end"),
        ("a" * 19 + " " + "b" * 5, "g j V y", "a" * 19 + " bbbbb"),
        ("a" * 19 + "中文", "g j v l y", "中文"),
        ("中e\u0301👩‍💻z", "g l v l y", "e\u0301👩‍💻"),
        ("中文 e\u0301 字x", "/ 字 enter v l y", "字x"),
        ("abcd\n中文", "g l ctrl+v l j y", "bc\n中文"),
        ("\x1b[1;31mre\x1b[0md\x1b[44m\x1b[K\x1b[0m", "? r e d enter Y", "red"),
        ("below\n\x1b[?1049h\x1b[Hover", "g V G y", "below\nover"),
        (NUMBERS, "g V G y", NUMBERS[:-1]),
        (NUMBERS, "? e space 1 7 enter g n Y", "line 1799"),
        (NUMBERS, "g ctrl+f ctrl+f ctrl+u H Y", "line 8"),
        (NUMBERS, "g 3 ctrl+e ctrl+y M Y", "line 4"),
    ],
    ids=lambda value: value[:24],
)
async def test_what_keys_copy(text, keys, copied):
    copying = Copying(text)
    await copying.press(keys)
    assert copying.clipboard.text == copied
    alerts = [b64decode(sent["data"]["text"]).decode() for sent in copying.sent if sent["event"] == "alert"]
    assert alerts == [copied] * bool(copied)
    assert not copying.client.modes


async def test_it_holds_still_while_output_replaces_all_of_the_scrollback():
    copying = Copying(NUMBERS)
    await copying.press("g 2 j")
    copying.write("flood\n" * 50_000 + "\x1b[2J\x1b[3J")
    await copying.press("k")
    assert copying.rows() == [f"line {number}" for number in range(5)]
    await copying.press("V G y")
    assert copying.clipboard.text == NUMBERS[7:-1]


async def test_a_selection_stays_on_its_text_through_a_resize():
    copying = Copying("some words that wrap at any width\nend")
    await copying.press("g 3 w v e")
    copying.pane.resize((6, 3))
    assert copying.marked(painting.SELECTED) == ["wr", "ap"]
    await copying.press("y")
    assert copying.clipboard.text == "wrap"


async def test_matches_are_marked_as_the_search_is_typed():
    copying = Copying("Ab ab\n" + "x" * 19 + "ab")
    await copying.press("/ a")
    assert copying.mode.paste("b\r")
    assert (copying.rows()[-1], copying.mode.picture().cursor) == ("/ab", (3, 4))
    assert copying.marked(painting.MATCH) == ["Ab", "ab", "a", "b"]
    await copying.press("enter")
    assert copying.marked(painting.CURRENT_MATCH) == ["Ab"]
    await copying.press("/ [ enter")
    assert copying.sent[-1]["data"]["text"] == "Not found: ["


async def test_a_long_search_can_be_given_up():
    copying = Copying(NUMBERS)
    await copying.press("? e space 0 enter esc")
    assert (copying.mode.done, copying.mode.lines_up()) == (False, 0)


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ({"line": 70, "search": "70"}, "line 70"),
        ({"line": 70}, "line 70"),
        ({"line": 75, "search": "70"}, "line 70"),
        ({"search": "line 2"}, "line 2999"),
    ],
)
async def test_starting_on_a_hit(start, line):
    copying = Copying(NUMBERS, **start)
    await copying.press("")
    assert copying.rows()[2] == line
    assert copying.mode.picture().cursor[1] == 2


KEYS = [*"hjklwbeWBE0^${}%HMLgGvVo/?nN*#fta中3;,", "ctrl+v", "ctrl+u", "ctrl+f", "ctrl+y", "ctrl+e", "backspace"]
SIZES = st.tuples(st.integers(2, 12), st.integers(1, 5))
PIECES = st.sampled_from(["a", " ", "\n", "中", "e\u0301", "(", ")", "long-word ", "\x1b[7m", "\x1b[?1049h", "\x1b[A"])


@given(st.lists(PIECES, max_size=60), SIZES, st.lists(st.sampled_from([*KEYS, "/ a enter"]) | SIZES, max_size=30))
def test_any_keys_leave_a_picture_that_fits_with_the_cursor_in_it(pieces, size, steps):
    async def run():
        copying = Copying("".join(pieces), size)
        for step in steps:
            await copying.press(step) if isinstance(step, str) else copying.pane.resize(step)
            (rows, (x, y)), (columns, lines) = copying.mode.picture(), copying.pane.size
            assert len(rows) == lines and 0 <= x < columns and 0 <= y < lines
            assert all(text_width(plain(row.text)) == row.width <= columns for row in rows)
        await copying.press("y")

    asyncio.run(run())
