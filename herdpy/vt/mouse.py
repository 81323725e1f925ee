"""Mouse events, and the reports that a program asked for."""

from collections.abc import Set
from typing import Literal, NamedTuple

from herdpy.vt import modes

LEFT, MIDDLE, RIGHT, NO_BUTTON = 0, 1, 2, 3
WHEEL_UP, WHEEL_DOWN = 64, 65
SHIFT, ALT, CTRL = 4, 8, 16
MODIFIERS = SHIFT | ALT | CTRL
MOTION = 32

_OFFSET = 32
_MAX_BYTE, _MAX_UTF8 = 255, 2047


class Mouse(NamedTuple):
    """x and y count cells from 0. Buttons and modifiers are numbered as xterm reports them."""

    action: Literal["press", "release", "move"]
    button: int
    x: int
    y: int
    modifiers: int = 0

    @classmethod
    def of_report(cls, code: int, column: int, line: int, released: bool = False) -> "Mouse":
        button = code & ~(MODIFIERS | MOTION)
        action: Literal["press", "release", "move"] = "release" if released or button == NO_BUTTON else "press"
        return cls("move" if code & MOTION else action, button, max(0, column - 1), max(0, line - 1), code & MODIFIERS)


def _is_wanted(event: Mouse, mode: Set[int]) -> bool:
    if event.action == "move":
        return modes.MOUSE_MOTION in mode or (modes.MOUSE_DRAGS in mode and event.button != NO_BUTTON)
    if modes.MOUSE_PRESSES in mode:
        return event.action == "press" and event.button < NO_BUTTON
    return bool(modes.MOUSE_TRACKING & mode)


def encode_mouse(event: Mouse, mode: Set[int], cell_pixels: tuple[int, int]) -> bytes:
    if not _is_wanted(event, mode):
        return b""
    released = event.action == "release"
    extras = (0 if modes.MOUSE_PRESSES in mode else event.modifiers) | (MOTION if event.action == "move" else 0)
    x, y = event.x + 1, event.y + 1
    if modes.MOUSE_PIXELS in mode:
        width, height = cell_pixels
        x, y = event.x * width + width // 2, event.y * height + height // 2
    if modes.MOUSE_SGR in mode or modes.MOUSE_PIXELS in mode:
        return f"\x1b[<{event.button | extras};{x};{y}{'m' if released else 'M'}".encode()
    code = ((NO_BUTTON if released else event.button) | extras) + _OFFSET
    if modes.MOUSE_URXVT in mode:
        return f"\x1b[{code};{x};{y}M".encode()
    limit, encoding = (_MAX_UTF8, "utf-8") if modes.MOUSE_UTF8 in mode else (_MAX_BYTE, "latin-1")
    values = (code, x + _OFFSET, y + _OFFSET)
    return b"\x1b[M" + "".join(chr(min(value, limit)) for value in values).encode(encoding)
