"""What the user wanted, apart from what is running. These fields are also those of the saved format."""

import os
import shlex
from dataclasses import dataclass, field
from typing import Literal

from herdpy.model import layout
from herdpy.model.geometry import Size
from herdpy.model.ids import new_id
from herdpy.model.layout import Node

DEFAULT_SIZE = (80, 24)


@dataclass(frozen=True)
class Job:
    """A command in a pane's foreground. One that is `offered` runs only on a key press."""

    argv: tuple[str, ...]
    cwd: str = ""
    env: dict[str, str] = field(default_factory=dict)
    offered: bool = False
    #: Variables that it must not inherit.
    unset: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.argv[2] if len(self.argv) == 3 and self.argv[:2] == ("sh", "-c") else shlex.join(self.argv)


@dataclass(frozen=True)
class Agent:
    """A coding agent, and all that resuming its conversation takes."""

    kind: str
    conversation: str | None = None
    conversation_kind: Literal["id", "path"] = "id"
    #: Where the conversation was learnt from.
    source: str = ""
    name: str | None = None
    cwd: str = ""
    #: The options and variables of its launch that carry over.
    options: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    #: Those of its variables that were not set.
    unset: tuple[str, ...] = ()
    offered: bool = False
    #: When the user quit it. It stays in the save a while longer, in case the machine is going down.
    quit_at: float | None = None


@dataclass(frozen=True)
class Worktree:
    repo_root: str
    checkout_path: str
    is_linked: bool = True


@dataclass(kw_only=True, eq=False)
class Pane:
    id: str = field(default_factory=new_id)
    number: int = 0
    label: str | None = None
    cwd: str = ""
    env: dict[str, str] = field(default_factory=dict)
    job: Job | None = None
    agent: Agent | None = None
    #: Keeps the pane's history and command lines off the disk.
    private: bool = False

    @property
    def runtime_id(self) -> str:
        return f"p{self.number}"


@dataclass(kw_only=True, eq=False)
class Tab:
    id: str = field(default_factory=new_id)
    number: int = 0
    label: str | None = None
    layout: Node
    panes: list[Pane]
    focus: str = ""
    last_focus: str | None = None
    zoomed: bool = False
    size: Size = DEFAULT_SIZE
    #: The one pane that is not in the layout. It shows while it has the focus.
    floating: str | None = None
    #: Whether typing goes to every pane.
    synchronized: bool = False

    @classmethod
    def of_pane(cls, pane: Pane, size: Size, label: str | None = None) -> "Tab":
        return cls(label=label, layout=pane.id, panes=[pane], focus=pane.id, size=size)

    @property
    def runtime_id(self) -> str:
        return f"t{self.number}"

    def pane(self, pane_id: str) -> Pane:
        return next(pane for pane in self.panes if pane.id == pane_id)

    def in_order(self) -> list[Pane]:
        by_id = {pane.id: pane for pane in self.panes}
        return [by_id[pane] for pane in (*layout.leaves(self.layout), self.floating) if pane]

    def set_focus(self, pane_id: str) -> None:
        if pane_id != self.focus:
            self.last_focus, self.focus, self.zoomed = self.focus, pane_id, False
        if pane_id != self.floating:
            self.layout = layout.opened(self.layout, pane_id)

    def keep(self, pane_ids: set[str]) -> None:
        """Drop every other pane. If none is left, the tab is the caller's to drop."""
        order = layout.leaves(self.layout)
        self.panes = [pane for pane in self.panes if pane.id in pane_ids]
        if not self.panes:
            return
        self.floating = self.floating if self.floating in pane_ids else None
        tree = layout.keep(self.layout, pane_ids)
        if tree is None:
            tree, self.floating = self.panes[0].id, None
        self.layout = tree
        if self.focus not in pane_ids:
            earlier = order[: order.index(self.focus)] if self.focus in order else []
            nearest = [self.last_focus, *reversed(earlier), *layout.leaves(tree)]
            self.set_focus(next(pane for pane in nearest if pane in pane_ids and pane != self.floating and pane))
        self.last_focus = self.last_focus if self.last_focus in pane_ids else None
        self.zoomed = self.zoomed and not isinstance(tree, str)


@dataclass(kw_only=True, eq=False)
class Workspace:
    id: str = field(default_factory=new_id)
    number: int = 0
    label: str | None = None
    cwd: str = ""
    tabs: list[Tab]
    active_tab: str = ""
    #: Counts the saves in which the workspace had changed.
    revision: int = 0
    worktree: Worktree | None = None

    @property
    def runtime_id(self) -> str:
        return f"w{self.number}"

    @property
    def name(self) -> str:
        return self.label or os.path.basename(self.cwd) or "/"

    @property
    def tab(self) -> Tab:
        """The active one."""
        return next((tab for tab in self.tabs if tab.id == self.active_tab), self.tabs[0])

    @property
    def panes(self) -> list[Pane]:
        return [pane for tab in self.tabs for pane in tab.in_order()]


@dataclass(kw_only=True, eq=False)
class Closed:
    """Panes that were closed together, in a copy of their workspace that has no other pane's record."""

    workspace: Workspace
    #: The place that the workspace, and each of its tabs, had among its kind.
    positions: dict[str, int] = field(default_factory=dict)
    closed_at: float = 0
    #: False while the end of its shell may yet turn out to be the machine going down.
    confirmed: bool = True

    @property
    def panes(self) -> list[Pane]:
        return [pane for tab in self.workspace.tabs for pane in tab.panes]
