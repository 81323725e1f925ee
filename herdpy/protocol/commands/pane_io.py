"""Reading what a pane shows, and typing into it."""

from typing import Literal

from herdpy.protocol.command import Command, Json, argument, option
from herdpy.protocol.commands._shared import OnPane

Source = Literal["visible", "recent", "recent_unwrapped", "detection"]


class Reads(Command):
    source: Source = option("The screen, or the scrollback followed by the screen", default="recent")
    lines: int | None = option("Only so many of the last lines", default=None, ge=0)
    format: Literal["text", "ansi"] = option("Whether to keep colours", default="text")
    strip_ansi: bool = option("Turned off, the same as the format ansi", default=True)
    prints_text = True

    def show(self, result: Json) -> str:
        return str(result["read"]["text"])


class PaneRead(Reads, OnPane, method="pane.read"):
    """Print a pane's text."""


class PaneSendText(OnPane, method="pane.send_text"):
    """Type text into a pane, exactly as given."""

    text: str = argument("The text")


class PaneSendKeys(OnPane, method="pane.send_keys"):
    """Press keys in a pane."""

    keys: list[str] = argument("Keys such as enter, ctrl+c or a")


class PaneSendInput(OnPane, method="pane.send_input", cli=""):
    """Paste text into a pane, then press keys."""

    text: str = option("The text", default="")
    keys: list[str] = option("The keys", default=[])


class PaneRun(OnPane, method="pane.run"):
    """Enter a command in a pane."""

    command: str = argument("The command line")


class PaneClearHistory(OnPane, method="pane.clear_history"):
    """Erase a pane's scrollback, on disk too."""
