from herdpy.errors import HerdpyError
from herdpy.model.session import Session, reordered
from herdpy.protocol.command import Json
from herdpy.protocol.commands import workspace_order as commands
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.handlers.tab_order import moved
from herdpy.server.signals import Signals


def _listing(session: Session, describe: Describe) -> Json:
    return {"type": "workspace_list", "workspaces": [describe.workspace(each) for each in session.workspaces]}


def move(
    command: commands.WorkspaceMove, caller: Caller, session: Session, signals: Signals, describe: Describe
) -> Json:
    session.workspaces = moved(command, session.workspaces, caller.workspace(command.workspace_id).workspace)
    signals.changed.emit()
    return _listing(session, describe)


def move_block(command: commands.WorkspaceMoveBlock, session: Session, signals: Signals, describe: Describe) -> Json:
    block = [session.find_workspace(wanted).workspace for wanted in command.workspace_ids]
    before = None if command.before_workspace_id is None else session.find_workspace(command.before_workspace_id)
    named = [*block, before and before.workspace]
    if len(set(named)) < len(named):
        raise HerdpyError("invalid_params", "workspace.move_block names a workspace twice")
    gap = session.workspaces.index(before.workspace) if before else len(session.workspaces)
    session.workspaces = reordered(session.workspaces, block, gap)
    signals.changed.emit()
    return _listing(session, describe)
