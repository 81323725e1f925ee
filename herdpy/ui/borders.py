"""Boxes: around a pane, with its title and badges, and around a dialog."""

from collections.abc import Sequence
from typing import NamedTuple

from herdpy.protocol.view import PaneView
from herdpy.ui.look import BOLD, Look
from herdpy.ui.text import clip, fit, over
from herdpy.vt.line import printable, width_of
from herdpy.vt.style import styled

#: Among the rows of a box, a rule from side to side.
RULE = "\n"
#: What a box's border and padding take: columns on each side, and rows above and below.
BOX_MARGIN = (2, 1)


class BorderStyles(NamedTuple):
    look: Look = Look()

    @property
    def line(self) -> str:
        return self.look.border

    @property
    def focused_line(self) -> str:
        return self.look.accent


def edge(corners: str, width: int, style: str, left: str = "", right: str = "") -> str:
    """A top or a bottom, with words set into it. Those on the left give way first."""
    if width < 8:
        return styled(style, (corners[0] + "─" * (width - 2) + corners[1])[:width])
    right = f" {clip(right, width - 6)} " if right else ""
    room = width - 4 - width_of(right)
    left = f" {clip(left, room - 2)} " if left and room > 2 else ""
    rule = styled(style, "─" * (room - width_of(left)))
    return styled(style, corners[0] + "─") + left + rule + right + styled(style, "─" + corners[1])


def badges(pane: PaneView, look: Look) -> str:
    return styled(look.warning, printable(" · ".join(pane["badges"])))


def top_border(pane: PaneView, focused: bool, styles: BorderStyles) -> str:
    """A closed pane of a stack has this line alone."""
    _, _, width, height = pane["outer"]
    look, line = styles.look, styles.focused_line if focused else styles.line
    title = styled(look.accent + BOLD if focused else "", printable(pane["title"]))
    name = f"{look.mark(pane['status'])} {title}".strip()
    return edge("╭╮" if height > 1 else "╶╴", width, line, name, badges(pane, look))


def bottom_border(width: int, style: str) -> str:
    return edge("╰╯", width, style)


def box(
    look: Look, rows: Sequence[str], width: int, colour: str, title: str = "", note: str = "", footer: str = ""
) -> list[str]:
    side = styled(colour, "│")
    rule = side + styled(look.border, "─" * (width - 2)) + side
    lines = [
        edge("╭╮", width, colour, styled(colour + BOLD, printable(title)), note),
        *(rule if row == RULE else f"{side} {fit(row, width - 4)} {side}" for row in rows),
        edge("╰╯", width, colour, footer),
    ]
    return [over(look.panel, line) for line in lines]
