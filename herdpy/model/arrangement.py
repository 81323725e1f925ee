"""Where every pane of a session was at one moment, and putting them back there."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from herdpy.model import layout
from herdpy.model.ids import new_id
from herdpy.model.records import Pane, Tab, Workspace
from herdpy.model.session import Location, Session


class Shape(NamedTuple):
    """What a layout edit may change about a tab."""

    workspace: str
    layout: layout.Node
    floating: str | None


class Arrangement:
    def __init__(self, session: Session, ignored: Collection[str] = ()) -> None:
        #: Copies of the workspaces and tabs. The panes' records are shared.
        self.workspaces: list[Workspace] = []
        for workspace in session.workspaces:
            if tabs := [copy for tab in workspace.tabs if (copy := _copy_without(tab, ignored)).panes]:
                self.workspaces.append(replace(workspace, tabs=tabs))
        self.tabs = {tab.id: tab for workspace in self.workspaces for tab in workspace.tabs}
        self.panes = {pane.id: pane for tab in self.tabs.values() for pane in tab.panes}
        self.active_tab = session.focus.tab.id if session.workspaces else ""
        #: By tab, in order.
        self.shapes = {
            tab.id: Shape(workspace.id, layout.shape(tab.layout), tab.floating)
            for workspace in self.workspaces
            for tab in workspace.tabs
        }
        self.zoomed = {tab.id: tab.focus for tab in self.tabs.values() if tab.zoomed}

    def has_shape_of(self, other: "Arrangement") -> bool:
        return list(self.shapes.items()) == list(other.shapes.items())

    def looks_like(self, other: "Arrangement") -> bool:
        return self.has_shape_of(other) and self.zoomed == other.zoomed

    def tabs_unlike(self, other: "Arrangement") -> list[str]:
        return [
            tab
            for tab, shape in self.shapes.items()
            if (shape, self.zoomed.get(tab)) != (other.shapes.get(tab), other.zoomed.get(tab))
        ]

    def place_of_change(self, other: "Arrangement", session: Session) -> Location:
        """Where to look, in a session so arranged, to see how this differs from another."""
        changed = self.tabs_unlike(other)
        if self.active_tab in (changed or self.tabs):
            return session.find_tab(self.active_tab)
        return session.find_tab(next(iter(changed or self.tabs)))

    def impose(self, session: Session, changed: Collection[str]) -> None:
        """Arrange a session, which has all of these panes, in this way. The `changed` tabs get their focus back too.

        A pane that has no place here stays in its tab if that has none either, and else gets a tab of its own.
        """
        records = {place.pane.id: place.pane for place in session.locations()}
        tabs = {tab.id: tab for _, tab in session.tabs()}
        others = self._take_others(session)
        present = {workspace.id: workspace for workspace in session.workspaces}
        order = list(present.values())
        for workspace in order:
            workspace.tabs = []
        session.workspaces = []
        for copy in self.workspaces:
            workspace = present.get(copy.id) or session.number(replace(copy))
            workspace.tabs = [tabs.get(tab.id) or session.number(replace(tab)) for tab in copy.tabs]
            session.workspaces.append(workspace)
            for tab in workspace.tabs:
                _refill(tab, self.tabs[tab.id], records, tab.id in changed)
        for workspace, index, tab in others:
            workspace.tabs.insert(index, tab)
            if workspace not in session.workspaces:
                session.workspaces.insert(order.index(workspace), workspace)
        for workspace in session.workspaces:
            workspace.active_tab = workspace.tab.id
        session.active_workspace = session.focus.workspace.id

    def _take_others(self, session: Session) -> list[tuple[Workspace, int, Tab]]:
        """Tabs for the panes that have no place here, each with where it goes."""
        others = []
        for workspace, tab in session.tabs():
            if strangers := {pane.id for pane in tab.panes} - self.panes.keys():
                index = workspace.tabs.index(tab)
                if tab.id in self.tabs:
                    index, tab = len(workspace.tabs), session.number(replace(tab, id=new_id(), label=None))
                tab.keep(strangers)
                others.append((workspace, index, tab))
        return others


def _copy_without(tab: Tab, ignored: Collection[str]) -> Tab:
    copy = replace(tab, panes=tab.panes[:])
    kept = {pane.id for pane in tab.panes if pane.id not in ignored}
    if len(kept) < len(tab.panes):
        copy.keep(kept)
    return copy


def _refill(tab: Tab, earlier: Tab, records: dict[str, Pane], with_focus: bool) -> None:
    panes = [records[pane.id] for pane in earlier.panes]
    if with_focus or set(panes) != set(tab.panes) or layout.shape(tab.layout) != layout.shape(earlier.layout):
        tab.panes, tab.layout, tab.floating = panes, earlier.layout, earlier.floating
        tab.focus, tab.last_focus, tab.zoomed = earlier.focus, earlier.last_focus, earlier.zoomed
