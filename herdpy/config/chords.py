"""How a binding is written: "prefix+v", "alt+enter", or "prefix+1..9" for nine at once."""

import re
from typing import NamedTuple

from herdpy.errors import HerdpyError
from herdpy.vt.keys import CTRL, SHIFT, parse_key

DIGITS = "1..9"
_after_prefix = re.compile(r"prefix\s*[-+ ]\s*(?=.)", re.IGNORECASE).match


class Chord(NamedTuple):
    prefixed: bool
    #: As `Key.name` spells it.
    key: str


def key_name(text: str) -> str:
    try:
        key = parse_key(text)
    except HerdpyError as error:
        raise ValueError(error.message) from None
    if key.modifiers & (SHIFT | CTRL) == SHIFT and not (key.is_functional or key.code.isalpha() or key.code == " "):
        raise ValueError(f"{text!r} differs among keyboards; write the character that it types")
    return key.name


def parse_chords(text: str) -> list[Chord]:
    prefix = _after_prefix(text)
    rest = text[prefix.end() :] if prefix else text
    keys = [rest.replace(DIGITS, digit) for digit in "123456789"] if rest.endswith(DIGITS) else [rest]
    chords = [Chord(bool(prefix), key_name(key)) for key in keys]
    if not prefix and (len(chords[0].key) == 1 or chords[0].key == "space"):
        raise ValueError(f"with {text!r} bound, no pane could be sent it; did you mean prefix+{text}?")
    return chords
