"""Moving panes, within their tab and out of it."""

from typing import Literal

from herdpy.protocol.command import option
from herdpy.protocol.commands._shared import MAX_LABEL_LENGTH, MakesPane, OnPane
from herdpy.protocol.commands.layout_edit import Rearranges
from herdpy.protocol.commands.pane_layout import Direction


class PaneSwap(Rearranges, OnPane, method="pane.swap"):
    """Let two panes of a tab change places."""

    direction: Direction | None = option("With the neighbour on this side", default=None)
    target_pane_id: str | None = option("With this pane", default=None)
    step: int | None = option("With the pane so many steps on; -1 is the previous one", default=None)
    source_pane_id: str | None = option("Another way to name the first pane", default=None)


class PaneMove(Rearranges, OnPane, method="pane.move"):
    """Move a pane to another tab or workspace; by default to a tab of its own."""

    tab_id: str | None = option("Into this tab", default=None)
    target_pane_id: str | None = option("Beside this pane; by default the focused one of that tab", default=None)
    split: Literal["right", "down"] = option("On which side of it", default="right")
    ratio: float = option("The share that the other pane keeps", default=0.5, gt=0, lt=1)
    new_tab: bool = option("Into a new tab", default=False)
    workspace_id: str | None = option("The workspace of the new tab; by default its own", default=None)
    new_workspace: bool = option("Into a new workspace", default=False)
    label: str | None = option("The name of the new tab or workspace", default=None, max_length=MAX_LABEL_LENGTH)
    tab_label: str | None = option("The name of the new workspace's tab", default=None, max_length=MAX_LABEL_LENGTH)
    destination: dict[str, str | float | None] | None = option(
        "The same parameters as one object, whose type is tab, new_tab or new_workspace", default=None
    )
    focus: bool = option("Go there", default=False)


class PaneMoveToEdge(Rearranges, OnPane, method="pane.move_to_edge"):
    """Give a pane the whole of one side of its tab."""

    direction: Direction = option("The side")


class PaneStack(MakesPane, OnPane, method="pane.stack"):
    """Stack a new pane on a pane, or move the pane onto another's stack."""

    target_pane_id: str | None = option("Move the pane onto this one, of any tab", default=None)
    direction: Direction | None = option("Move the pane onto its neighbour on this side", default=None)
