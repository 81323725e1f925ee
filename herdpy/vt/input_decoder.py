"""What the host terminal sends, as text, keys, mouse events, pastes and replies, cut at any byte."""

import codecs
import re
from typing import NamedTuple

from herdpy.vt import keys
from herdpy.vt.key_encoder import PASTE_END, PASTE_START
from herdpy.vt.keys import ALT, CTRL, SHIFT, Key
from herdpy.vt.mouse import Mouse

ESCAPE_WAIT_S = 0.012
SEQUENCE_WAIT_S = 1.0
PASTE_WAIT_S = 5.0
MAX_PENDING_LENGTH = 1 << 16


class Paste(NamedTuple):
    """A piece of a paste. Pieces let one of any size pass through bounded buffers."""

    text: str
    first: bool = True
    last: bool = True


class Focus(NamedTuple):
    gained: bool


class Reply(NamedTuple):
    """The host's answer to a question, or any other sequence that is not input."""

    sequence: str


#: A string is printable text that was typed.
Event = str | Key | Mouse | Paste | Focus | Reply

_STRING = r"(?:\][0-9]|P[0-9>!$+]|_G)[^\x00-\x1f]*"
_token = re.compile(
    rf"""(?P<text> [^\x00-\x1f\x7f]+ )
       | \x1b\[M (?P<x10> [^\x00-\x1f]{{3}} )
       | (?P<string> \x1b {_STRING} (?: \a | \x1b\\ ) )
       | (?P<rxvt> \x1b\[ [2-8] \$ )
       | (?P<partial> \x1b (?: \x1b? (?: \[ [0-?]* [ -/]* | O [0-9]* )?
                             | \[M.{{0,2}} | \[\[ | [\]P_] | {_STRING} \x1b? ) \Z )
       | (?P<alt> \x1b )? (?P<sequence> \x1b (?: \[\[ [A-E] | \[ [0-?]* [ -/]* [@-~] | O [0-9]* [@-~] ) )
       | (?P<meta> \x1b [^\x1b] )
       | (?P<control> . )""",
    re.VERBOSE | re.DOTALL,
).match
_parse_csi = re.compile(r"\x1b(?:\[(<?)|O)((?:[0-9]{0,7}[;:])*[0-9]{0,7})([@-~])").fullmatch

_BY_CODE = {code: name for name, code in keys.CODE_KEYS.items()}
_BY_CODE |= {keys.KITTY_F13 + index: f"f{13 + index}" for index in range(8)}
_BY_LETTER = {letter: name for name, letter in keys.LETTER_KEYS.items()}
_BY_NUMBER = {number: name for name, number in keys.TILDE_KEYS.items()}
_BY_NUMBER |= {1: "home", 4: "end", 7: "home", 8: "end", 11: "f1", 12: "f2", 13: "f3", 14: "f4", 57427: "begin"}
_FIXED: dict[str, Event] = {"\x1b[I": Focus(True), "\x1b[O": Focus(False), "\x1b[Z": Key("tab", SHIFT)}
_FIXED |= {f"\x1b[[{letter}": Key(f"f{number}") for number, letter in enumerate("ABCDE", start=1)}
_FIXED |= {f"\x1bO{letter}": Key(code) for code, letter in keys.APPLICATION_KEYPAD.items()}
# rxvt puts the modifiers in the last character.
_FIXED |= {
    f"\x1b{opener}{letter.lower()}": Key(_BY_LETTER[letter], modifiers)
    for letter in "ABCD"
    for opener, modifiers in (("[", SHIFT), ("O", CTRL))
}
_FIXED |= {
    f"\x1b[{number}{final}": Key(name, modifiers)
    for number, name in _BY_NUMBER.items()
    for final, modifiers in (("$", SHIFT), ("^", CTRL), ("@", CTRL | SHIFT))
}


class InputDecoder:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._pending = ""
        self._pasting = False
        self._paste_begun = False

    @property
    def wait(self) -> float | None:
        """Seconds of silence after which to call `flush`, if anything waits for its end."""
        if self._pasting:
            return PASTE_WAIT_S
        if not self._pending:
            return None
        return ESCAPE_WAIT_S if len(self._pending) <= 2 else SEQUENCE_WAIT_S

    def feed(self, data: bytes) -> list[Event]:
        text, self._pending = self._pending + self._decode(data), ""
        events: list[Event] = []
        position = 0
        while position < len(text):
            if self._pasting:
                position = self._read_paste(text, position, events)
                continue
            found = _token(text, position)
            assert found, "the last alternative takes any character"
            position = found.end()
            if found["partial"]:
                self._pending = found[0] if len(found[0]) < MAX_PENDING_LENGTH else ""
            elif found["sequence"] == PASTE_START:
                events += [Key("escape")] * bool(found["alt"])
                self._pasting, self._paste_begun = True, False
            else:
                events += _events(found)
        return events

    def flush(self) -> list[Event]:
        """Nothing more came: a lone ESC is the Escape key, and a broken sequence is dropped."""
        pending, self._pending = self._pending, ""
        if self._pasting:
            self._pasting = False
            return [Paste(pending, not self._paste_begun, True)]
        if not pending.strip("\x1b"):
            return [Key("escape")] * len(pending)
        return [_character_key(pending[1], ALT)] if len(pending) == 2 else []

    def _read_paste(self, text: str, start: int, events: list[Event]) -> int:
        end = text.find(PASTE_END, start)
        if end >= 0:
            events.append(Paste(text[start:end], not self._paste_begun, True))
            self._pasting = False
            return end + len(PASTE_END)
        end = text.rfind("\x1b", start)
        if end < 0 or not PASTE_END.startswith(text[end:]):
            end = len(text)
        events.append(Paste(text[start:end], not self._paste_begun, False))
        self._pending, self._paste_begun = text[end:], True
        return len(text)


def _events(found: re.Match[str]) -> list[Event]:
    if found["text"]:
        return [found[0]]
    if found["x10"]:
        code, column, line = ((ord(character) & 255) - 32 for character in found["x10"])
        return [Mouse.of_report(max(0, code), column, line)]
    if found["rxvt"]:
        return [_FIXED[found[0]]]
    if found["string"]:
        return [Reply(found[0])]
    if found["sequence"]:
        event = _FIXED.get(found["sequence"]) or _csi_event(found["sequence"]) or Reply(found["sequence"])
        if not found["alt"]:
            return [event]
        if isinstance(event, Key):
            return [event._replace(modifiers=event.modifiers | ALT)]
        return [Key("escape"), event]
    return [_character_key(found[0][-1], ALT if found["meta"] else 0)]


def _character_key(character: str, modifiers: int) -> Key:
    code = ord(character)
    if code in _BY_CODE:
        return Key(_BY_CODE[code], modifiers)
    if code < 32:
        return Key(chr(code + 64).lower() if code else " ", modifiers | CTRL)
    return Key.of_character(character, modifiers)


def _character(code: int) -> str:
    return chr(code) if 32 <= code <= 0x10FFFF and not (0x7F <= code < 0xA0 or 0xD800 <= code < 0xE000) else ""


def _csi_event(sequence: str) -> Event | None:
    parsed = _parse_csi(sequence)
    if parsed is None:
        return None
    is_mouse, parameters, final = parsed.groups()
    fields = [[int(part or 0) for part in field.split(":")] for field in parameters.split(";")]
    first, second, third = ([*field, 0, 0] for field in (*fields, [0], [0])[:3])
    if final in "Mm" and len(fields) == 3:
        code = first[0] if is_mouse else first[0] - 32
        return Mouse.of_report(code & 255, second[0], third[0], final == "m")
    if sequence[1] == "O":
        second = first
    modifiers, event = max(0, second[0] - 1) & 255, min(second[1], keys.RELEASE) or keys.PRESS
    if final == "u":
        text = "".join(map(_character, third))
        name = _BY_CODE.get(first[0]) or _character(first[0])
        if not name:
            return text or None
        key = _character_key(name, modifiers) if len(name) == 1 else Key(name, modifiers)
        return key._replace(
            event=event, shifted=_character(first[1]) or key.shifted, base=_character(first[2]), text=text
        )
    if final == "~" and first[0] == 27:
        code = keys.CODE_KEYS["backspace"] if third[0] == 8 else third[0]  # Ctrl+H would be 104.
        return _character_key(chr(code), modifiers) if _character(code) or 0 < code < 128 else None
    if final != "~" and sequence[1] == "[" and first[0] > 1:  # Such as a cursor position, which ends as F3 does.
        return None
    special = _BY_NUMBER.get(first[0]) if final == "~" else _BY_LETTER.get(final)
    return Key(special, modifiers, event) if special and not is_mouse else None
