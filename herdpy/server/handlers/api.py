from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands.api import SessionSnapshot
from herdpy.protocol.framing import PROTOCOL, VERSION
from herdpy.server.agents.directory import Directory
from herdpy.server.describe import Describe


def snapshot(command: SessionSnapshot, session: Session, describe: Describe, directory: Directory) -> Json:
    workspace, tab, pane = session.focus
    agents = [directory.info(each) for each in directory.all()]
    state = {
        "version": VERSION,
        "protocol": PROTOCOL,
        "focused_workspace_id": workspace.runtime_id,
        "focused_tab_id": tab.runtime_id,
        "focused_pane_id": pane.runtime_id,
        "workspaces": [describe.workspace(each) for each in session.workspaces],
        "tabs": [describe.tab(*each) for each in session.tabs()],
        "layouts": [describe.layout(*each) for each in session.tabs()],
        "panes": [describe.pane(place) for place in session.locations()],
        "agents": agents,
    }
    return {"type": "session_snapshot", "snapshot": state}
