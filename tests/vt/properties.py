"""What holds for any bytes at all. Hypothesis checks it in CI, and the fuzzers in `tests/fuzz` at length."""

import json
from itertools import pairwise

from herdpy.vt.dump import dump, load
from herdpy.vt.graphemes import MAX_GRAPHEME_LENGTH, text_of
from herdpy.vt.history import Limits
from herdpy.vt.input_decoder import InputDecoder, Paste
from herdpy.vt.key_encoder import Keyboard, encode_key
from herdpy.vt.keys import Key
from herdpy.vt.line import Line, inert, plain, to_cells, wrap
from herdpy.vt.terminal import Terminal

TEXT = ["a", "bc", " ", "0123456789", "é", "e\u0301", "中", "文字", "─", "🚀", "⚠\ufe0f", "👩\u200d💻", "🇸🇪", "👍🏽"]
LOOSE_MARKS = ["\u0301", "\u200d", "\ufe0f", "🇸", "🏽", "⚠", "\u093e", "\u200b", "\u0301" * 20]
STYLES = [f"\x1b[{style}m" for style in ("", "0", "1", "4:3", "7", "31", "44", "49", "38;5;200", "48;2;1;2;3")]
WITHIN_A_LINE = ["\t", "\b", "\r", "\x1b[K"]
_CSI = """A B 2C 3D E F 4G H 2;3H 99;99H I Z J 1J 2J 3J 1K 2K L M 2P 2@ 2X S T 3b 2d 2e g 3g s u 2;3r 1;2r r !p '} '~
    4h 4l 20h 20l ?6h ?6l ?7h ?7l ?45h ?1045h ?25l ?47h ?47l ?1047l ?1049h ?1049l ?2026h ?2026l ?7s ?7r ?5h ?40h ?3h
    ?1002h ?1006h ?2048h >1u <u =3;2u ?u >4;2m c 6n ?7$p 18t 22t 23t"""
SEQUENCES = [
    *(f"\x1b[{rest}" for rest in (*_CSI.split(), " @", " A", "4 q")),
    *(f"\x1b{rest}" for rest in ("7", "8", "6", "9", "D", "E", "H", "M", "N", "c", "l", "m", "#8", "(0", "(B", ")0")),
    *(f"\x1b]{body}\a" for body in ("2;title", "8;;http://a", "8;;", "4;1;#123", "11;?", "9;hi", "52;c;aGk=")),
    *("\x1bP$qm\x1b\\", "\x1bP+q544e\x1b\\", "\x1b_G\x1b\\", "\n", "\r\n", "\r\n" * 6, "\x0e", "\x0f", "\a"),
    *("\x1b[2K\x1b[1A" * count for count in (1, 3)),
]
FRAGMENTS = ["\x1b", "\x1b[", "\x1b]", "\x1bP", "\x1b\\", "\x18", ";", ":", "?", "9", "m", "\x9b", "\0"]
OUTPUT = [word.encode() for word in TEXT + LOOSE_MARKS + STYLES + WITHIN_A_LINE + SEQUENCES + FRAGMENTS]

_INPUT = "\x1b \x1b[ \x1bO \x1b]11; \x1bP>| \x1b\\ \a \x1b[200~ \x1b[201~ \x1b[<"
_INPUT += " \x1b[M ; : u ~ $ A M m 1 5 13 27 97 57414 中 \r"
INPUT = [word.encode() for word in _INPUT.split(" ")]
KEYBOARDS = [
    *(Keyboard(flags) for flags in (0, 1, 2, 7, 31)),
    *(Keyboard(0, level, True, True, True, True) for level in (1, 2)),
]


def pieces(data, cuts):
    edges = sorted({0, len(data), *(cut % (len(data) + 1) for cut in cuts)})
    return [data[start:end] for start, end in pairwise(edges)]


def _looks(line):
    """The same cells can be spelt with different markup."""
    line = Line(*line)
    return to_cells(line.text), *line[1:]


def _looks_unwrapped(text):
    return [_looks(row) for row in wrap(text, 1 << 20)]


def state(terminal):
    state, history = dump(terminal), terminal.history
    for name in ("rows", "primary_rows", "alternate_rows"):
        state[name] = state[name] and [_looks(line) for line in state[name]]
    state["unfinished"] = _looks_unwrapped(state["unfinished"])
    state["history"] = [_looks_unwrapped(line) for line in history.read(0, history.end)]
    return state


def check_sound(terminal):
    screen = terminal.screen
    assert 0 <= screen.column < screen.columns and 0 <= screen.cursor.y < screen.lines == len(screen.rows)
    for row in screen.rows:
        assert len(to_cells(row.text)[0]) == row.width <= screen.columns, row.line()
        assert all(len(cell) <= MAX_GRAPHEME_LENGTH + 1 for cell in to_cells(row.text)[0])
        assert plain(row.text) == text_of(to_cells(row.text)[0]), row.line()
        assert plain(inert(row.text)) == plain(row.text), row.line()


def _assert_same(one, other):
    differences = {name: (value, other[name]) for name, value in one.items() if value != other[name]}
    assert not differences, differences


def check_any_cut_and_the_shortcut(size, data, cuts):
    """The plain path with the input whole is the reference for the fast path with the input cut."""
    whole, fast, cut = (Terminal(*size) for _ in range(3))
    whole.emulate(data)
    fast.feed(data)
    for piece in pieces(data, cuts):
        cut.feed(piece)
    check_sound(whole)
    expected, replies = state(whole), whole.take_replies()
    for terminal in (fast, cut):
        _assert_same(expected, state(terminal))
        assert terminal.take_replies() == replies


def check_writes_that_wait(size, data):
    """Looking after every byte carries out each write at once, and takes no sequences together."""
    waiting, watched = Terminal(*size), Terminal(*size)
    waiting.emulate(data)
    for index in range(len(data)):
        watched.emulate(data[index : index + 1])
        check_sound(watched)
    _assert_same(state(watched), state(waiting))


def check_dump_and_reload(size, before, after):
    original, copy = Terminal(*size), Terminal(2, 1)
    original.feed(before)
    copy.history.load([*original.history.chunks, original.history.unsealed()], original.history.end)
    load(copy, json.loads(json.dumps(dump(original))))
    for terminal in (original, copy):
        terminal.feed(after)
    _assert_same(state(original), state(copy))


def _all_text(terminal):
    lines = terminal.history.read(0, terminal.history.end) + terminal.screen.primary_lines()
    return plain("".join(lines)).replace(" ", "")


def check_resizing_loses_no_text(size, data, other_size):
    terminal = Terminal(*size, Limits(lines=1 << 30))
    terminal.feed(data)
    text = _all_text(terminal)
    for each in (other_size, size):
        terminal.resize(*each)
        check_sound(terminal)
        assert _all_text(terminal) == text


def decoded(*pieces):
    """The events, with the pieces of a text or a paste joined."""
    decoder, joined = InputDecoder(), []
    for event in [event for piece in pieces for event in decoder.feed(piece)] + decoder.flush():
        if isinstance(event, str) and joined and isinstance(joined[-1], str):
            joined[-1] += event
        elif isinstance(event, Paste) and not event.first:
            joined[-1] = Paste(joined[-1].text + event.text, True, event.last)
        else:
            joined.append(event)
    assert decoder.wait is None
    return joined


def check_input(data, cuts):
    events = decoded(data)
    assert decoded(*pieces(data, cuts)) == events
    for key in (event for event in events if isinstance(event, Key)):
        assert key.name
        for keyboard in KEYBOARDS:
            encode_key(key, keyboard).encode(errors="surrogateescape")
