"""The user's own terminal: the modes that we set in it, and leaving it as it was found."""

import os
import select
import termios
import tty
from contextlib import suppress
from typing import Self

from herdpy.errors import HerdpyError
from herdpy.vt.key_encoder import ALL_KEYS, ALTERNATE_KEYS, ASSOCIATED_TEXT, DISAMBIGUATE

INPUT, OUTPUT = 0, 1
#: Tell Escape and modified keys apart, and say which character a shifted key types.
OWN_KEYBOARD_FLAGS = DISAMBIGUATE | ALTERNATE_KEYS
FALLBACK_SIZE = (80, 24)

#: Paste brackets, focus events, mouse drags in the SGR form, and changes between light and dark.
_REPORTS = (2004, 1004, 1000, 1002, 1006, 2031)
_ENTER = "\x1b[?1049h\x1b[22;0t\x1b[?7l\x1b[?25l\x1b[>4;2m" + f"\x1b[>{OWN_KEYBOARD_FLAGS}u"
_ENTER += "".join(f"\x1b[?{mode}h" for mode in _REPORTS)
_LEAVE = "".join(f"\x1b[?{mode}l" for mode in (2026, 1003, *reversed(_REPORTS)))
_LEAVE += "\x1b[<u\x1b[>4m\x1b[0m\x1b[0 q\x1b[?7h\x1b[?25h\x1b[23;0t\x1b[?1049l"


class HostTerminal:
    def __init__(self) -> None:
        if not (os.isatty(INPUT) and os.isatty(OUTPUT)):
            raise HerdpyError("no_terminal", "attaching needs a terminal; `herdpy server start` needs none")
        self._showing = False
        self._wishes = (0, 0, False)
        self._cursor_colour = ""

    def __enter__(self) -> Self:
        """What is typed from now on waits for us, unechoed and unchanged."""
        self._settings = termios.tcgetattr(INPUT)
        tty.setraw(INPUT, termios.TCSANOW)
        return self

    def __exit__(self, *_: object) -> None:
        if self._showing:
            self.colour_cursor("")
            self.write(_LEAVE)
        with suppress(termios.error):
            termios.tcsetattr(INPUT, termios.TCSAFLUSH, self._settings)

    def show(self) -> None:
        if not self._showing:
            self._showing = True
            self.write(_ENTER)

    @property
    def size(self) -> tuple[int, int]:
        try:
            columns, lines = os.get_terminal_size(OUTPUT)
        except OSError:
            return FALLBACK_SIZE
        return (columns, lines) if columns and lines else FALLBACK_SIZE

    def write(self, text: str) -> None:
        """A terminal that has gone shows as the end of its input, so no error is raised here."""
        data = memoryview(text.encode(errors="replace"))
        while data:
            try:
                data = data[os.write(OUTPUT, data) :]
            except BlockingIOError:
                select.select([], [OUTPUT], [])
            except OSError:
                return

    def colour_cursor(self, colour: str) -> None:
        if colour != self._cursor_colour:
            self._cursor_colour = colour
            self.write(f"\x1b]12;{colour}\x1b\\" if colour else "\x1b]112\x1b\\")

    def follow_pane(self, cursor_shape: int, keyboard_flags: int, mouse_motion: bool) -> None:
        """Ask for what the focused pane's program asked for."""
        if keyboard_flags & ALL_KEYS:  # Without their text, composed characters would be lost to our dialogs.
            keyboard_flags |= ASSOCIATED_TEXT
        before, self._wishes = self._wishes, (cursor_shape, keyboard_flags, mouse_motion)
        if before != self._wishes:
            requests = (
                f"\x1b[{cursor_shape} q",
                f"\x1b[={OWN_KEYBOARD_FLAGS | keyboard_flags};1u",
                "\x1b[?1003h" if mouse_motion else "\x1b[?1003l\x1b[?1002h",
            )
            self.write(
                "".join(text for text, old, new in zip(requests, before, self._wishes, strict=True) if old != new)
            )
