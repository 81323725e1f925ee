"""One line of text, edited with the keys of a shell."""

import re

import regex

from herdpy.ui.look import Look
from herdpy.vt.graphemes import text_width
from herdpy.vt.keys import Key
from herdpy.vt.line import cut, printable
from herdpy.vt.style import sgr, styled

MAX_LENGTH = 1024

_MOVES = {"left": "left", "ctrl+b": "left", "right": "right", "ctrl+f": "right"}
_MOVES |= {"home": "start", "ctrl+a": "start", "end": "end", "ctrl+e": "end"}
_MOVES |= dict.fromkeys(("alt+b", "ctrl+left", "alt+left"), "word left")
_MOVES |= dict.fromkeys(("alt+f", "ctrl+right", "alt+right"), "word right")
_ERASES = {"backspace": "left", "shift+backspace": "left", "ctrl+h": "left", "delete": "right", "ctrl+d": "right"}
_ERASES |= {"ctrl+u": "start", "ctrl+k": "end", "alt+d": "word right", "ctrl+delete": "word right"}
_ERASES |= dict.fromkeys(("ctrl+w", "alt+backspace", "ctrl+backspace"), "word left")
#: What each motion passes over, in the text before the cursor (matched backwards) or after it.
_BEFORE = {"word left": r"(?r)\w*\W*", "start": "(?r).*"}
_AFTER = {"right": r"\X", "word right": r"\W*\w*", "end": ".*"}


class LineEditor:
    """The first text is selected: typing replaces it, and moving keeps it."""

    def __init__(self, text: str = "") -> None:
        self.text = printable(text)
        self._at = len(self.text)
        self._selected = bool(text)

    def insert(self, text: str) -> None:
        if self._selected:
            self._erase(0)
        text = printable(re.sub(r"[\r\n\t]+", " ", text[: 2 * MAX_LENGTH].strip("\r\n")))
        text = text[: max(0, MAX_LENGTH - len(self.text))]
        self.text = self.text[: self._at] + text + self.text[self._at :]
        self._at += len(text)

    def press(self, key: Key) -> None:
        if motion := _MOVES.get(key.name):
            self._at, self._selected = self._reach(motion), False
        elif motion := _ERASES.get(key.name):
            self._erase(0 if self._selected else self._reach(motion))
        elif key.typed:
            self.insert(key.typed)

    def _reach(self, motion: str) -> int:
        if motion == "left":
            return self._at - len(["", *regex.findall(r"\X", self.text[: self._at])][-1])
        if motion in _BEFORE:
            found = regex.match(_BEFORE[motion], self.text[: self._at])
            return found.start() if found else self._at
        found = regex.match(_AFTER[motion], self.text[self._at :])
        return self._at + (found.end() if found else 0)

    def _erase(self, to: int) -> None:
        start, end = sorted((self._at, to))
        self.text, self._at, self._selected = self.text[:start] + self.text[end:], start, False

    def draw(self, width: int, look: Look, placeholder: str = "") -> tuple[str, int]:
        """The line, and the cursor's column in it."""
        room, cursor = max(1, width - 2), text_width(self.text[: self._at])
        first = max(0, cursor - room + 1)
        shown = styled(sgr("7") * self._selected, cut(self.text, first, first + room))
        return f"{look.key('›')} {shown or styled(look.muted, printable(placeholder))}", 2 + cursor - first
