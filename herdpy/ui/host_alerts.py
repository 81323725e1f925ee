"""Bells, notifications and copied text, in the form that the user's terminal understands."""

import base64
import re
from collections.abc import Mapping

from herdpy.vt.alerts import Alert
from herdpy.vt.line import printable

_knows_osc_777 = re.compile("foot|ghostty|konsole|rxvt|warp|wezterm").search
_knows_osc_9 = re.compile("iterm|herdpy").search


def guess_terminal(environment: Mapping[str, str]) -> str:
    """A name to go by until the terminal gives its own, which it also does through ssh."""
    return environment.get("TERM_PROGRAM") or environment.get("LC_TERMINAL") or environment.get("TERM", "")


def _notification(title: str, text: str, terminal: str) -> str:
    if "kitty" in terminal:
        encoded = base64.b64encode(f"{title}: {text}".encode()).decode()
        return f"\x1b]99;e=1;{encoded}\x1b\\"
    if _knows_osc_777(terminal):
        return f"\x1b]777;notify;{title.replace(';', ',')};{text}\x1b\\"
    # A leading number would make OSC 9 another command.
    notification = f"\x1b]9;{' ' * title[0].isdigit()}{title}: {text}\x1b\\"
    # The rest may drop it unseen, but most of them mark their window for a bell.
    return notification if _knows_osc_9(terminal) else notification + "\a"


def spell(alert: Alert, terminal: str) -> str:
    text, title = printable(alert.text), printable(alert.title)
    if alert.kind == "bell":
        return "\a"
    if alert.kind == "clipboard":
        return f"\x1b]52;{'p' if title == 'p' else 'c'};{text}\a"
    return _notification(title or "herdpy", text, terminal.lower())
