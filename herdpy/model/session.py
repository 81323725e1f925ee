"""The session: finding things in it, and adding and removing them."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from herdpy.errors import HerdpyError
from herdpy.model import layout
from herdpy.model.records import Closed, Pane, Tab, Workspace

Item = TypeVar("Item", Workspace, Tab)
Numbered = TypeVar("Numbered", bound=Workspace | Tab | Pane)


class Location(NamedTuple):
    workspace: Workspace
    tab: Tab
    pane: Pane

    @classmethod
    def focused_in(cls, workspace: Workspace, tab: Tab | None = None) -> "Location":
        tab = tab or workspace.tab
        return cls(workspace, tab, tab.pane(tab.focus))


def _names(item: Workspace | Tab | Pane, wanted: str) -> bool:
    return wanted == item.id or wanted == item.runtime_id


def _not_found(kind: str, wanted: str) -> HerdpyError:
    return HerdpyError(f"{kind}_not_found", f"there is no {kind} {wanted[:80]!r}; `herdpy {kind} list` shows them")


def _survivor(before: list[Item], after: list[Item], active: str) -> str:
    """The active one if it remains, else the nearest before it, else the first."""
    remaining = {item.id for item in after}
    ids = [item.id for item in before]
    up_to_active = ids[: ids.index(active) + 1] if active in ids else []
    candidates = up_to_active[::-1] + ids
    return next((candidate for candidate in candidates if candidate in remaining), "")


def reordered(items: list[Item], moving: list[Item], gap: int) -> list[Item]:
    """The list with some of its items moved to a gap, where 0 is before the first item and 1 after it."""
    before, after = ([item for item in part if item not in moving] for part in (items[:gap], items[gap:]))
    return before + moving + after


@dataclass(kw_only=True)
class Session:
    workspaces: list[Workspace] = field(default_factory=list)
    active_workspace: str = ""
    #: Oldest first.
    closed: list[Closed] = field(default_factory=list)
    #: The last runtime number handed out, by kind.
    numbers: dict[str, int] = field(default_factory=dict)

    def tabs(self) -> Iterator[tuple[Workspace, Tab]]:
        return ((workspace, tab) for workspace in self.workspaces for tab in workspace.tabs)

    def locations(self) -> Iterator[Location]:
        """Every pane, in layout order."""
        return (Location(workspace, tab, pane) for workspace, tab in self.tabs() for pane in tab.in_order())

    @property
    def focus(self) -> Location:
        """Where the user was last."""
        if not self.workspaces:
            raise HerdpyError("session_ended", "the session has no panes left")
        active = (workspace for workspace in self.workspaces if workspace.id == self.active_workspace)
        return Location.focused_in(next(active, self.workspaces[0]))

    def find_workspace(self, wanted: str) -> Location:
        """By stable or runtime id, with the pane that has its focus."""
        for workspace in self.workspaces:
            if _names(workspace, wanted):
                return Location.focused_in(workspace)
        raise _not_found("workspace", wanted)

    def find_tab(self, wanted: str) -> Location:
        for workspace, tab in self.tabs():
            if _names(tab, wanted):
                return Location.focused_in(workspace, tab)
        raise _not_found("tab", wanted)

    def find_pane(self, wanted: str) -> Location:
        for workspace, tab in self.tabs():
            for pane in tab.panes:
                if _names(pane, wanted):
                    return Location(workspace, tab, pane)
        raise _not_found("pane", wanted)

    def activate(self, workspace: Workspace, tab: Tab) -> None:
        self.active_workspace, workspace.active_tab = workspace.id, tab.id

    def number(self, item: Numbered) -> Numbered:
        """Give something a fresh runtime id."""
        kind = type(item).__name__.lower()
        item.number = self.numbers[kind] = self.numbers.get(kind, 0) + 1
        return item

    def detach(self, pane_ids: set[str]) -> None:
        """Take panes out, and with them any tab or workspace that they leave empty."""
        for _, tab in self.tabs():
            if any(pane.id in pane_ids for pane in tab.panes):
                tab.keep({pane.id for pane in tab.panes} - pane_ids)
        self._drop_empty()

    def leave(self, tab: Tab, pane: Pane) -> None:
        """Take a pane that has joined another tab out of its old one."""
        tab.keep({other.id for other in tab.panes if other is not pane})
        self._drop_empty()

    def _drop_empty(self) -> None:
        for workspace in self.workspaces:
            tabs = [tab for tab in workspace.tabs if tab.panes]
            workspace.tabs, workspace.active_tab = tabs, _survivor(workspace.tabs, tabs, workspace.active_tab)
        left = [workspace for workspace in self.workspaces if workspace.tabs]
        self.workspaces, self.active_workspace = left, _survivor(self.workspaces, left, self.active_workspace)

    def close(self, workspace: Workspace, pane_ids: set[str], now: float, confirmed: bool) -> None:
        """Take panes of one workspace out, and remember where they were."""
        tabs = [replace(tab, panes=[pane for pane in tab.panes if pane.id in pane_ids]) for tab in workspace.tabs]
        positions = {tab.id: index for index, tab in enumerate(tabs) if tab.panes}
        positions[workspace.id] = self.workspaces.index(workspace)
        copy = deepcopy(replace(workspace, tabs=[tab for tab in tabs if tab.panes]))
        self.closed.append(Closed(workspace=copy, positions=positions, closed_at=now, confirmed=confirmed))
        self.detach(pane_ids)

    def graft(self, workspaces: Iterable[Workspace], positions: Mapping[str, int]) -> None:
        """Add panes in their workspaces and tabs, joining those that are here already.

        A layout may name panes that have no record in its tab: they show where the others belong.
        """
        for workspace in workspaces:
            tabs = workspace.tabs
            home = next((found for found in self.workspaces if found.id == workspace.id), None)
            here = {tab.id: tab for _, tab in self.tabs()}
            fresh = [tab for tab in tabs if tab.id not in here]
            if home is None and fresh:
                home = replace(workspace, tabs=[])
                self.workspaces.insert(positions.get(home.id, len(self.workspaces)), home)
            for tab in tabs:
                if tab.id in here:
                    _join(here[tab.id], tab)
                elif home:
                    tab.keep({pane.id for pane in tab.panes})
                    home.tabs.insert(positions.get(tab.id, len(home.tabs)), tab)
            if home:
                home.active_tab = home.tab.id
        if self.workspaces:
            self.active_workspace = self.focus.workspace.id


def _join(tab: Tab, earlier: Tab) -> None:
    for pane in earlier.panes:
        tab.panes.append(pane)
        if pane.id != earlier.floating:
            tab.layout = layout.put_back(tab.layout, pane.id, earlier.layout)
        elif tab.floating is None:
            tab.floating = pane.id
        else:
            tab.layout = layout.Split("right", 0.5, tab.layout, pane.id)
    tab.set_focus(tab.focus)
