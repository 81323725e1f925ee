"""What each control sequence does: pyte's dispatch tables, and xterm's additions to them."""

import inspect
import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import pyte

from herdpy.vt import modes
from herdpy.vt.tokenizer import ERASE_AND_UP, is_complete, is_too_long

#: It returns None, or how many times to repeat the character before it.
Action = Callable[[], int | None]

MAX_PARAMETER = 65535

#: A control character, or an escape sequence without its ESC: the method and its arguments.
CONTROLS: dict[str, tuple[Any, ...]] = {
    **{character: (name,) for character, name in pyte.Stream.basic.items()},
    "\r\n": ("next_line",),
    "\r\r\n": ("next_line",),
}
ESCAPES: dict[str, tuple[Any, ...]] = {
    **{final: (name,) for final, name in pyte.Stream.escape.items()},
    **{"#" + final: (name,) for final, name in pyte.Stream.sharp.items()},
    "E": ("next_line",),
    "6": ("back_index",),
    "9": ("forward_index",),
    "N": ("shift_once", 2),
    "O": ("shift_once", 3),
    "l": ("lock_memory", True),
    "m": ("lock_memory", False),
    "n": ("lock_charset", 2),
    "o": ("lock_charset", 3),
    "=": ("switch_mode", modes.APPLICATION_KEYPAD, True),
    ">": ("switch_mode", modes.APPLICATION_KEYPAD, False),
    "Z": ("report_device_attributes",),
}
#: A CSI sequence's prefix, intermediates and final character: the method that takes its parameters.
CSI = {
    **{final: name for final, name in pyte.Stream.csi.items() if "@" <= final != "m"},
    "`": "cursor_to_column",
    "e": "line_relative",
    "I": "tab",
    "Z": "back_tab",
    "S": "scroll_up",
    "T": "scroll_down",
    "^": "scroll_down",
    " @": "scroll_left",
    " A": "scroll_right",
    "'}": "insert_columns",
    "'~": "delete_columns",
    "b": "repeat",
    "s": "save_cursor",
    "u": "restore_cursor",
    "?J": "erase_in_display",
    "?K": "erase_in_line",
    "?h": "set_mode",
    "?l": "reset_mode",
    "?s": "save_modes",
    "?r": "restore_modes",
    "!p": "soft_reset",
    " q": "set_cursor_shape",
    ">u": "push_keyboard_flags",
    "<u": "pop_keyboard_flags",
    "=u": "set_keyboard_flags",
    ">m": "set_key_modifiers",
    ">n": "set_key_modifiers",
    "?u": "report_keyboard_flags",
    "?m": "report_key_modifiers",
    ">c": "report_secondary_attributes",
    "=c": "report_unit_id",
    ">q": "report_version",
    "?n": "report_private_status",
    "$p": "report_mode",
    "?$p": "report_private_mode",
    "t": "window_operation",
}

#: Programs switch these twice in every frame, so they take the shortest way.
_FRAME_MODES = {modes.SYNCHRONIZED: "synchronize", modes.CURSOR_VISIBLE: "show_cursor"}
_CHARSET_SLOTS = "()*+"
_parse_csi = re.compile(r"\x1b\[([<=>?]?)([0-9;:]*)([ -/]*[@-~])").fullmatch
_EMBEDDED = re.compile("[\x00-\x1a\x1c-\x1f\x7f]")


def ignore() -> None:
    pass


@cache
def _parameter_count(function: Callable[..., object]) -> int | None:
    """How many parameters a method takes, or None for any number. Programs may send more."""
    code = function.__code__
    return None if code.co_flags & inspect.CO_VARARGS else code.co_argcount - 1


def bind(sequence: str, find: Callable[[str], Any]) -> Action:
    """The call that a sequence stands for. `find` gives the bound method of a name."""
    if sequence.startswith(ERASE_AND_UP):
        return partial(find("erase_upward"), len(sequence) // len(ERASE_AND_UP))
    if sequence.startswith("\x1b["):
        return ignore if is_too_long(sequence) else _bind_csi(sequence, find)
    if sequence[0] != "\x1b":
        call = CONTROLS.get(sequence)
    elif len(sequence) > 2 and sequence[1] in _CHARSET_SLOTS and is_complete(sequence):
        call = ("designate_charset", _CHARSET_SLOTS.index(sequence[1]), sequence[2:])
    else:
        call = ESCAPES.get(sequence[1:])
    if call is None or is_too_long(sequence):
        return ignore
    return partial(find(call[0]), *call[1:])


def _bind_csi(sequence: str, find: Callable[[str], Any]) -> Action:
    parsed = _parse_csi(sequence)
    if parsed is None:
        return _bind_interrupted(sequence, find)
    prefix, parameters, final = parsed.groups()
    if prefix + final == "m":
        return partial(find("draw"), sequence)
    name = CSI.get(prefix + final)
    if name is None or ":" in parameters:
        return ignore
    method = find(name)
    numbers = [min(int(part or 0), MAX_PARAMETER) for part in parameters.split(";")] if parameters else []
    if prefix == "?" and final in "hl":
        if len(numbers) == 1 and (mode := modes.private(numbers[0])) in _FRAME_MODES:
            return partial(find(_FRAME_MODES[mode]), final == "h")
        return partial(method, *numbers, private=True)
    return partial(method, *numbers[: _parameter_count(method.__func__)])


def _bind_interrupted(sequence: str, find: Callable[[str], Any]) -> Action:
    """Control characters act even from the middle of a sequence."""
    controls = _EMBEDDED.findall(sequence)
    if not controls:
        return ignore
    actions = [bind(part, find) for part in (*controls, _EMBEDDED.sub("", sequence))]
    return partial(_run_all, actions)


def _run_all(actions: list[Action]) -> None:
    for action in actions:
        action()
