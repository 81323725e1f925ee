"""Making loaded workspaces sound: ids of our form, each used once, and trees that agree with their records."""

from collections.abc import Iterable

from herdpy.model import layout
from herdpy.model.geometry import MAX_SIDE
from herdpy.model.ids import is_stable_id, new_id
from herdpy.model.records import Pane, Tab, Workspace


def stable_ids(workspaces: Iterable[Workspace]) -> set[str]:
    ids = set()
    for workspace in workspaces:
        ids.add(workspace.id)
        for tab in workspace.tabs:
            ids |= {tab.id, *(pane.id for pane in tab.panes)}
    return ids


def _claim(item: Workspace | Tab | Pane, taken: set[str]) -> str:
    """Give the item a new id if its own will not do. Returns the one it had."""
    old = item.id
    if old in taken or not is_stable_id(old):
        item.id = new_id()
    taken.add(item.id)
    return old


def _repair_tab(tab: Tab, taken: set[str], prune: bool) -> None:
    names: dict[str, str] = {}
    for pane in tab.panes:
        names.setdefault(_claim(pane, taken), pane.id)
    tab.focus, tab.floating = names.get(tab.focus, tab.focus), names.get(tab.floating or "")
    tab.last_focus = names.get(tab.last_focus or "")
    placed = {tab.floating}

    def place(leaf: str) -> str | None:
        pane_id = names.get(leaf, None if prune else leaf)
        if pane_id in placed:
            return None
        placed.add(pane_id)
        return pane_id

    tree = layout.map_leaves(tab.layout, place)
    if strays := tuple(pane.id for pane in tab.panes if pane.id not in placed):
        stack = layout.Stack(strays, strays[0]) if len(strays) > 1 else strays[0]
        tree = stack if tree is None else layout.Split("right", 0.5, tree, stack)
    if tree is None:
        tree, tab.floating = tab.panes[0].id, None
    tab.layout = tree
    tab.size = (min(max(2, tab.size[0]), MAX_SIDE), min(max(1, tab.size[1]), MAX_SIDE))
    if prune:
        tab.keep({pane.id for pane in tab.panes})
        tab.set_focus(tab.focus)


def repair(workspaces: list[Workspace], taken: set[str], prune: bool = True) -> list[Workspace]:
    """Mend the workspaces in place, and return those that have a pane. The ids that they use join `taken`.

    Without `prune`, leaves that have no record stay, as they must in the layout of closed panes.
    """
    for workspace in workspaces:
        _claim(workspace, taken)
        workspace.tabs = [tab for tab in workspace.tabs if tab.panes]
        names = {_claim(tab, taken): tab.id for tab in reversed(workspace.tabs)}
        for tab in workspace.tabs:
            _repair_tab(tab, taken, prune)
        if workspace.tabs:
            workspace.active_tab = names.get(workspace.active_tab, workspace.tabs[0].id)
    return [workspace for workspace in workspaces if workspace.tabs]
