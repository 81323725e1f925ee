from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands import pane as commands
from herdpy.server.autosave import Autosave
from herdpy.server.caller import Caller
from herdpy.server.closing import Closing
from herdpy.server.describe import Describe
from herdpy.server.panes import Panes
from herdpy.server.restorer import Restorer
from herdpy.server.signals import Signals
from herdpy.server.workbench import Workbench
from herdpy.system import processes


def _info(describe: Describe, place: Location) -> Json:
    return {"type": "pane_info", "pane": describe.pane(place)}


def list_all(command: commands.PaneList, session: Session, describe: Describe) -> Json:
    wanted = session.find_workspace(command.workspace_id).workspace if command.workspace_id else None
    panes = [describe.pane(place) for place in session.locations() if wanted in (None, place.workspace)]
    return {"type": "pane_list", "panes": panes}


def current(command: commands.PaneCurrent, caller: Caller, describe: Describe) -> Json:
    return {"type": "pane_current", "pane": describe.pane(caller.pane(command.caller_pane_id))}


def get(command: commands.PaneGet, caller: Caller, describe: Describe) -> Json:
    return _info(describe, caller.pane(command.pane_id))


def process_info(command: commands.PaneProcessInfo, caller: Caller, panes: Panes) -> Json:
    record = caller.pane(command.pane_id).pane
    info: Json = {"pane_id": record.runtime_id, "foreground_processes": []}
    if pty := panes[record.id].pty:
        group = pty.foreground_group()
        info |= {"shell_pid": pty.pid, "foreground_process_group_id": group}
        info["foreground_processes"] = [
            {"pid": each.pid, "name": each.name, "argv": each.argv, "cmdline": " ".join(each.argv), "cwd": each.cwd}
            for each in processes.group_members(group)
        ]
    return {"type": "pane_process_info", "process_info": info}


def split(command: commands.PaneSplit, caller: Caller, workbench: Workbench, describe: Describe) -> Json:
    beside = caller.pane(command.target_pane_id) if command.target_pane_id else caller.workspace(command.workspace_id)
    pane = workbench.new_pane(beside.pane, command.cwd, command.env)
    place = workbench.split(beside, pane, command.direction, command.ratio)
    if command.focus:
        caller.go_to(place)
    return _info(describe, place)


def rename(command: commands.PaneRename, caller: Caller, signals: Signals, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    place.pane.label = command.label or None
    signals.changed.emit()
    return _info(describe, place)


def close(command: commands.PaneClose, caller: Caller, closing: Closing) -> None:
    closing.close([caller.pane(command.pane_id).pane])


def reopen(command: commands.PaneReopen, caller: Caller, restorer: Restorer, describe: Describe) -> Json:
    place = restorer.reopen()
    if command.focus:
        caller.go_to(place)
    return _info(describe, place)


async def private(
    command: commands.PanePrivate, caller: Caller, signals: Signals, autosave: Autosave, describe: Describe
) -> Json:
    place = caller.pane(command.pane_id)
    place.pane.private = not place.pane.private if command.mode == "toggle" else command.mode == "on"
    reply = _info(describe, place)
    signals.changed.emit()
    autosave.privacy_changed()
    await autosave.save()
    return reply
