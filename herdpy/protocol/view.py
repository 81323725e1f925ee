"""What the server sends to an attached client, as `{"event": name, "data": …}`.

| Event | Data |
|---|---|
| `view` | `View`, whenever any of it changes; a frame always follows |
| `frame` | `Frame`, which the client answers with `client.ack` |
| `notice` | `Notice` |
| `alert` | The fields of `vt.alerts.Alert` |
| `command` | The `method` and `params` of a command that runs in the client |
| `settings` | None: the settings were reloaded, and the client should read its own |
| `bye` | `Bye` |
"""

from typing import Literal, NotRequired, TypedDict

AgentStatus = Literal["idle", "working", "blocked", "done", "unknown"]
Level = Literal["information", "warning", "error"]
#: x, y, width and height, in the pane area.
Area = tuple[int, int, int, int]
#: y, text, the text's width, and the style that fills the rest.
RowUpdate = tuple[int, str, int, str]


class PaneView(TypedDict):
    id: str
    title: str
    label: str | None
    outer: Area
    inner: Area
    #: Short words for the border, such as "exited" or the place in the scrollback.
    badges: list[str]
    status: AgentStatus | None


class TabView(TypedDict):
    id: str
    title: str
    label: str | None
    zoomed: bool
    synchronized: bool
    status: AgentStatus | None


class WorkspaceView(TypedDict):
    id: str
    name: str
    #: The directory of its focused pane.
    cwd: str
    #: The repository that it is grouped under, and whether it is a linked worktree of that.
    repo_root: str | None
    is_linked_worktree: bool
    status: AgentStatus | None
    #: Empty outside a repository.
    branch: str
    changes: int


class AgentView(TypedDict):
    pane_id: str
    workspace: str
    name: str
    status: AgentStatus
    #: When the status began, in seconds since the epoch.
    since: float
    asks: str


class View(TypedDict):
    session: str
    workspaces: list[WorkspaceView]
    #: Those of the client's workspace.
    tabs: list[TabView]
    #: Those that show, from the bottom up.
    panes: list[PaneView]
    #: Most urgent first.
    agents: list[AgentView]
    workspace_id: str
    tab_id: str
    pane_id: str
    #: The keys of the mode that the focused pane is in, each with what it does.
    hints: list[tuple[str, str]]


class Frame(TypedDict):
    """A pane's rows last as long as it stays in the view at the same size."""

    rows: dict[str, list[RowUpdate]]
    #: Within the focused pane.
    cursor: tuple[int, int] | None
    cursor_shape: int
    #: What the focused pane wants of the host terminal.
    keyboard_flags: int
    mouse_motion: bool


class Notice(TypedDict):
    text: str
    title: str
    level: Level
    #: It holds only while the agent in this pane has this status.
    about: NotRequired[tuple[str, AgentStatus]]


class Bye(TypedDict):
    reason: Literal["stopped", "ended", "restarting"]
