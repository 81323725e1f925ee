import os

from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands import workspace as commands
from herdpy.server.caller import Caller
from herdpy.server.closing import Closing
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals
from herdpy.server.workbench import Workbench


def _info(describe: Describe, place: Location) -> Json:
    return {"type": "workspace_info", "workspace": describe.workspace(place.workspace)}


def list_all(command: commands.WorkspaceList, session: Session, describe: Describe) -> Json:
    return {"type": "workspace_list", "workspaces": [describe.workspace(each) for each in session.workspaces]}


def create(command: commands.WorkspaceCreate, caller: Caller, workbench: Workbench, describe: Describe) -> Json:
    source = caller.workspace(command.source_workspace_id).pane
    place = workbench.add_workspace(workbench.new_pane(source, command.cwd, command.env), command.label)
    if command.focus:
        caller.go_to(place)
    return {"type": "workspace_created", **describe.new_workspace(place)}


def open_folder(
    command: commands.WorkspaceOpen, caller: Caller, session: Session, workbench: Workbench, describe: Describe
) -> Json:
    pane = workbench.new_pane(caller.focus.pane, command.cwd)
    there = (each for each in session.workspaces if os.path.realpath(each.cwd) == os.path.realpath(pane.cwd))
    workspace = next(there, None)
    place = Location.focused_in(workspace) if workspace else workbench.add_workspace(pane)
    caller.go_to(place, with_client=not command.next_client or caller.pane_id is not None)
    return _info(describe, place)


def get(command: commands.WorkspaceGet, caller: Caller, describe: Describe) -> Json:
    return _info(describe, caller.workspace(command.workspace_id))


def focus(command: commands.WorkspaceFocus, caller: Caller, describe: Describe) -> Json:
    place = Location.focused_in(caller.workspace(command.workspace_id).workspace)
    caller.go_to(place)
    return _info(describe, place)


def cycle(command: commands.WorkspaceCycle, caller: Caller, session: Session, describe: Describe) -> Json:
    index = session.workspaces.index(caller.focus.workspace) + command.step
    place = Location.focused_in(session.workspaces[index % len(session.workspaces)])
    caller.go_to(place)
    return _info(describe, place)


def rename(command: commands.WorkspaceRename, caller: Caller, signals: Signals, describe: Describe) -> Json:
    place = caller.workspace(command.workspace_id)
    place.workspace.label = command.label or None
    signals.changed.emit()
    return _info(describe, place)


def close(command: commands.WorkspaceClose, caller: Caller, session: Session, closing: Closing) -> None:
    workspace = caller.workspace(command.workspace_id).workspace
    if command.close_group and workspace.worktree and not workspace.worktree.is_linked:
        for other in list(session.workspaces):
            if other is not workspace and other.worktree and other.worktree.repo_root == workspace.worktree.repo_root:
                closing.close(other.panes)
    closing.close(workspace.panes)
