"""Tabs."""

from herdpy.protocol.command import Command, argument, option
from herdpy.protocol.commands._shared import InWorkspace, MakesPane, OnTab, Renames, TakesLabel


class TabList(InWorkspace, method="tab.list"):
    """List the tabs."""

    columns = ("tab_id", "workspace_id", "label", "focused", "pane_count", "agent_status")


class TabCreate(MakesPane, TakesLabel, InWorkspace, method="tab.create"):
    """Make a tab with one shell."""


class TabGet(OnTab, method="tab.get"):
    """Show a tab."""


class TabFocus(OnTab, method="tab.focus"):
    """Go to a tab."""


class TabSelect(Command, method="tab.select"):
    """Go to the tab with a number in the tab bar."""

    number: int = argument("From 1", ge=1)


class TabCycle(Command, method="tab.cycle"):
    """Go to the next tab, or to another so many steps away."""

    step: int = option("How many to go on; -1 is the previous one", default=1)


class TabRename(Renames, OnTab, method="tab.rename"):
    """Rename a tab."""


class TabClose(OnTab, method="tab.close"):
    """Close a tab and end its programs."""
