"""The colours that a program can ask about: the host terminal's, unless the program changed them."""

import re
from dataclasses import dataclass, field

Rgb = tuple[int, int, int]

#: Palette entries are numbered 0 to 255, and these follow them.
FOREGROUND, BACKGROUND, CURSOR = 256, 257, 258

_XTERM_16 = bytes.fromhex(
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e57f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_HEX = "([0-9a-fA-F]{1,4})"
_parse_rgb = re.compile(f"rgba?:{_HEX}/{_HEX}/{_HEX}(?:/{_HEX})?").fullmatch
_parse_hash = re.compile("#((?:[0-9a-fA-F]{3}){1,4})").fullmatch


def default_colour(index: int) -> Rgb:
    """xterm's, for when the host has not said."""
    index = {FOREGROUND: 7, BACKGROUND: 0, CURSOR: 7}.get(index, index)
    if index < 16:
        red, green, blue = _XTERM_16[index * 3 : index * 3 + 3]
    elif index < 232:
        red, green, blue = (_CUBE_LEVELS[(index - 16) // step % 6] for step in (36, 6, 1))
    else:
        red = green = blue = 8 + (index - 232) * 10
    return red, green, blue


def parse_colour(spec: str) -> Rgb | None:
    """Read an X11 colour such as rgb:ff/80/00 or #ff8000."""
    if found := _parse_rgb(spec):
        red, green, blue = (round(int(part, 16) * 255 / (16 ** len(part) - 1)) for part in found.groups()[:3])
    elif found := _parse_hash(spec):
        size = len(found[1]) // 3
        red, green, blue = (int((found[1][at : at + size] + "0")[:2], 16) for at in (0, size, 2 * size))
    else:
        return None
    return red, green, blue


def format_colour(colour: Rgb) -> str:
    return "rgb:" + "/".join(f"{part * 257:04x}" for part in colour)


@dataclass
class Host:
    """What is known of the terminal that the user looks at."""

    colours: dict[int, Rgb] = field(default_factory=dict)
    cell_pixels: tuple[int, int] = (8, 16)

    def colour(self, index: int) -> Rgb:
        if index == CURSOR and index not in self.colours:
            index = FOREGROUND
        return self.colours.get(index) or default_colour(index)

    @property
    def dark(self) -> bool:
        red, green, blue = self.colour(BACKGROUND)
        return 0.299 * red + 0.587 * green + 0.114 * blue < 128
