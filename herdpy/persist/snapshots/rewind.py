"""Putting a workspace back as a snapshot has it. No pane ends. This touches nothing but the session it is given."""

from collections.abc import Callable
from dataclasses import replace

from herdpy.model.arrangement import Arrangement
from herdpy.model.layout import shape
from herdpy.model.records import Pane, Workspace
from herdpy.model.session import Session


def _looks(workspace: Workspace) -> object:
    return workspace.label, [(tab.id, tab.label, shape(tab.layout), tab.floating, tab.zoomed) for tab in workspace.tabs]


def _is_arranged(session: Session, saved: Workspace) -> bool:
    """Newer tabs at its end stay where they are."""
    homes = (workspace for workspace in session.workspaces if workspace.id == saved.id)
    return any(_looks(replace(home, tabs=home.tabs[: len(saved.tabs)])) == _looks(saved) for home in homes)


def preview(session: Session, saved: Workspace) -> dict[str, int]:
    live = {place.pane.id for place in session.locations()}
    held, tab_ids = {pane.id for pane in saved.panes}, {tab.id for tab in saved.tabs}
    in_its_tabs = {pane.id for _, tab in session.tabs() if tab.id in tab_ids for pane in tab.panes}
    return {
        "restored_panes": len(held - live),
        "kept_panes": len(held & live),
        "newer_panes": len(in_its_tabs - held),
        "layout_changed": not _is_arranged(session, saved),
    }


def rewind(session: Session, saved: Workspace, land: Callable[[list[Workspace]], object]) -> None:
    """`land` brings panes into the session."""
    live = {place.pane.id: place.pane for place in session.locations()}
    sizes = {tab.id: tab.size for _, tab in session.tabs()}
    for tab in saved.tabs:
        tab.size = sizes.get(tab.id, session.focus.tab.size)
    target = Arrangement(Session(workspaces=[saved]))
    if returning := [pane for pane in saved.panes if pane.id not in live]:
        _take_from_closed(session, returning)
        _spare_conversations(returning, list(live.values()))
        tabs = [replace(tab, panes=[pane for pane in tab.panes if pane in returning]) for tab in saved.tabs]
        land([replace(saved, tabs=[tab for tab in tabs if tab.panes])])
    order = [*(workspace.id for workspace in session.workspaces), saved.id]
    target.impose(session, target.tabs)
    session.workspaces.sort(key=lambda workspace: order.index(workspace.id))
    home = session.find_workspace(saved.id).workspace
    home.label, home.active_tab = saved.label, saved.active_tab
    home.tabs.sort(key=lambda tab: tab.id not in target.tabs)
    for tab, wanted in zip(home.tabs, saved.tabs, strict=False):
        tab.label = wanted.label


def _take_from_closed(session: Session, returning: list[Pane]) -> None:
    """Or reopening them would make a second of each."""
    ids = {pane.id for pane in returning}
    as_closed = {pane.id: pane for closed in session.closed for pane in closed.panes}
    for pane in returning:
        if later := as_closed.get(pane.id):
            pane.private |= later.private
            if later.agent and not (pane.agent or pane.job):
                pane.agent = replace(later.agent, offered=True)
    for closed in session.closed:
        for tab in closed.workspace.tabs:
            tab.panes = [pane for pane in tab.panes if pane.id not in ids]
        closed.workspace.tabs = [tab for tab in closed.workspace.tabs if tab.panes]
    session.closed[:] = [closed for closed in session.closed if closed.panes]


def _spare_conversations(returning: list[Pane], live: list[Pane]) -> None:
    """One that a live pane has is only offered."""
    taken = {(pane.agent.kind, pane.agent.conversation) for pane in live if pane.agent}
    for pane in returning:
        if pane.agent and (pane.agent.kind, pane.agent.conversation) in taken:
            pane.agent = replace(pane.agent, offered=True)
