"""The box around a pane, with its title and badges."""

from typing import NamedTuple

from herdpy.protocol.view import AgentStatus, PaneView
from herdpy.vt.graphemes import text_width
from herdpy.vt.line import cut, printable
from herdpy.vt.style import sgr, styled

#: They differ in shape, so that no colour is needed to tell them apart.
STATUS_MARKS: dict[AgentStatus | None, str] = {"blocked": "!", "done": "✓", "working": "●", "idle": "○", "unknown": "?"}


class BorderStyles(NamedTuple):
    line: str = sgr("90")
    title: str = ""
    focused_line: str = sgr("34")
    focused_title: str = sgr("1;34")
    badge: str = sgr("33")


def shortened(text: str, width: int) -> str:
    text = printable(text)
    return text if text_width(text) <= width else cut(text, 0, max(0, width - 1)) + "…" * (width > 0)


def top_border(pane: PaneView, focused: bool, styles: BorderStyles) -> str:
    """A closed pane of a stack has this line alone."""
    _, _, width, height = pane["outer"]
    line, title_style = (styles.focused_line, styles.focused_title) if focused else (styles.line, styles.title)
    left, right = "╭╮" if height > 1 else "╶╴"
    if width < 8:
        return styled(line, (left + "─" * (width - 2) + right)[:width])
    badges = shortened("".join(f" {badge} " for badge in pane["badges"]), width - 8)
    room = width - 4 - text_width(badges)
    name = f"{STATUS_MARKS.get(pane['status'], '')} {pane['title']}".strip()
    title = f" {shortened(name, room - 2)} " if name else ""
    rule = "─" * (room - text_width(title))
    parts = ((line, left + "─"), (title_style, title), (line, rule), (styles.badge, badges), (line, "─" + right))
    return "".join(styled(style, text) for style, text in parts)


def bottom_border(width: int, style: str) -> str:
    return styled(style, ("╰" + "─" * (width - 2) + "╯")[:width])
