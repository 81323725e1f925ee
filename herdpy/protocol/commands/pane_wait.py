"""Waiting for a pane's output."""

from typing import Literal, TypedDict

from herdpy.protocol.command import Command, Json, option
from herdpy.protocol.commands._shared import OnPane
from herdpy.protocol.commands.pane_io import Source

MAX_TIMEOUT_MS = 1 << 40


class OutputMatch(TypedDict):
    type: Literal["substring", "regex"]
    value: str


class Waits(Command):
    timeout_ms: int | None = option(
        "Give up after so many milliseconds", default=None, flags={"--timeout": None}, ge=0, le=MAX_TIMEOUT_MS
    )

    @property
    def seconds(self) -> float | None:
        return None if self.timeout_ms is None else self.timeout_ms / 1000


class PaneWaitForOutput(Waits, OnPane, method="pane.wait_for_output", cli="pane wait-output"):
    """Wait until a pane's text holds a match."""

    match: OutputMatch = option(
        "Text, or a regular expression, to look for",
        flags={
            "--match": lambda text: {"type": "substring", "value": text},
            "--regex": lambda text: {"type": "regex", "value": text},
        },
    )
    source: Source = option("The screen, or the scrollback followed by the screen", default="recent_unwrapped")
    lines: int | None = option("Look only at so many of the last lines", default=None, ge=0)

    def show(self, result: Json) -> str:
        return str(result["matched_line"])
