"""Keys to the bytes that a program asked for: legacy, xterm's modifyOtherKeys, or the kitty protocol."""

from typing import NamedTuple

from herdpy.vt import keys
from herdpy.vt.keys import ALT, CODE_KEYS, CTRL, LETTER_KEYS, LOCKS, PRESS, RELEASE, SHIFT, TILDE_KEYS, Key

DISAMBIGUATE, EVENT_TYPES, ALTERNATE_KEYS, ALL_KEYS, ASSOCIATED_TEXT = 1, 2, 4, 8, 16

PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

_CONTROL_CHARACTERS = {chr(code): chr(code & 31) for code in range(ord("@"), ord("~") + 1)}
_CONTROL_CHARACTERS |= dict(zip(" 2345678/?-", "\0\0\x1b\x1c\x1d\x1e\x1f\x7f\x1f\x7f\x1f", strict=True))


class Keyboard(NamedTuple):
    kitty_flags: int = 0
    modify_other_keys: int = 0
    application_cursor: bool = False
    application_keypad: bool = False
    backspace_is_bs: bool = False
    newline: bool = False


def encode_text(text: str, keyboard: Keyboard) -> str:
    """Printable text that was typed."""
    if keyboard.kitty_flags & ALL_KEYS:
        return "".join(encode_key(Key.of_character(character), keyboard) for character in text)
    return text


def encode_key(key: Key, keyboard: Keyboard) -> str:
    flags = keyboard.kitty_flags
    if not flags & EVENT_TYPES:
        if key.event == RELEASE:
            return ""
        key = key._replace(event=PRESS)
    if flags & (DISAMBIGUATE | ALL_KEYS) or key.event != PRESS:
        return _kitty(key, flags)
    return _legacy(key, keyboard)


def _legacy(key: Key, keyboard: Keyboard) -> str:
    if keyboard.application_keypad and key.code in keys.APPLICATION_KEYPAD and not key.modifiers:
        return "\x1bO" + keys.APPLICATION_KEYPAD[key.code]
    key = key.off_keypad()
    modifiers = key.modifiers & ~LOCKS
    if key.code in LETTER_KEYS and not modifiers and (keyboard.application_cursor or key.code[0] == "f"):
        return "\x1bO" + LETTER_KEYS[key.code]
    if key.code in LETTER_KEYS or key.code in TILDE_KEYS:
        return _special(key.code, str(modifiers + 1) if modifiers else "")
    if key.is_functional and key.code not in CODE_KEYS:
        return key.text
    if _needs_other_keys(key, modifiers, keyboard.modify_other_keys):
        return f"\x1b[27;{modifiers + 1};{CODE_KEYS.get(key.code) or ord(key.character[0])}~"
    if modifiers & ~(SHIFT | ALT | CTRL):
        return ""
    return "\x1b" * bool(modifiers & ALT) + _legacy_character(key, keyboard)


def _control_character(key: Key) -> str | None:
    return _CONTROL_CHARACTERS.get(key.character) or _CONTROL_CHARACTERS.get(key.base)


def _needs_other_keys(key: Key, modifiers: int, level: int) -> bool:
    """Level 2 reports every modified key; level 1 only those that have no well-known form."""
    if not level or not modifiers or (key.code, modifiers) == ("tab", SHIFT):
        return False
    if key.code in CODE_KEYS:
        return level == 2 or (key.code in ("enter", "tab") and modifiers != ALT)
    if level == 2:
        return modifiers != SHIFT or key.code == " "
    return bool(modifiers & CTRL) and _control_character(key) is None


def _legacy_character(key: Key, keyboard: Keyboard) -> str:
    control = bool(key.modifiers & CTRL)
    match key.code:
        case "enter":
            return "\r\n" if keyboard.newline else "\r"
        case "tab":
            return "\x1b[Z" if key.modifiers & SHIFT else "\t"
        case "backspace":
            return "\b" if control != keyboard.backspace_is_bs else "\x7f"
        case "escape":
            return "\x1b"
    return (_control_character(key) if control else None) or key.character


def _special(code: str, modifiers: str) -> str:
    if code in TILDE_KEYS:
        return f"\x1b[{TILDE_KEYS[code]}{';' * bool(modifiers)}{modifiers}~"
    return f"\x1b[{'1;' * bool(modifiers)}{modifiers}{LETTER_KEYS[code]}"


def _kitty(key: Key, flags: int) -> str:
    if not flags & ALL_KEYS:
        if key.is_modifier:
            return ""
        if key.typed and key.event != RELEASE:
            return key.typed
        if key.code in ("enter", "tab", "backspace") and not key.modifiers & ~LOCKS:
            return "" if key.event == RELEASE else chr(CODE_KEYS[key.code])
    state = str(key.modifiers + 1) if key.modifiers or key.event != PRESS else ""
    if key.event != PRESS:
        state += f":{key.event}"
    if key.code == "f3":  # Its letter would pass for a cursor position report.
        return f"\x1b[13{';' * bool(state)}{state}~"
    if key.code in TILDE_KEYS and TILDE_KEYS[key.code] > TILDE_KEYS["f12"]:
        key = key._replace(code=chr(keys.KITTY_F13 + int(key.code[1:]) - 13))
    if key.code in LETTER_KEYS or key.code in TILDE_KEYS:
        return _special(key.code, state)
    codes = str(CODE_KEYS.get(key.code) or ord(key.code))
    if flags & ALTERNATE_KEYS:
        shifted = key.shifted if key.modifiers & SHIFT else ""
        codes = ":".join([codes, *(str(ord(other)) if other else "" for other in (shifted, key.base))]).rstrip(":")
    text = key.typed if flags & ASSOCIATED_TEXT and key.event != RELEASE else ""
    fields = ";".join([codes, state, ":".join(str(ord(character)) for character in text)])
    return f"\x1b[{fields.rstrip(';')}u"
