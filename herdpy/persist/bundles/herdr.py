"""herdr's session.json, and the session-history.json beside it."""

from typing import Any, Literal

from pydantic import BaseModel

from herdpy.model.layout import Node, Split, leaves
from herdpy.model.records import Agent, Job, Pane, Tab, Workspace
from herdpy.persist.bundles.bundle import MAX_PANES, Bundle, check_version, invalid, no_pane_list
from herdpy.persist.checking import checked, limit
from herdpy.protocol.command import Json

HISTORY_FILE = "session-history.json"
VERSION = 3


class _Split(BaseModel):
    direction: Literal["Horizontal", "Vertical"]
    ratio: float
    first: "_Node"
    second: "_Node"


class _Node(BaseModel):
    Pane: int | None = None
    Split: _Split | None = None


class _Conversation(BaseModel):
    source: str = ""
    agent: str
    kind: Literal["id", "path"] = "id"
    value: str


class _Pane(BaseModel):
    cwd: str | None = None
    label: str | None = None
    agent_name: str | None = None
    launch_argv: tuple[str, ...] | None = None
    agent_session: _Conversation | None = None


class _Tab(BaseModel):
    custom_name: str | None = None
    layout: _Node | None = None
    panes: dict[str, _Pane] | None = None
    zoomed: bool = False
    focused: int | None = None
    root_pane: int | None = None


class _Workspace(_Tab):
    """In the old form, a workspace is its only tab."""

    identity_cwd: str | None = None
    tabs: list[_Tab] | None = None
    active_tab: int = 0

    def all_tabs(self) -> list[_Tab]:
        return [self.model_copy(update={"custom_name": None})] if self.tabs is None else self.tabs


class _Session(BaseModel):
    workspaces: list[_Workspace]


class _PaneHistory(BaseModel):
    ansi: str


class _TabHistory(BaseModel):
    panes: dict[str, _PaneHistory] = {}


class _WorkspaceHistory(BaseModel):
    tabs: list[_TabHistory] = []


class _History(BaseModel):
    workspaces: list[_WorkspaceHistory]


def _tree(node: _Node | None) -> Node:
    if node and (split := node.Split):
        side_by_side = split.direction == "Horizontal"
        return Split("right" if side_by_side else "down", split.ratio, _tree(split.first), _tree(split.second))
    if node is None or node.Pane is None:
        raise invalid("it has a layout that is neither a Pane nor a Split")
    return str(node.Pane)


def _pane(number: str, pane: _Pane) -> Pane:
    record = Pane(id=number, label=pane.label, cwd=pane.cwd or "")
    if found := pane.agent_session:
        record.agent = Agent(found.agent, found.value, found.kind, found.source, pane.agent_name)
    if pane.launch_argv:
        record.job = Job(pane.launch_argv)
    return record


def _tab(position: int, tab: _Tab) -> Tab:
    """Numbers stand in for ids, until the import replaces them as it does any that is not of our form."""
    panes = [_pane(number, pane) for number, pane in (tab.panes or {}).items()]
    tree = _tree(tab.layout) if panes else ""
    # herdr writes them in any order.
    places = {number: place for place, number in enumerate(leaves(tree))}
    panes.sort(key=lambda pane: places.get(pane.id, len(places)))
    return Tab(
        id=str(position), label=tab.custom_name, layout=tree, panes=panes, focus=str(tab.focused), zoomed=tab.zoomed
    )


def _workspace(index: int, workspace: _Workspace) -> Workspace:
    if any(tab.panes is None for tab in workspace.all_tabs()):
        raise no_pane_list(index, workspace.custom_name)
    tabs = [_tab(position, tab) for position, tab in enumerate(workspace.all_tabs())]
    panes = sorted((pane for tab in tabs for pane in tab.panes), key=lambda pane: pane.id != str(workspace.root_pane))
    cwd = workspace.identity_cwd or next((pane.cwd for pane in panes), "")
    return Workspace(label=workspace.custom_name, cwd=cwd, tabs=tabs, active_tab=str(workspace.active_tab))


def read(document: Json) -> Bundle:
    check_version(document.get("version"), VERSION, "herdr")
    found = checked(_Session, document).workspaces
    limit(sum(len(tab.panes or ()) for workspace in found for tab in workspace.all_tabs()), MAX_PANES, "panes")
    workspaces = [_workspace(index, workspace) for index, workspace in enumerate(found)]
    return Bundle(source="herdr", workspaces=workspaces, local=True)


def add_history(bundle: Bundle, document: Any) -> None:
    """Its workspaces and tabs are matched to the session's by position."""
    check_version(document.get("version") if isinstance(document, dict) else None, VERSION, "herdr")
    for workspace, history in zip(bundle.workspaces, checked(_History, document).workspaces, strict=False):
        for tab, texts in zip(workspace.tabs, history.tabs, strict=False):
            bundle.scrollback |= {pane: texts.panes[pane.id].ansi for pane in tab.panes if pane.id in texts.panes}
