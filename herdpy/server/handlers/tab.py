from herdpy.errors import HerdpyError
from herdpy.model.records import Tab, Workspace
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands import tab as commands
from herdpy.server.caller import Caller
from herdpy.server.closing import Closing
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals
from herdpy.server.workbench import Workbench


def _info(describe: Describe, place: Location) -> Json:
    return {"type": "tab_info", "tab": describe.tab(place.workspace, place.tab)}


def _go(caller: Caller, describe: Describe, workspace: Workspace, tab: Tab) -> Json:
    place = Location.focused_in(workspace, tab)
    caller.go_to(place)
    return _info(describe, place)


def list_all(command: commands.TabList, session: Session, describe: Describe) -> Json:
    wanted = session.find_workspace(command.workspace_id).workspace if command.workspace_id else None
    tabs = [describe.tab(workspace, tab) for workspace, tab in session.tabs() if wanted in (None, workspace)]
    return {"type": "tab_list", "tabs": tabs}


def create(command: commands.TabCreate, caller: Caller, workbench: Workbench, describe: Describe) -> Json:
    workspace, _, source = caller.workspace(command.workspace_id)
    place = workbench.add_tab(workspace, workbench.new_pane(source, command.cwd, command.env), command.label)
    if command.focus:
        caller.go_to(place)
    return {"type": "tab_created", "tab": describe.tab(workspace, place.tab), "root_pane": describe.pane(place)}


def get(command: commands.TabGet, caller: Caller, describe: Describe) -> Json:
    return _info(describe, caller.tab(command.tab_id))


def focus(command: commands.TabFocus, caller: Caller, describe: Describe) -> Json:
    workspace, tab, _ = caller.tab(command.tab_id)
    return _go(caller, describe, workspace, tab)


def select(command: commands.TabSelect, caller: Caller, describe: Describe) -> Json:
    workspace = caller.focus.workspace
    if command.number > len(workspace.tabs):
        raise HerdpyError("tab_not_found", f"this workspace has no tab {command.number}")
    return _go(caller, describe, workspace, workspace.tabs[command.number - 1])


def cycle(command: commands.TabCycle, caller: Caller, describe: Describe) -> Json:
    workspace, tab, _ = caller.focus
    index = workspace.tabs.index(tab) + command.step
    return _go(caller, describe, workspace, workspace.tabs[index % len(workspace.tabs)])


def rename(command: commands.TabRename, caller: Caller, signals: Signals, describe: Describe) -> Json:
    place = caller.tab(command.tab_id)
    place.tab.label = command.label or None
    signals.changed.emit()
    return _info(describe, place)


def close(command: commands.TabClose, caller: Caller, closing: Closing) -> None:
    closing.close(caller.tab(command.tab_id).tab.panes)
