"""The order of tabs, and typing into all of a tab's panes."""

from typing import Literal

from herdpy.protocol.command import Command, option
from herdpy.protocol.commands._shared import OnTab


class Reorders(Command):
    insert_index: int | None = option("The gap that it goes to, as they stand now: 0 is the front", default=None, ge=0)
    step: int | None = option("How many places it goes on; -1 is one back", default=None)


class TabMove(Reorders, OnTab, method="tab.move"):
    """Move a tab along the tab bar."""

    columns = ("tab_id", "number", "label", "focused")


class TabSynchronize(OnTab, method="tab.synchronize"):
    """Type into every pane of a tab at once."""

    mode: Literal["toggle", "on", "off"] = option("Whether typing goes to every pane", default="toggle")
