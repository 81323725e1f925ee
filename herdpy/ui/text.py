"""Putting lines together. Bars and dialogs use the form that pane rows have: printable text with SGR.

There is no markup to escape. Anyone's text goes through `printable` once, on its way in.
"""

import os
import re

from herdpy.system.paths import home
from herdpy.vt.graphemes import text_width
from herdpy.vt.line import cut, printable, width_of, wrap
from herdpy.vt.style import RESET, end_style, styled


def clip(line: str, width: int) -> str:
    """An ellipsis shows where it was cut."""
    if width_of(line) <= width:
        return line
    if width < 1:
        return ""
    kept = cut(line, 0, width - 1)
    return kept + styled(end_style(kept.removesuffix(RESET)), "…")


def fit(line: str, width: int) -> str:
    line = clip(line, width)
    return line + " " * (width - width_of(line))


def spread(left: str, right: str, width: int) -> str:
    """One at each end. The right one gets no more than half when they do not both fit."""
    right = clip(right, max(width // 2, width - width_of(left) - 1))
    room = width - width_of(right)
    return fit(clip(left, room - bool(right)), room) + right


def over(style: str, line: str) -> str:
    """The line with a style under all of its own."""
    return style + line.replace(RESET, RESET + style) + RESET if style else line


def paragraph(text: str, width: int) -> list[str]:
    """Anyone's text, broken between words, and a path that is too long between its names."""
    lines: list[str] = []
    for word in map(printable, text.split()):
        if lines and text_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for part in filter(None, re.split("(?<=/)", word)):
            if text_width(lines[-1] + part) <= width:
                lines[-1] += part
            else:
                lines[-1:] = filter(None, [lines[-1], *(row.text for row in wrap(part, max(2, width)))])
    return lines


def short_path(path: str) -> str:
    own = home().rstrip(os.sep)
    return "~" + path[len(own) :] if own and (path + os.sep).startswith(own + os.sep) else path
