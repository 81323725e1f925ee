"""Styles. A style is the canonical SGR sequence that sets it, then the OSC 8 of its link.

The default style is "". Being strings, styles need no table: they compare, hash and save as they are.
"""

import re
from collections.abc import Iterator

from herdpy.vt.cache import Memo

RESET = "\x1b[0m"
LINK_START = "\x1b]8;"
LINK_END = "\x1b]8;;\x1b\\"
MAX_LINK_LENGTH = 2048

SGR_BODY = r"\[[0-9;:]{0,250}+m"
SGR = re.compile("\x1b" + SGR_BODY)
#: Everything but text that a line may hold.
MARKUP = re.compile(rf"(\x1b(?:{SGR_BODY}|\]8;[ -~]*\x1b\\))")

_SETS = {1: "bold", 2: "dim", 3: "italic", 4: "underline", 5: "blink", 7: "reverse", 8: "hidden"}
_SETS |= {9: "strike", 53: "overline"}
_SETS |= dict.fromkeys([*range(30, 38), *range(90, 98)], "foreground")
_SETS |= dict.fromkeys([*range(40, 48), *range(100, 108)], "background")
_CLEARS = {22: "bold dim", 23: "italic", 24: "underline", 25: "blink", 27: "reverse", 28: "hidden"}
_CLEARS |= {29: "strike", 55: "overline", 39: "foreground", 49: "background", 59: "underline_colour"}
_COLOURS = {38: "foreground", 48: "background", 58: "underline_colour"}
_SLOTS = list(dict.fromkeys([*_SETS.values(), *_COLOURS.values()]))
_UNDERLINES = {0: "24", 1: "4", 2: "4:2", 3: "4:3", 4: "4:4", 5: "4:5"}
_SYNONYMS = {6: "5", 21: "4:2"}


def _colour(code: int, values: list[int]) -> str | None:
    match values:
        case [5, index, *_] if index < 256:
            return f"58:5:{index}" if code == 58 else f"{code};5;{index}"
        case [2, r, g, b] | [2, _, r, g, b, *_] if max(r, g, b) < 256:
            return f"58:2::{r}:{g}:{b}" if code == 58 else f"{code};2;{r};{g};{b}"
    return None


def _changes(sequence: str) -> Iterator[str | None]:
    """Each parameter of an SGR sequence in its canonical spelling, or None if it is unknown."""
    parameters = iter(sequence[2:-1].split(";"))
    for parameter in parameters:
        code, *values = (int(part or 0) for part in parameter.split(":"))
        if code in _COLOURS:
            if not values:
                values = [_number(next(parameters, ""))]
                values += [_number(next(parameters, "256")) for _ in range({5: 1, 2: 3}.get(values[0], 0))]
            yield _colour(code, values)
        elif code == 4 and values:
            yield _UNDERLINES.get(values[0])
        elif code == 0 or code in _SETS or code in _CLEARS:
            yield str(code)
        else:
            yield _SYNONYMS.get(code)


def _number(parameter: str) -> int:
    return int(parameter.partition(":")[0] or 0)


def _effect(sequence: str) -> dict[str, str]:
    """What an SGR sequence puts in each slot that it touches; "" clears a slot."""
    slots: dict[str, str] = {}
    for change in filter(None, _changes(sequence)):
        code = _number(change.partition(";")[0])
        if code == 0:
            slots = dict.fromkeys(_SLOTS, "")
        elif code in _CLEARS:
            slots.update(dict.fromkeys(_CLEARS[code].split(), ""))
        else:
            slots[_SETS.get(code) or _COLOURS[code]] = change
    return slots


_EFFECTS = Memo(_effect, 1 << 19, bytes_per_char=16)


def sgr(parameters: str) -> str:
    return f"\x1b[{parameters}m" if parameters else ""


def _resolve(markup: str) -> str:
    slots: dict[str, str] = {}
    link = ""
    for sequence in MARKUP.findall(markup):
        if sequence[1] == "[":
            slots.update(_EFFECTS[sequence])
        else:
            link = "" if sequence == LINK_END else sequence
    return sgr(";".join(filter(None, map(slots.get, _SLOTS)))) + link


#: `STYLE_AFTER[style + markup]` is the style that the markup leads to.
STYLE_AFTER = Memo(_resolve, 1 << 20)


def attributes(style: str) -> dict[str, str]:
    """The SGR parameter in each slot of a style, such as {"bold": "1", "foreground": "31"}."""
    found = SGR.match(style)
    return _EFFECTS[found[0]] if found else {}


#: The style of a cell that was erased while a style was on.
BACKGROUND = Memo(lambda style: sgr(attributes(style).get("background", "")), 1 << 18)

_TIDY = Memo(lambda sequence: sgr(";".join(filter(None, _changes(sequence)))), 1 << 19)


def tidy(text: str) -> str:
    """Respell the text's SGR so that every terminal reads it as we did."""
    return SGR.sub(lambda found: _TIDY[found[0]], text) if "\x1b" in text else text


def end_style(text: str) -> str:
    """The style that is on after some text and markup."""
    style = ""
    if LINK_START not in text:
        text = text[max(0, text.rfind(RESET)) :]
    for sequence in MARKUP.findall(text):
        style = STYLE_AFTER[style + sequence]
    return style


def closing(style: str) -> str:
    """The markup that leads from a style back to the default."""
    if not style:
        return ""
    return RESET + LINK_END if style[-1] == "\\" else RESET


def styled(style: str, text: str) -> str:
    return style + text + closing(style) if text else ""


def link(identifier: str, uri: str) -> str:
    """The markup that starts a link, or ends one if the URI is empty or too long."""
    if not uri or len(identifier) + len(uri) > MAX_LINK_LENGTH:
        return LINK_END
    body = f"id={identifier};{uri}" if identifier else f";{uri}"
    escaped = re.sub("[^ -~]", lambda found: "%" + found[0].encode(errors="replace").hex("%").upper(), body)
    return f"{LINK_START}{escaped}\x1b\\"


def spans(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of printable text, with its style."""
    style = ""
    for index, part in enumerate(MARKUP.split(text)):
        if index % 2:
            style = STYLE_AFTER[style + part]
        elif part:
            yield style, part
