"""Making, finding, naming and closing panes."""

from typing import Literal

from herdpy.protocol.command import Command, argument, option
from herdpy.protocol.commands._shared import InWorkspace, MakesPane, OnPane, Renames


class PaneList(InWorkspace, method="pane.list"):
    """List the panes, in layout order."""

    columns = ("pane_id", "tab_id", "workspace_id", "focused", "label", "agent", "cwd")


class PaneCurrent(Command, method="pane.current"):
    """Show the calling pane, else the focused one."""

    caller_pane_id: str | None = option("The calling pane", default=None, flags={"--pane": None})


class PaneGet(OnPane, method="pane.get"):
    """Show a pane."""


class PaneProcessInfo(OnPane, method="pane.process_info"):
    """Show a pane's shell and its foreground processes."""


class PaneSplit(MakesPane, InWorkspace, method="pane.split"):
    """Split a pane in two."""

    target_pane_id: str | None = argument("The pane; by default the calling one, else the focused one", default=None)
    direction: Literal["right", "down"] = option("Where the new pane goes", default="right")
    ratio: float = option("The share that the old pane keeps", default=0.5, gt=0, lt=1)
    right_click: Literal["herdr", "pane"] | None = option("Accepted for herdr's tools; always pane", default=None)


class PaneRename(Renames, OnPane, method="pane.rename"):
    """Rename a pane."""


class PaneClose(OnPane, method="pane.close"):
    """Close a pane and end its programs."""


class PaneReopen(Command, method="pane.reopen"):
    """Bring back what was closed last, with its place, directory and history."""

    focus: bool = option("Go there", default=False)


class PanePrivate(OnPane, method="pane.private"):
    """Keep a pane's history and command lines off the disk, and delete what is there."""

    mode: Literal["toggle", "on", "off"] = option("Whether the pane is private", default="toggle")
