"""Rearranging the panes that there are: within a tab, and between tabs."""

from collections.abc import Callable

from herdpy.model import edits, geometry, layout
from herdpy.model.boxes import area_of
from herdpy.model.layout import Direction, Node
from herdpy.model.records import Pane, Tab, Workspace
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals
from herdpy.server.workbench import check_room


def neighbour_of(place: Location, direction: Direction) -> Pane | None:
    _, tab, pane = place
    rects = geometry.tiles(tab.layout, area_of(tab))
    found = geometry.neighbour(rects, pane.id, direction, tab.last_focus) if pane.id in rects else None
    return tab.pane(found) if found else None


def outcome(describe: Describe, place: Location, changed: bool, reason: str = "unchanged") -> Json:
    """The fields that every reply to a layout change has."""
    layout = describe.layout(place.workspace, place.tab)
    return {
        "changed": changed,
        "reason": None if changed else reason,
        "focused_pane_id": layout["focused_pane_id"],
        "layout": layout,
    }


class Arranger:
    def __init__(self, session: Session, signals: Signals) -> None:
        self._session = session
        self._signals = signals

    def set_layout(self, tab: Tab, tree: Node) -> bool:
        """Whether that was a change. A floating pane that the tree holds stops floating."""
        if tree == tab.layout:
            return False
        _lay_out(tab, tree)
        self._signals.changed.emit()
        return True

    def swap(self, tab: Tab, one: str, other: str) -> None:
        names = {one: other, other: one}
        tab.floating = names.get(tab.floating or "", tab.floating)
        self.set_layout(tab, layout.renamed(tab.layout, names))

    def join(self, place: Location, target: Location, edit: Callable[[Node], Node]) -> Location:
        """Move a pane into the tab of another. `edit` adds it to a layout that lacks it."""
        tab, pane = target.tab, place.pane
        _lay_out(tab, edit(edits.without(tab.layout, pane.id) or tab.layout))
        if tab is not place.tab:
            tab.panes.append(pane)
            self._session.leave(place.tab, pane)
        self._signals.changed.emit()
        return target._replace(pane=pane)

    def to_new_tab(self, place: Location, workspace: Workspace, label: str | None) -> Location:
        tab = self._session.number(Tab.of_pane(place.pane, place.tab.size, label or None))
        workspace.tabs.append(tab)
        self._session.leave(place.tab, place.pane)
        self._signals.changed.emit()
        return Location(workspace, tab, place.pane)

    def to_new_workspace(self, place: Location, label: str | None, tab_label: str | None) -> Location:
        workspace = self._session.number(Workspace(label=label or None, cwd=place.pane.cwd, tabs=[]))
        self._session.workspaces.append(workspace)
        return self.to_new_tab(place, workspace, tab_label)


def _lay_out(tab: Tab, tree: Node) -> None:
    check_room(tab, tree)
    tab.layout, tab.zoomed = tree, False
    if tab.floating in layout.leaves(tree):
        tab.floating = None
    tab.set_focus(tab.focus)
