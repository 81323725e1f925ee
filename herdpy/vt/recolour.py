"""Painting a program's own palette and reverse video into its rows, since the host's belong to every pane."""

from collections.abc import Callable
from functools import lru_cache, partial

from herdpy.vt.cache import Memo
from herdpy.vt.colours import BACKGROUND, FOREGROUND, Rgb
from herdpy.vt.line import Line
from herdpy.vt.style import STYLE_AFTER, attributes, sgr, spans, styled

#: For each slot of a style: its SGR code for RGB, and its default colour.
_SLOTS = {"foreground": (38, FOREGROUND), "background": (48, BACKGROUND)}


def _palette_index(parameter: str) -> int | None:
    match [int(part) for part in parameter.split(";")]:
        case [code]:
            return code % 10 + (8 if code >= 90 else 0)
        case [_, 5, index]:
            return index
    return None


def _restyled(palette: dict[int, Rgb], reverse: bool, style: str) -> str:
    slots = attributes(style)
    changes = ["27" if slots.get("reverse") else "7"] if reverse else []
    for slot, (code, default) in _SLOTS.items():
        index = _palette_index(slots[slot]) if slots.get(slot) else default
        if index in palette:
            changes.append("{};2;{};{};{}".format(code, *palette[index]))
    return STYLE_AFTER[style + sgr(";".join(changes))]


@lru_cache(maxsize=8)
def recolouring(palette: frozenset[tuple[int, Rgb]], reverse: bool) -> Callable[[Line], Line]:
    styles = Memo(partial(_restyled, dict(palette), reverse), 1 << 17)
    texts = Memo(lambda text: "".join(styled(styles[style], piece) for style, piece in spans(text)), 1 << 19, 8)
    return lambda line: line._replace(text=texts[line.text], fill=styles[line.fill])
