"""What tools say about a pane or a workspace, for display only."""

from typing import Literal

from herdpy.protocol.command import Command, option
from herdpy.protocol.commands._shared import OnPane, OnWorkspace

MAX_TTL_MS = 86_400_000
Status = Literal["idle", "working", "blocked", "done", "unknown"]


class Reports(Command):
    source: str = option("Who reports", pattern=r"^[A-Za-z0-9:._-]{1,80}$")
    tokens: dict[str, str | None] = option(
        "A named value, as NAME=VALUE; may be repeated",
        default={},
        flags={"--token": None, "--clear-token": lambda name: (name, None)},
        max_length=16,
    )
    seq: int | None = option("Ignore this report if the source has sent a number as high", default=None, ge=0)
    ttl_ms: int | None = option("Forget it after so many milliseconds", default=None, ge=1, le=MAX_TTL_MS)


class PaneReportMetadata(Reports, OnPane, method="pane.report_metadata"):
    """Set a pane's title and named values."""

    title: str | None = option("The title on its border, unless the pane has a name", default=None)
    display_agent: str | None = option("The name to show for its agent", default=None)
    state_labels: dict[Status, str] = option(
        "Words for a state of its agent, as STATE=TEXT", default={}, flags={"--state-label": None}
    )
    clear_title: bool = option("Forget the title", default=False)
    clear_display_agent: bool = option("Forget the agent's name", default=False)
    clear_state_labels: bool = option("Forget the words for states", default=False)
    agent: str | None = option("Show all but the tokens only while this agent runs there", default=None, max_length=80)
    applies_to_source: str | None = option(
        "Show all but the tokens only while this source reports the agent", default=None, max_length=80
    )


class WorkspaceReportMetadata(Reports, OnWorkspace, method="workspace.report_metadata"):
    """Set a workspace's named values."""


class PaneInputSet(OnPane, method="pane.input.set", cli="pane input"):
    """Confirm that right clicks go to a program that asks for the mouse."""

    right_click: Literal["herdr", "pane"] = option("Only pane is accepted")
