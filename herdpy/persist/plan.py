"""The one way in for saved workspaces: a plan that touches nothing but the session that it is given."""

from collections.abc import Mapping

from herdpy.model.records import Closed, Workspace
from herdpy.model.session import Session
from herdpy.persist.repair import repair, stable_ids
from herdpy.persist.schema import SavedSession
from herdpy.persist.starts import Start, Surroundings, choose_starts
from herdpy.protocol.command import Json

#: The longest that a machine takes from ending a shell to booting again.
REBOOT_S = 600


def land(
    session: Session, workspaces: list[Workspace], around: Surroundings, positions: Mapping[str, int] | None = None
) -> list[Start]:
    """Add sound workspaces (see `repair`) to the session, and say how each of their panes starts."""
    here = stable_ids(session.workspaces)
    panes = []
    for workspace in workspaces:
        # Only what lived on keeps its runtime id, so that a stale one fails instead of reaching something else.
        lived_on = {pane.id for tab in workspace.tabs for pane in tab.panes if pane.id in around.alive}
        if workspace.id not in here and not (lived_on and workspace.number):
            session.number(workspace)
        for tab in workspace.tabs:
            if tab.id not in here and not (tab.number and any(pane.id in lived_on for pane in tab.panes)):
                session.number(tab)
            for pane in tab.panes:
                if not (pane.id in lived_on and pane.number):
                    session.number(pane)
            panes += tab.panes
    session.graft(workspaces, positions or {})
    return choose_starts(panes, around)


def _went_down_with_machine(closed: Closed, saved: SavedSession, booted_at: float) -> bool:
    return not closed.confirmed and (not saved.ended or 0 < booted_at - closed.closed_at < REBOOT_S)


def restore(session: Session, saved: SavedSession, around: Surroundings, booted_at: float) -> list[Start]:
    """Fill an empty session from its save."""
    session.numbers = saved.numbers
    taken: set[str] = set()
    starts = land(session, repair(saved.workspaces, taken), around)
    pane_ids = {start.pane.id for start in starts}
    for closed in reversed(saved.closed):
        if not repair([closed.workspace], pane_ids.copy(), prune=False):
            continue
        pane_ids |= {pane.id for pane in closed.panes}
        if not around.alive and _went_down_with_machine(closed, saved, booted_at):
            starts += land(session, [closed.workspace], around, closed.positions)
            tab = closed.workspace.tab
            session.find_tab(tab.id).tab.set_focus(tab.panes[0].id)
        else:
            closed.confirmed |= not around.alive
            session.closed.insert(0, closed)
    if any(workspace.id == saved.active_workspace for workspace in session.workspaces):
        session.active_workspace = saved.active_workspace
    return starts


def describe(session: Session, start: Start, history_lines: int) -> Json:
    """One line of `session report`."""
    pane = start.pane
    moved = f"{pane.cwd} is missing; " if pane.cwd and start.cwd != pane.cwd else ""
    return {
        "pane_id": pane.runtime_id,
        "terminal_id": pane.id,
        "workspace": session.find_pane(pane.id).workspace.name,
        "start": start.kind,
        "command": list(start.job.argv) if start.job else None,
        "cwd": start.cwd,
        "wanted_cwd": pane.cwd,
        "history_lines": history_lines,
        "reason": moved + (f"{start.job.text}: " if start.job else "") + start.reason,
    }
