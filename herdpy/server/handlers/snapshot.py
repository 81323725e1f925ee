import os

from herdpy.model.geometry import Rect, tiles
from herdpy.model.records import Pane, Tab
from herdpy.persist.snapshots.ignores import repository_of
from herdpy.protocol.command import Json
from herdpy.protocol.commands import snapshot as commands
from herdpy.server.caller import Caller
from herdpy.server.panes import Panes
from herdpy.server.snapshots.library import Library, normalised, on_disk
from herdpy.server.snapshots.service import Snapshots


def _path(path: str | None, caller: Caller, panes: Panes) -> str | None:
    return None if path is None else normalised(path, panes[caller.pane().pane.id].cwd)


async def create(command: commands.SnapshotCreate, caller: Caller, panes: Panes, snapshots: Snapshots) -> Json:
    workspace, path = caller.workspace(command.workspace_id).workspace, _path(command.path, caller, panes)
    return {"type": "snapshot_created", "snapshot": await snapshots.create(workspace.id, path, command.name)}


async def list_all(command: commands.SnapshotList, caller: Caller, panes: Panes, library: Library) -> Json:
    page = await library.page(_path(command.path, caller, panes), command.limit, command.cursor)
    return {"type": "snapshot_list"} | page


def _title(pane: Pane) -> str:
    program = pane.agent.kind if pane.agent else pane.job.text if pane.job else None
    return pane.label or program or os.path.basename(pane.cwd) or "/"


def _tab(tab: Tab) -> Json:
    """Rectangles are in cells, at the size that the tab had."""
    rects = tiles(tab.layout, Rect(0, 0, *tab.size))
    panes = [{"terminal_id": pane.id, "title": _title(pane), "rect": rects.get(pane.id)} for pane in tab.in_order()]
    return {"label": tab.label, "size": tab.size, "panes": panes}


async def get(command: commands.SnapshotGet, library: Library) -> Json:
    key = library.key_of(command.snapshot_id)
    summary, saved = await library.summary(key), await library.workspace(key)
    tabs = [_tab(tab) for tab in saved.tabs] if saved else []
    return {"type": "snapshot_info", "snapshot": library.describe(key, summary), "tabs": tabs}


async def diff(command: commands.SnapshotDiff, library: Library, snapshots: Snapshots) -> Json:
    result = await snapshots.diff(library.key_of(command.snapshot_id))
    return {"type": "snapshot_diff", "changes": result["changes"]} | result


async def restore(command: commands.SnapshotRestore, library: Library, snapshots: Snapshots) -> Json:
    return {"type": "snapshot_restored"} | await snapshots.restore(library.key_of(command.snapshot_id))


async def delete(command: commands.SnapshotDelete, library: Library, snapshots: Snapshots) -> Json:
    return {"type": "snapshot_deleted"} | await snapshots.delete(library.key_of(command.snapshot_id))


def progress(command: commands.SnapshotProgress, snapshots: Snapshots) -> Json:
    return {"type": "snapshot_progress", "progress": snapshots.progress}


async def suggest(command: commands.SnapshotSuggest, caller: Caller, panes: Panes, snapshots: Snapshots) -> Json:
    workspace, _, pane = caller.workspace(command.workspace_id)
    folders = (workspace.cwd, panes[pane.id].cwd)
    found = await on_disk(lambda: [repository_of(os.path.realpath(folder)) for folder in folders])
    path = next(filter(None, found), None)
    return {"type": "snapshot_suggestion", "path": path, "working_agents": snapshots.working_agents(workspace.id, path)}
