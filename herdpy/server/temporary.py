"""Panes that last only as long as their process. They are no steps to undo, and are not saved."""

from copy import deepcopy

from herdpy.model.session import Session
from herdpy.server.panes import Panes

#: Their mark in `LivePane.carried`.
TEMPORARY = "temporary"


def temporary_ids(panes: Panes) -> set[str]:
    return {pane.id for pane in panes if TEMPORARY in pane.carried}


def lasting(session: Session, panes: Panes) -> Session:
    """The session without them. A workspace that has no other pane keeps its own, so as not to be lost."""
    if not (passing := temporary_ids(panes)):
        return session
    session = deepcopy(session)
    for workspace in session.workspaces:
        if not passing.issuperset(pane.id for pane in workspace.panes):
            session.detach(passing & {pane.id for pane in workspace.panes})
    return session
