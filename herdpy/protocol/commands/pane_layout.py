"""Moving among panes, and arranging them."""

from typing import Literal

from herdpy.protocol.command import Command, option
from herdpy.protocol.commands._shared import OnPane

Direction = Literal["left", "right", "up", "down"]


class PaneLayout(OnPane, method="pane.layout"):
    """Show where the panes of a tab lie."""


class PaneFocus(OnPane, method="pane.focus"):
    """Go to a pane, or to its neighbour."""

    direction: Direction | None = option("Go to the neighbour on this side", default=None)


class PaneFocusDirection(OnPane, method="pane.focus_direction", cli=""):
    """Go to a pane's neighbour."""

    direction: Direction = option("The side")


class PaneNeighbor(OnPane, method="pane.neighbor"):
    """Name a pane's neighbour."""

    direction: Direction = option("The side")


class PaneEdges(OnPane, method="pane.edges"):
    """Show which edges of its tab a pane touches."""


class PaneCycle(Command, method="pane.cycle"):
    """Go to the next pane of the tab, or to another so many steps away."""

    step: int = option("How many to go on; -1 is the previous one", default=1)


class PaneLast(Command, method="pane.last"):
    """Go to the pane of the tab that had the focus before."""


class PaneResize(OnPane, method="pane.resize"):
    """Move a pane's border."""

    direction: Direction = option("Where the border moves")
    amount: float = option("How far, as a share of the split", default=0.05, gt=0, le=1)


class PaneZoom(OnPane, method="pane.zoom"):
    """Let a pane fill its tab, or return it to its place."""

    mode: Literal["toggle", "on", "off"] = option("Whether the pane fills the tab", default="toggle")


class PaneFloat(OnPane, method="pane.float"):
    """Show or hide the floating pane of a pane's tab, which is made if there is none."""

    mode: Literal["toggle", "show", "hide"] = option("Whether it shows; hidden, it keeps running", default="toggle")
