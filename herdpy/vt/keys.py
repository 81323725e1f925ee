"""Keys as values, their names, and the sequences that stand for the special ones."""

import re
from typing import NamedTuple

from herdpy.errors import HerdpyError

SHIFT, ALT, CTRL, SUPER, HYPER, META, CAPS_LOCK, NUM_LOCK = (1 << bit for bit in range(8))
LOCKS = CAPS_LOCK | NUM_LOCK
PRESS, REPEAT, RELEASE = 1, 2, 3

#: Sent as `CSI 1 ; modifiers letter`.
LETTER_KEYS = {"up": "A", "down": "B", "right": "C", "left": "D", "begin": "E", "end": "F", "home": "H"}
LETTER_KEYS |= {"f1": "P", "f2": "Q", "f3": "R", "f4": "S"}
#: Sent as `CSI number ; modifiers ~`.
TILDE_KEYS = {"insert": 2, "delete": 3, "pageup": 5, "pagedown": 6}
TILDE_KEYS |= {
    f"f{index}": number
    for index, number in enumerate((15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34), start=5)
}
#: Sent as `CSI code ; modifiers u`, or as the control character of that code.
CODE_KEYS = {"escape": 27, "enter": 13, "tab": 9, "backspace": 127}

#: The kitty protocol numbers keys that have no character from this private-use code on.
FIRST_FUNCTIONAL, LAST_FUNCTIONAL = "\ue000", "\ue0ff"
KITTY_F13 = 57376
#: The keypad's kitty codes, and the key that each is to a program that does not ask for them.
KEYPAD = dict(
    zip(
        map(chr, range(57399, 57428)),
        [
            *"0123456789./*-+",
            "enter",
            *"=,",
            *["left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete", "begin"],
        ],
        strict=True,
    )
)
#: The letter after SS3 that a keypad key sends in application mode.
APPLICATION_KEYPAD = dict(zip(KEYPAD, "pqrstuvwxynojmkMXl", strict=False))

_MODIFIERS = {"ctrl": CTRL, "alt": ALT, "shift": SHIFT, "super": SUPER}
_MODIFIER_ALIASES = _MODIFIERS | {"c": CTRL, "control": CTRL, "m": ALT, "a": ALT, "meta": ALT, "option": ALT}
_MODIFIER_ALIASES |= {"s": SHIFT, "cmd": SUPER}
_KEY_ALIASES = {"esc": "escape", "return": "enter", "cr": "enter", "bspace": "backspace", "bs": "backspace"}
_KEY_ALIASES |= {"del": "delete", "dc": "delete", "ins": "insert", "ic": "insert", "space": " "}
_KEY_ALIASES |= {"pgup": "pageup", "ppage": "pageup", "pgdn": "pagedown", "npage": "pagedown"}
_KEY_ALIASES |= {"minus": "-", "plus": "+", "comma": ",", "period": ".", "slash": "/", "backslash": "\\"}
_KEY_ALIASES |= {"semicolon": ";", "colon": ":", "quote": "'", "backtick": "`", "equal": "="}
_leading_modifier = re.compile(r"([A-Za-z]+)\s*[+-]\s*(?=.)").match


class Key(NamedTuple):
    """`code` is a name such as "enter", or the key's character without Shift where that is known."""

    code: str
    modifiers: int = 0
    event: int = PRESS
    shifted: str = ""
    #: The key at this place on a US keyboard.
    base: str = ""
    #: What the key types, if the host said.
    text: str = ""

    @classmethod
    def of_character(cls, character: str, modifiers: int = 0) -> "Key":
        lower = character.lower()
        if lower != character and len(lower) == 1:
            return cls(lower, modifiers | SHIFT, shifted=character)
        return cls(character, modifiers)

    @property
    def is_functional(self) -> bool:
        return len(self.code) > 1 or FIRST_FUNCTIONAL <= self.code <= LAST_FUNCTIONAL

    @property
    def is_modifier(self) -> bool:
        """Shift, Caps Lock and the like, pressed by themselves."""
        return len(self.code) == 1 and (57441 <= ord(self.code) <= 57454 or 57358 <= ord(self.code) <= 57360)

    @property
    def character(self) -> str:
        """What the key types when Ctrl and Alt are left aside; "" for a functional key."""
        if self.text or self.is_functional:
            return self.text
        if self.modifiers & SHIFT:
            return self.shifted or self.code.upper()
        return self.code.upper() if self.modifiers & CAPS_LOCK else self.code

    @property
    def typed(self) -> str:
        """The text that the key enters, if it is that kind of key."""
        return "" if self.modifiers & ~(SHIFT | LOCKS) else self.off_keypad().character

    def off_keypad(self) -> "Key":
        return self._replace(code=KEYPAD[self.code]) if self.code in KEYPAD else self

    @property
    def name(self) -> str:
        """The one spelling that bindings use: "a", "A", "%", "ctrl+a", "shift+tab", "space"."""
        key = self.off_keypad()
        code, modifiers = key.code, key.modifiers & ~LOCKS
        if modifiers & CTRL and not code.isascii():
            code = key.base or code
        elif not key.is_functional and code != " " and not modifiers & CTRL:
            code, modifiers = key.character, modifiers & ~SHIFT
        held = [name for name, bit in _MODIFIERS.items() if modifiers & bit]
        return "+".join([*held, "space" if code == " " else code])


def parse_key(name: str) -> Key:
    """Read a key as people write it: ctrl+a, Ctrl+A, C-a, ^A, shift+enter, Esc, F5, %."""
    rest, modifiers = name.strip() or name, 0
    if len(rest) == 2 and rest[0] == "^":
        rest, modifiers = rest[1], CTRL
    while (found := _leading_modifier(rest)) and found[1].lower() in _MODIFIER_ALIASES:
        modifiers |= _MODIFIER_ALIASES[found[1].lower()]
        rest = rest[found.end() :]
    if len(rest) == 1 and rest.isprintable():
        return Key.of_character(rest.lower() if modifiers & CTRL else rest, modifiers)
    code = re.sub("[-_ ]", "", rest.lower())
    if code in ("btab", "backtab"):
        return Key("tab", modifiers | SHIFT)
    code = _KEY_ALIASES.get(code, code)
    if code not in {*LETTER_KEYS, *TILDE_KEYS, *CODE_KEYS, *_KEY_ALIASES.values()}:
        raise HerdpyError("invalid_key", f"unknown key {name!r}; keys look like a, enter, ctrl+c or shift+f5")
    return Key(code, modifiers)
