"""The fields of each result and event, by its `type`, as `api schema` gives them. Any of them may have more."""

from typing import Any, NotRequired

from herdpy.protocol.command import Json
from herdpy.protocol.replies import (
    AgentInfo,
    Edges,
    Layout,
    LayoutChange,
    LayoutTree,
    Match,
    Move,
    Neighbor,
    PaneInfo,
    Processes,
    Read,
    Relocation,
    ScrollInfo,
    Server,
    SessionSnapshot,
    Snapshot,
    TabInfo,
    WorkspaceInfo,
    WorktreeInfo,
    Zoom,
)
from herdpy.protocol.view import AgentStatus

Fields = dict[str, Any]

_NEW_TAB = {"tab": TabInfo, "root_pane": PaneInfo}
_NEW_WORKTREE = {"workspace": WorkspaceInfo, **_NEW_TAB, "worktree": WorktreeInfo}
_COUNTS = dict.fromkeys(("restored_files", "deleted_files", "unchanged_files", "restored_panes"), int)
_IN_TAB = {"tab_id": str, "workspace_id": str}
_IN_PANE = {"pane_id": str, "workspace_id": str}

#: These happen on the disk and not in the session, so the result is also the event.
ANNOUNCED: dict[str, Fields] = {
    "worktree_created": _NEW_WORKTREE,
    "worktree_opened": _NEW_WORKTREE | {"already_open": bool},
    "worktree_removed": {"workspace_id": str, "path": str, "forced": bool, "worktree": WorktreeInfo},
    "snapshot_created": {"snapshot": Snapshot},
    "snapshot_restored": _COUNTS | {"snapshot_id": str},
    "snapshot_deleted": {"snapshot_id": str},
}

RESULTS: dict[str, Fields] = {
    "ok": {},
    "pong": {"version": str, "protocol": int},
    "status": {
        "session": str,
        "server": Server,
        "socket": str,
        "saved_at": float | None,
        "save_error": str | None,
        "problems": list[str],
    },
    "config_reload": {"status": str, "diagnostics": list[str]},
    "notification_show": {"shown": bool, "reason": str},
    "session_snapshot": {"snapshot": SessionSnapshot},
    "session_report": {"panes": list[Json], "problems": list[str]},
    "session_names": {"sessions": list[Json]},
    "workspace_info": {"workspace": WorkspaceInfo},
    "workspace_list": {"workspaces": list[WorkspaceInfo]},
    "workspace_created": {"workspace": WorkspaceInfo, **_NEW_TAB},
    "tab_info": {"tab": TabInfo},
    "tab_list": {"tabs": list[TabInfo]},
    "tab_created": _NEW_TAB,
    "pane_info": {"pane": PaneInfo},
    "pane_current": {"pane": PaneInfo},
    "pane_list": {"panes": list[PaneInfo]},
    "pane_process_info": {"process_info": Processes},
    "pane_read": {"read": Read},
    "pane_search": {"matches": list[Match], "truncated": bool},
    "output_matched": {"pane_id": str, "revision": int, "matched_line": str, "read": Read},
    "pane_layout": {"layout": Layout},
    "pane_neighbor": {"neighbor": Neighbor},
    "pane_edges": {"edges": Edges},
    "pane_focus_direction": {"focus": LayoutChange},
    "pane_resize": {"resize": LayoutChange},
    "pane_swap": {"swap": LayoutChange},
    "pane_zoom": {"zoom": Zoom},
    "pane_move": {"move_result": Move},
    "pane_float": {"shown": bool, "pane": PaneInfo | None},
    "layout_edited": LayoutChange.__annotations__,
    "layout_export": {"layout": LayoutTree},
    "layout_apply": {"layout": LayoutTree},
    "layout_split_ratio_set": {"layout": LayoutTree},
    "layout_text": {"text": str},
    "agent_info": {"agent": AgentInfo},
    "agent_list": {"agents": list[AgentInfo]},
    "agent_started": {"agent": AgentInfo, "argv": list[str]},
    "agent_prompted": {"agent": AgentInfo},
    "agent_explain": {"explain": Json},
    "worktree_list": {"source": Json, "worktrees": list[WorktreeInfo]},
    "snapshot_info": {"snapshot": Snapshot, "tabs": list[Json]},
    "snapshot_list": {"snapshots": list[Snapshot], "cursor": NotRequired[str]},
    "snapshot_diff": _COUNTS | {"changes": list[Json]},
    "snapshot_progress": {"progress": Json | None},
    "snapshot_suggestion": {"path": str | None},
    "bundle_landed": {"workspaces": list[Json]},
    "subscription_started": {},
    "wait_matched": {"event": Json},
    **ANNOUNCED,
}

EVENTS: dict[str, Fields] = {
    "workspace_created": {"workspace": WorkspaceInfo},
    "workspace_updated": {"workspace": WorkspaceInfo},
    "workspace_metadata_updated": {"workspace": WorkspaceInfo},
    "workspace_renamed": {"workspace_id": str, "label": str},
    "workspace_moved": {"workspace_id": str, "insert_index": int, "workspaces": list[WorkspaceInfo]},
    "workspace_reordered": {"workspace_ids": list[str], "workspaces": list[WorkspaceInfo]},
    "workspace_focused": {"workspace_id": str},
    "workspace_closed": {"workspace_id": str, "workspace": WorkspaceInfo},
    "tab_created": {"tab": TabInfo},
    "tab_renamed": _IN_TAB | {"label": str},
    "tab_moved": _IN_TAB | {"insert_index": int, "tabs": list[TabInfo]},
    "tab_focused": _IN_TAB,
    "tab_closed": _IN_TAB,
    "pane_created": {"pane": PaneInfo},
    "pane_updated": {"pane": PaneInfo},
    "pane_moved": Relocation.__annotations__,
    "pane_focused": _IN_PANE,
    "pane_exited": _IN_PANE | {"exit_code": int | None},
    "pane_closed": _IN_PANE,
    "pane_agent_detected": _IN_PANE | {"agent": str | None, "released": NotRequired[bool]},
    "pane_agent_status_changed": _IN_PANE | {"agent": str | None, "agent_status": AgentStatus},
    "pane_output_changed": _IN_PANE | {"revision": int},
    "pane_output_matched": {"pane_id": str, "matched_line": str, "read": Read},
    "pane_scroll_changed": _IN_PANE | {"scroll": ScrollInfo},
    "layout_updated": {"layout": Layout},
    **ANNOUNCED,
}
