"""The records that replies and events hold."""

from typing import Any, NotRequired, TypedDict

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


class Event(TypedDict):
    event: str
    data: dict[str, Any]
