"""Putting a workspace back as a snapshot has it. No pane ends. This touches nothing but the session it is given."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from herdpy.model.ids import new_id
from herdpy.model.records import Pane, Tab, Workspace
from herdpy.model.session import Session

#: Brings the panes of a workspace into the session, with the places of its tabs.
Land = Callable[[list[Workspace], Mapping[str, int]], object]


def preview(session: Session, saved: Workspace) -> dict[str, int]:
    live = {place.pane.id for place in session.locations()}
    held, tab_ids = {pane.id for pane in saved.panes}, {tab.id for tab in saved.tabs}
    in_its_tabs = {pane.id for _, tab in session.tabs() if tab.id in tab_ids for pane in tab.panes}
    return {"restored_panes": len(held - live), "kept_panes": len(held & live), "newer_panes": len(in_its_tabs - held)}


def rewind(session: Session, saved: Workspace, land: Land) -> None:
    live = {place.pane.id: place.pane for place in session.locations()}
    returning = [pane for pane in saved.panes if pane.id not in live]
    _take_from_closed(session, returning)
    _spare_conversations(returning, list(live.values()))
    ids, active = [workspace.id for workspace in session.workspaces], session.active_workspace
    home = next((workspace for workspace in session.workspaces if workspace.id == saved.id), None)
    places = {tab.id: index for index, tab in enumerate(saved.tabs)}
    places[saved.id] = ids.index(saved.id) if home else len(ids)

    if tabs := _gather(session, saved, live):
        home = home or session.number(replace(saved, tabs=[]))
        home.tabs[:0] = tabs
        if home not in session.workspaces:
            session.workspaces.insert(places[saved.id], home)
    if returning:
        missing = [replace(tab, panes=[pane for pane in tab.panes if pane in returning]) for tab in saved.tabs]
        land([replace(saved, tabs=[tab for tab in missing if tab.panes])], places)

    home = session.find_workspace(saved.id).workspace
    home.label, home.active_tab = saved.label, saved.active_tab
    for tab, wanted in zip(home.tabs, saved.tabs, strict=False):
        tab.layout, tab.floating, tab.zoomed = wanted.layout, wanted.floating, wanted.zoomed
        tab.focus, tab.last_focus = wanted.focus, wanted.last_focus
    session.active_workspace = active if any(each.id == active for each in session.workspaces) else saved.id


def _gather(session: Session, saved: Workspace, live: dict[str, Pane]) -> list[Tab]:
    """Take the snapshot's live panes out of the session, into its tabs. What they leave there gets a new tab."""
    present, size = {tab.id: tab for _, tab in session.tabs()}, session.focus.tab.size
    tabs = []
    for wanted in saved.tabs:
        now = present.get(wanted.id)
        wanted.size = now.size if now else size
        if panes := [live[pane.id] for pane in wanted.panes if pane.id in live]:
            tab = replace(wanted, panes=panes, number=now.number if now else session.number(wanted).number)
            tab.keep({pane.id for pane in panes})
            tabs.append(tab)
    session.detach({pane.id for pane in saved.panes})
    for wanted in saved.tabs:
        if (now := present.get(wanted.id)) and now.panes:
            workspace = session.find_tab(now.id).workspace
            own = session.number(replace(now, id=new_id(), label=None))
            workspace.tabs[workspace.tabs.index(now)] = own
            workspace.active_tab = own.id if workspace.active_tab == now.id else workspace.active_tab
    return tabs


def _take_from_closed(session: Session, returning: list[Pane]) -> None:
    """Or reopening them would make a second of each."""
    ids = {pane.id for pane in returning}
    private = {pane.id for closed in session.closed for pane in closed.panes if pane.private}
    for pane in returning:
        pane.private |= pane.id in private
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
