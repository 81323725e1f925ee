from herdpy.model.records import Pane, Tab, Workspace
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands.client_outline import ClientOutline, ClientPeek, ClientPlace, Place
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.panes import Panes
from herdpy.server.views import pane_title, tab_title
from herdpy.server.watcher import Watcher
from herdpy.vt.line import plain


def _members(item: Workspace | Tab | Pane) -> list[Pane]:
    return [item] if isinstance(item, Pane) else item.panes


def _place(item: Workspace | Tab | Pane, focus: Location, panes: Panes, describe: Describe) -> Place:
    is_workspace, is_tab = isinstance(item, Workspace), isinstance(item, Tab)
    if isinstance(item, Workspace):
        shown, name = panes[item.tab.focus], item.name
    elif isinstance(item, Tab):
        shown, name = panes[item.focus], tab_title(item, panes[item.focus])
    else:
        shown, name = panes[item.id], pane_title(panes[item.id], describe)
    return Place(
        kind="workspace" if is_workspace else "tab" if is_tab else "pane",
        id=item.id,
        name=name,
        label=item.label,
        pane_id=shown.id,
        cwd=shown.cwd,
        status=describe.status(_members(item)),
        running=[panes[pane.id].program for pane in _members(item) if panes[pane.id].foreground],
        current=item in focus,
    )


def outline(command: ClientOutline, caller: Caller, session: Session, panes: Panes, describe: Describe) -> Json:
    items: list[Workspace | Tab | Pane] = []
    for workspace in session.workspaces:
        items.append(workspace)
        for tab in workspace.tabs:
            items += [tab, *tab.in_order()]
    focus = caller.focus
    return {"type": "outline", "places": [_place(item, focus, panes, describe) for item in items]}


def place(command: ClientPlace, caller: Caller, panes: Panes, describe: Describe, watcher: Watcher) -> Json:
    item = getattr(caller.focus, command.kind)
    for pane in _members(item):
        watcher.look(panes[pane.id])
    return {"type": "place", "place": _place(item, caller.focus, panes, describe)}


def peek(command: ClientPeek, panes: Panes) -> Json:
    pane = panes.get(command.pane_id)
    rows, cursor = pane.terminal.screen.picture() if pane else ([], None)
    lines = [row.text for row in rows]
    while lines and not plain(lines[-1]).strip():
        lines.pop()
    return {
        "type": "peek",
        "pane_id": command.pane_id,
        "lines": lines,
        "cursor_row": cursor[1] if cursor else len(lines),
    }
