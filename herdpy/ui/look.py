"""A theme as styles for one terminal, and the small things that are drawn with them everywhere."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from rich.color import Color, ColorSystem

from herdpy.config.themes import TERMINAL_COLOURS, Theme
from herdpy.protocol.view import AgentStatus
from herdpy.vt import colours
from herdpy.vt.line import printable
from herdpy.vt.style import sgr, styled

BOLD = sgr("1")
#: They differ in shape, so that no colour is needed to tell them apart.
STATUS_MARKS: dict[AgentStatus, str] = {"blocked": "!", "done": "✓", "working": "●", "idle": "○", "unknown": "?"}


class Look(NamedTuple):
    panel: str = ""
    highlight: str = ""
    muted: str = ""
    border: str = ""
    accent: str = ""
    success: str = ""
    warning: str = ""
    error: str = ""

    def chip(self, text: str, colour: str | None = None) -> str:
        return styled((self.accent if colour is None else colour) + sgr("1;7"), f" {text} ")

    def key(self, name: str) -> str:
        return styled(self.accent + BOLD, printable(name))

    def hint(self, key: str, words: str) -> str:
        return f"{self.key(key)} {styled(self.muted, printable(words))}"

    def hints(self, hints: Iterable[tuple[str, str]]) -> str:
        return "  ".join(self.hint(*hint) for hint in hints)

    def of_status(self, status: AgentStatus) -> str:
        return {"blocked": self.error + BOLD, "done": self.success, "working": self.warning}.get(status, self.muted)

    def mark(self, status: AgentStatus | None) -> str:
        return styled(self.of_status(status), STATUS_MARKS[status]) if status else ""


def _colour_system() -> ColorSystem:
    """Few terminals lack 24-bit colour, and over SSH the others do not say that they have it."""
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return ColorSystem.TRUECOLOR
    lacks = os.environ.get("TERM_PROGRAM") == "Apple_Terminal" or os.environ.get("TERM", "").startswith("screen")
    return ColorSystem.EIGHT_BIT if lacks else ColorSystem.TRUECOLOR


def _style(colour: str, host: colours.Host, foreground: bool = True, otherwise: str = "") -> str:
    """`otherwise` stands in for a mixture until the terminal has told its colours."""
    if os.environ.get("NO_COLOR"):
        return ""
    if colour in TERMINAL_COLOURS:
        return sgr(str(TERMINAL_COLOURS[colour] + (0 if foreground else 10)))
    if colour.endswith("%"):
        if not {colours.FOREGROUND, colours.BACKGROUND} <= host.colours.keys():
            return sgr(otherwise)
        pairs = zip(host.colour(colours.FOREGROUND), host.colour(colours.BACKGROUND), strict=True)
        colour = "#" + bytes(back + (fore - back) * int(colour[:-1]) // 100 for fore, back in pairs).hex()
    return sgr(";".join(Color.parse(colour).downgrade(_colour_system()).get_ansi_codes(foreground)))


def look_of(theme: Theme, host: colours.Host) -> Look:
    return Look(
        panel=_style(theme.text, host) + _style(theme.panel, host, foreground=False),
        highlight=_style(theme.highlight, host, foreground=False),
        muted=_style(theme.muted, host, otherwise="2"),
        border=_style(theme.border, host, otherwise="90"),
        accent=_style(theme.accent, host),
        success=_style(theme.success, host),
        warning=_style(theme.warning, host),
        error=_style(theme.error, host),
    )
