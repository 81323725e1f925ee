"""The records that replies and events hold."""

from typing import Any, Literal, NotRequired, TypedDict

from herdpy.protocol.command import Json
from herdpy.protocol.view import AgentStatus


class ScrollInfo(TypedDict):
    offset_from_bottom: int
    max_offset_from_bottom: int
    viewport_rows: int


class PaneInfo(TypedDict):
    pane_id: str
    #: The stable id.
    terminal_id: str
    workspace_id: str
    tab_id: str
    focused: bool
    label: str | None
    cwd: str
    foreground_cwd: str
    terminal_title: str | None
    terminal_title_stripped: str | None
    agent: str | None
    agent_status: AgentStatus
    agent_session: dict[str, str] | None
    revision: int
    scroll: ScrollInfo
    exited: bool
    private: bool
    title: NotRequired[str]
    display_agent: NotRequired[str]
    state_labels: NotRequired[dict[str, str]]
    tokens: NotRequired[dict[str, str]]


class TabInfo(TypedDict):
    tab_id: str
    stable_id: str
    workspace_id: str
    number: int
    label: str
    focused: bool
    pane_count: int
    agent_status: AgentStatus


class WorkspaceInfo(TypedDict):
    workspace_id: str
    stable_id: str
    number: int
    label: str
    cwd: str
    focused: bool
    active_tab_id: str
    tab_count: int
    pane_count: int
    agent_status: AgentStatus
    worktree: NotRequired[dict[str, Any]]
    tokens: NotRequired[dict[str, str]]


class Rect(TypedDict):
    x: int
    y: int
    width: int
    height: int


class PaneRect(TypedDict):
    pane_id: str
    focused: bool
    rect: Rect


class SplitRect(TypedDict):
    id: str
    direction: Literal["right", "down"]
    ratio: float
    rect: Rect


class OfTab(TypedDict):
    workspace_id: str
    tab_id: str
    zoomed: bool
    focused_pane_id: str


class Layout(OfTab):
    area: Rect
    panes: list[PaneRect]
    splits: list[SplitRect]


class LayoutTree(OfTab):
    """`root` is what `layout.apply` takes."""

    root: Json


class Outcome(TypedDict):
    """`reason` says why nothing has changed."""

    changed: bool
    reason: str | None
    focused_pane_id: str


class LayoutChange(Outcome):
    layout: Layout


class Zoom(LayoutChange):
    pane_id: str
    zoomed: bool
    zoom_changed: bool
    focus_changed: bool


class Relocation(TypedDict):
    pane: PaneInfo
    previous_pane_id: str
    previous_tab_id: str
    previous_workspace_id: str
    created_tab: TabInfo | None
    created_workspace: WorkspaceInfo | None
    closed_tab_id: str | None
    closed_workspace_id: str | None


class Move(Outcome, Relocation):
    source_layout: Layout | None
    target_layout: Layout


class Neighbor(TypedDict):
    pane_id: str
    direction: str
    neighbor_pane_id: str | None
    layout: Layout


class Edges(TypedDict):
    pane_id: str
    left: bool
    right: bool
    up: bool
    down: bool
    layout: Layout


class Read(TypedDict):
    pane_id: str
    tab_id: str
    workspace_id: str
    source: str
    format: str
    revision: int
    text: str
    truncated: bool


class Match(TypedDict):
    pane_id: str
    terminal_id: str
    line: int
    text: str


class Process(TypedDict):
    pid: int
    name: str
    argv: list[str]
    cmdline: str
    cwd: str | None


class Processes(TypedDict):
    pane_id: str
    shell_pid: NotRequired[int]
    foreground_process_group_id: NotRequired[int | None]
    foreground_processes: list[Process]


class AgentInfo(PaneInfo):
    name: str | None
    interactive_ready: bool
    launch_pending: bool
    asks: str | None


class WorktreeInfo(TypedDict):
    path: str
    branch: str | None
    label: str
    is_bare: bool
    is_detached: bool
    is_linked_worktree: bool
    is_prunable: bool
    open_workspace_id: str | None


class Snapshot(TypedDict):
    """One that is damaged has an `error` in place of its counts."""

    id: str
    workspace_id: str
    name: str | None
    path: str | None
    pane_count: NotRequired[int]
    file_count: NotRequired[int]
    size_bytes: NotRequired[int]
    created_at: NotRequired[float]
    error: NotRequired[str]


class SessionSnapshot(TypedDict):
    version: str
    protocol: int
    focused_workspace_id: str
    focused_tab_id: str
    focused_pane_id: str
    workspaces: list[WorkspaceInfo]
    tabs: list[TabInfo]
    layouts: list[Layout]
    panes: list[PaneInfo]
    agents: list[AgentInfo]


class Server(TypedDict):
    pid: int
    version: str
    socket: str


class Event(TypedDict):
    event: str
    data: dict[str, Any]
