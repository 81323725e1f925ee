"""Splits output into runs of text (with their SGR) and control sequences, cut at any byte.

The grammar is ECMA-48's, read as xterm does. A sequence that CAN, SUB or ESC breaks off
is a token without its final character.
"""

import codecs
import re

from herdpy.vt.graphemes import JOINER
from herdpy.vt.style import SGR_BODY

MAX_SEQUENCE_LENGTH = 253  # The longest SGR that a run may hold.
MAX_STRING_LENGTH = 4 << 20

STRING_OPENERS = "]PX^_"
#: Inline programs, such as all that use Ink, repeat this to take back their live region. The repeats are one token.
ERASE_AND_UP = "\x1b[2K\x1b[1A"

# The soft hyphen is no control, and never matches: a third range makes `re` scan with a bitmap, a quarter faster.
_split = re.compile(
    rf"""( [\x00-\x1f\x7f-\x9f\xad] (?! (?<=\x1b) {SGR_BODY} ) (?:
        (?<=\x1b) (?:
            \[ (?: 2K\x1b\[1A (?: \x1b\[2K\x1b\[1A ){{0,29}}+ | [\x00-\x17\x19\x1c-\x3f\x7f]*+ [@-~]? )
          | \] [^\a\x18\x1a\x1b]*+ (?: \a | \x1b\\ | \x1b\Z )?
          | [PX^_] [^\x18\x1a\x1b]*+ (?: \x1b\\ | \x1b\Z )?
          | [ -/]*+ [0-~]?
        )
      | (?<=\r) \r? \n
      | (?<![\x1b\xad])
    ) )""",
    re.VERBOSE,
).split
_may_end_string = re.compile("[\a\x18\x1a\x1b]").search


def is_string(sequence: str) -> bool:
    return len(sequence) > 1 and sequence[0] == "\x1b" and sequence[1] in STRING_OPENERS


def is_complete(sequence: str) -> bool:
    if sequence[0] != "\x1b":
        return True
    if is_string(sequence):
        return sequence.endswith(("\x1b\\", "\a") if sequence[1] == "]" else "\x1b\\")
    if sequence.startswith("\x1b["):
        return len(sequence) > 2 and "@" <= sequence[-1] <= "~"
    return sequence[-1] >= "0"


def is_too_long(sequence: str) -> bool:
    return len(sequence) > (MAX_STRING_LENGTH if is_string(sequence) else MAX_SEQUENCE_LENGTH)


class Tokenizer:
    def __init__(self) -> None:
        self._undecoded = b""
        self._pending = ""

    @property
    def unread(self) -> bytes:
        """The input that waits for its end. Feeding it to a new tokenizer gives this one's state."""
        return self._pending.encode() + self._undecoded

    @property
    def idle(self) -> bool:
        return not (self._pending or self._undecoded)

    def feed(self, data: bytes) -> list[str]:
        """Run, control, run, … run. Runs may be empty."""
        data = self._undecoded + data
        text, used = codecs.utf_8_decode(data, "replace", False)
        self._undecoded = data[used:]
        pending = self._pending
        if is_string(pending) and pending[-1] != "\x1b" and not _may_end_string(text):
            self._hold(pending + text)
            return [""]
        self._pending = ""
        tokens = _split(pending + text)
        if tokens[-1].endswith(JOINER):
            # What a joiner means depends on the character after it.
            self._pending, tokens[-1] = JOINER, tokens[-1][:-1]
        elif not tokens[-1] and len(tokens) > 1 and not is_complete(tokens[-2]):
            self._hold(tokens[-2])
            del tokens[-2:]
        return tokens

    def _hold(self, sequence: str) -> None:
        if is_too_long(sequence):
            # A short sequence of the same kind that means nothing swallows the rest.
            sequence = sequence[:2] + "!!!" + "\x1b" * sequence.endswith("\x1b")
        self._pending = sequence
