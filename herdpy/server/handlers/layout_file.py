import asyncio

from herdpy.agents.catalog import manifest_of
from herdpy.errors import HerdpyError
from herdpy.model.records import Agent, Job, Pane, Workspace
from herdpy.model.session import Location, Session
from herdpy.persist import layout_file, layout_text, layout_tree
from herdpy.persist.bundles.planning import free_names
from herdpy.persist.checking import limit
from herdpy.protocol.command import Json
from herdpy.protocol.commands import layout_file as commands
from herdpy.server.builder import Builder
from herdpy.server.caller import Caller
from herdpy.server.closing import Closing
from herdpy.server.describe import Describe
from herdpy.server.panes import Panes
from herdpy.server.tasks import to_the_end
from herdpy.server.watcher import Watcher


def _fresh_start(agent: Agent) -> Job | None:
    manifest = manifest_of(agent.kind)
    return Job((*manifest.programs[:1], *agent.options)) if manifest else None


def _running(records: list[Pane], panes: Panes, watcher: Watcher) -> dict[str, Job]:
    """What would start each pane's program afresh. An offer is left out: it may be a stranger's."""
    jobs = {}
    for record in records:
        watcher.look(pane := panes[record.id])
        job = _fresh_start(record.agent) if pane.agent and record.agent else record.job
        if job and pane.foreground and not record.private:
            jobs[record.id] = job
    return jobs


def to_text(command: commands.LayoutToText, caller: Caller, panes: Panes, watcher: Watcher) -> Json:
    workspace = caller.workspace(command.workspace_id).workspace
    text = layout_text.as_text(workspace, _running(workspace.panes, panes, watcher), command.folder)
    return {"type": "layout_text", "text": text}


async def from_text(
    command: commands.LayoutFromText, caller: Caller, session: Session, builder: Builder, describe: Describe
) -> Json:
    limit(len(command.text), layout_file.MAX_BYTES, "characters")
    wanted = await asyncio.to_thread(layout_file.parse, command.text, command.folder)
    source = caller.workspace(command.workspace_id)
    if command.workspace_id:
        wanted.id = source.workspace.id
    elif (name := free_names([wanted.name], [other.name for other in session.workspaces])[0]) != wanted.name:
        wanted.label = name
    pane_ids = {pane.id for pane in wanted.panes}
    # A caller that goes away must not leave panes without their shells.
    await to_the_end(builder.build(wanted, source))
    if command.focus:
        caller.go_to(session.find_tab(wanted.active_tab))
    return {"type": "pane_list", "panes": [describe.pane(at) for at in session.locations() if at.pane.id in pane_ids]}


def export(command: commands.LayoutExport, caller: Caller, panes: Panes, watcher: Watcher) -> Json:
    workspace, tab, _ = caller.pane(command.pane_id) if command.tab_id is None else caller.tab(command.tab_id)
    jobs = _running(tab.panes, panes, watcher)
    return {"type": "layout_export", "layout": layout_tree.description(workspace, tab, jobs)}


async def apply(command: commands.LayoutApply, caller: Caller, builder: Builder, closing: Closing) -> Json:
    # The caller may be in the tab that is replaced, and so go away.
    return await to_the_end(_apply(command, caller, builder, closing))


async def _apply(command: commands.LayoutApply, caller: Caller, builder: Builder, closing: Closing) -> Json:
    source = caller.tab(command.tab_id) if command.tab_id else caller.workspace(command.workspace_id)
    workspace, old = source.workspace, source.tab if command.tab_id else None
    if command.workspace_id and caller.workspace(command.workspace_id).workspace is not workspace:
        raise HerdpyError("invalid_params", f"tab {source.tab.runtime_id} is not in that workspace")
    tab = layout_tree.to_tab(command.root, command.tab_label or (old.label if old else None), source.pane.cwd)
    positions = {tab.id: workspace.tabs.index(old)} if old else {}
    await builder.build(Workspace(id=workspace.id, tabs=[tab]), source, positions)
    if not tab.panes:
        raise HerdpyError("tab_not_found", "the tab was closed while its panes were starting")
    if command.focus or old is caller.focus.tab:
        caller.go_to(Location.focused_in(workspace, tab))
    if old and old.panes:
        closing.close(old.panes)
    jobs = {pane.id: pane.job for pane in tab.panes if pane.job}
    return {"type": "layout_apply", "layout": layout_tree.description(workspace, tab, jobs)}
