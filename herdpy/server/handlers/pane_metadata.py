from typing import get_args

from herdpy.errors import HerdpyError
from herdpy.protocol.commands import pane_metadata as commands
from herdpy.server.caller import Caller
from herdpy.server.metadata import Guard, Key, Metadata


def report_for_pane(command: commands.PaneReportMetadata, caller: Caller, metadata: Metadata) -> None:
    texts: dict[Key, str] = {}
    if command.clear_title or command.title is not None:
        texts["title", None] = command.title or ""
    if command.clear_display_agent or command.display_agent is not None:
        texts["display_agent", None] = command.display_agent or ""
    for status in get_args(commands.Status):
        if command.clear_state_labels or status in command.state_labels:
            texts["state_labels", status] = command.state_labels.get(status, "")
    metadata.report(caller.pane(command.pane_id).pane, command, texts, Guard(command.agent, command.applies_to_source))


def report_for_workspace(command: commands.WorkspaceReportMetadata, caller: Caller, metadata: Metadata) -> None:
    metadata.report(caller.workspace(command.workspace_id).workspace, command, {})


def set_input(command: commands.PaneInputSet, caller: Caller) -> None:
    caller.pane(command.pane_id)
    if command.right_click != "pane":
        raise HerdpyError("unsupported", "herdpy gives right clicks to any program that asks for the mouse")
