"""From the host terminal's bytes to the pane's."""

import pytest

from herdpy.errors import HerdpyError
from herdpy.vt.input_decoder import ESCAPE_WAIT_S, Focus, InputDecoder, Paste, Reply
from herdpy.vt.key_encoder import encode_key, encode_text
from herdpy.vt.keys import Key, parse_key
from herdpy.vt.mouse import LEFT, Mouse, encode_mouse
from tests.vt.properties import decoded
from tests.vt.screens import after, spelt


def passed_on(sent, asked=""):
    """What a pane that asked for these modes gets."""
    terminal = after(asked)
    encoders = {
        str: lambda text: encode_text(text, terminal.keyboard),
        Key: lambda key: encode_key(key, terminal.keyboard),
        Mouse: lambda event: encode_mouse(event, terminal.screen.mode, (8, 16)).decode("latin-1"),
    }
    return "".join(encoders[type(event)](event) for event in decoded(spelt(sent))).replace("\x1b", "␛")


def test_a_legacy_pane_gets_every_legacy_key_unchanged():
    characters = [chr(code) for code in range(128)] + ["é", "É", "İ", "中"]
    special = ["␛[A", "␛[1;5D", "␛[H", "␛[3~", "␛[6;3~", "␛OP", "␛[1;2R", "␛[24~", "␛[Z"]
    keys = [key.replace("\x1b", "␛") for key in (*characters, *("␛" + each for each in characters), *special)]
    assert [passed_on(key) for key in keys] == keys


@pytest.mark.parametrize("sent", ["␛[13;2u", "␛[27;2;13~"])
@pytest.mark.parametrize(("asked", "got"), [("␛[>1u", "␛[13;2u"), ("␛[>4;2m", "␛[27;2;13~"), ("", "\r")])
def test_shift_enter(sent, asked, got):
    assert passed_on(sent, asked) == got


@pytest.mark.parametrize(
    ("asked", "sent", "got"),
    [
        ("", "␛[99;5u␛[27;5;99~␛[99;133u␛[1089::99;5u", "\x03" * 4),
        ("", "␛[27u␛[98;3u␛[98:66;4u␛[49:33;4u␛[27;2;65~", "␛␛b␛B␛!A"),
        ("", "␛[9;2u␛[127;5u␛[32;5u␛[57414u␛[57400;129u", "␛[Z\b\0\r1"),
        ("", "␛[27;6;123~␛[27;6;124~␛[93:125;6u", "␛\x1c\x1d"),
        ("", "␛[27;2;8~␛[27;3;8~␛[27;5;8~", "\x7f␛\x7f\b"),
        ("", "␛[97;1:3u␛[57441;2u␛[97;9u", ""),
        ("", "␛[1~␛[11~␛[[A␛␛[A␛[a␛Od␛[3^␛[7$x", "␛[H␛OP␛OP␛[1;3A␛[1;2A␛[1;5D␛[3;5~␛[1;2Hx"),
        ("␛[?1h", "␛[A␛[1;2A␛[F", "␛OA␛[1;2A␛OF"),
        ("␛=", "␛[57414u␛[57400;129u", "␛OM1"),
        ("␛[20h␛[?67h", "\r\x7f", "\r\n\b"),
        ("␛[>4;1m", "\x01␛[13;5u␛[49;5u␛b", "\x01␛[27;5;13~␛[27;5;49~␛b"),
        ("␛[>4;2m", "\x01␛bA␛[Z", "␛[27;5;97~␛[27;3;98~A␛[Z"),
        ("␛[>1u", "a\r\t\x7f\x03␛b␛OR␛OP␛", "a\r\t\x7f␛[99;5u␛[98;3u␛[13~␛[P␛[27u"),
        ("␛[>1u", "␛␛", "␛[27u␛[27u"),
        ("␛[>1u", "␛[97:65;6u␛[97;5:2u␛[97;5:3u␛[57414u␛[57376u", "␛[97;6u␛[97;5u␛[57414u␛[57376u"),
        ("␛[>3u", "a␛[97;1:3u␛[1;1:2A␛[13;1:3u", "a␛[97;1:3u␛[1;1:2A"),
        ("␛[>5u", "␛[97:65;6u␛[1089::99;5u", "␛[97:65;6u␛[1089::99;5u"),
        ("␛[>8u", "aA\r␛[57441;2u", "␛[97u␛[97;2u␛[13u␛[57441;2u"),
        ("␛[>24u", "a␛[97;2;65u", "␛[97;;97u␛[97;2;65u"),
    ],
)
def test_keys_arrive_as_the_pane_asked(asked, sent, got):
    assert passed_on(sent, asked) == got


CLICK_DRAG_MOVE_WHEEL = "␛[<16;1;2M␛[<32;3;2M␛[<0;3;2m␛[<35;4;2M␛[<64;4;2M"


@pytest.mark.parametrize(
    ("modes", "got"),
    [
        ("1006", ""),
        ("9", '␛[M !"'),
        ("1000", '␛[M0!"␛[M##"␛[M`$"'),
        ("1002;1006", "␛[<16;1;2M␛[<32;3;2M␛[<0;3;2m␛[<64;4;2M"),
        ("1003;1006", CLICK_DRAG_MOVE_WHEEL),
        ("1000;1015", "␛[48;1;2M␛[35;3;2M␛[96;4;2M"),
        ("1000;1016", "␛[<16;4;24M␛[<0;20;24m␛[<64;28;24M"),
    ],
)
def test_mouse_modes_and_encodings(modes, got):
    assert passed_on(CLICK_DRAG_MOVE_WHEEL, f"␛[?{modes}h") == got


def test_far_columns_in_the_byte_encodings():
    assert passed_on("␛[<0;300;1M", "␛[?1000h") == "␛[M \xff!"
    assert passed_on("␛[<0;300;1M", "␛[?1000;1005h") == "␛[M \xc5\x8c!"


def test_escape_waits_briefly_and_never_joins_a_report():
    decoder = InputDecoder()
    assert decoder.feed(b"\x1b") == [] and decoder.wait == ESCAPE_WAIT_S < 0.025
    assert decoder.flush() == [Key("escape")]
    assert decoded(spelt("␛␛[<0;1;1M␛[M !!")) == [Key("escape"), *[Mouse("press", LEFT, 0, 0)] * 2]


def test_a_paste_holds_anything_and_is_cut_anywhere():
    data = spelt("␛[200~a\r\x02d␛[A␛[201é␛[201~x")
    assert decoded(*(bytes([byte]) for byte in data)) == [Paste("a\r\x02d\x1b[A\x1b[201é"), "x"]


@pytest.mark.parametrize(
    "reply", ["␛]11;rgb:0000/0000/0000\a", "␛P>|foot(1.16)␛\\", "␛[?62;22c", "␛[?2026;2$y", "␛[?5u", "␛[24;80R"]
)
def test_a_reply_is_not_a_key(reply):
    assert decoded(spelt(reply + "␛[I")) == [Reply(spelt(reply).decode()), Focus(True)]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ctrl+A", "ctrl+a"),
        (" C-a ", "ctrl+a"),
        ("^A", "ctrl+a"),
        ("shift+a", "A"),
        ("BTab", "shift+tab"),
        ("M--", "alt+-"),
    ],
)
def test_key_names(written, name):
    assert parse_key(written).name == name


def test_an_unknown_key_name_is_refused():
    with pytest.raises(HerdpyError, match="unknown key 'ctrl\\+entre'"):
        parse_key("ctrl+entre")
