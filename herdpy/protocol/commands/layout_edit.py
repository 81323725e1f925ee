"""Rearranging a whole tab, and taking changes back."""

from typing import Literal

from herdpy.protocol.command import Command, Json, argument, option
from herdpy.protocol.commands._shared import OnPane


class Rearranges(Command):
    """People see the new layout on their screen, so they are told only why there is none."""

    def show(self, result: Json) -> str:
        outcome = result.get("swap") or result.get("move_result") or result
        reason = outcome.get("reason")
        return f"Nothing changed ({reason.replace('_', ' ')})" if reason else ""


class OnLayout(Rearranges):
    tab_id: str | None = option("The tab; by default that of the calling pane, else the active one", default=None)
    pane_id: str | None = option("The tab of this pane", default=None)


class _Travels(Command):
    focus: bool = option("Go to the tab that changes", default=True)

    def show(self, result: Json) -> str:
        return "".join(f"{pane} stays open, as a program is running there\n" for pane in result["kept_pane_ids"])


class LayoutFlip(Rearranges, OnPane, method="layout.flip"):
    """Turn a pane's split from side by side to one above the other, or back."""


class LayoutEven(OnLayout, method="layout.even"):
    """Give the panes of each row and column equal shares."""


class LayoutPreset(OnLayout, method="layout.preset"):
    """Arrange a tab's panes in a preset layout."""

    name: Literal["next", "columns", "rows", "main", "grid"] = argument("The preset", default="next")


class LayoutSetSplitRatio(OnLayout, method="layout.set_split_ratio"):
    """Set the share that the first side of a split gets."""

    ratio: float = option("The share", gt=0, lt=1)
    path: list[bool] = option(
        "A step from the root to the split, 0 for the first side and 1 for the second; may be repeated", default=[]
    )


class LayoutUndo(_Travels, method="layout.undo"):
    """Take back the last layout change, or the last close."""


class LayoutRedo(_Travels, method="layout.redo"):
    """Make the change again that was last taken back."""
