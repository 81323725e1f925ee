"""A use of every method that herdpy shares with herdr, which also causes every event.

`call(method, **params)` gives a result as plain data. This file needs only the standard library, because another
Python runs it too.
"""

SUBSCRIPTIONS = [
    *({"type": f"workspace.{verb}"} for verb in ("created", "updated", "metadata_updated", "renamed", "moved")),
    *({"type": f"workspace.{verb}"} for verb in ("reordered", "closed", "focused")),
    *({"type": f"worktree.{verb}"} for verb in ("created", "opened", "removed")),
    *({"type": f"tab.{verb}"} for verb in ("created", "closed", "focused", "renamed", "moved")),
    *({"type": f"pane.{verb}"} for verb in ("created", "closed", "updated", "focused", "moved", "exited")),
    {"type": "pane.agent_detected"},
    {"type": "pane.agent_status_changed", "pane_id": "p1"},
    {"type": "pane.scroll_changed", "pane_id": "p1"},
    {"type": "pane.output_matched", "pane_id": "p1", "source": "recent", "match": {"type": "regex", "value": "^99$"}},
    {"type": "layout.updated"},
]
PATIENCE_MS = 30_000
#: To be `claude` on the PATH: it shows an input box, and starts working once it has a line.
STAND_IN = """#!/bin/sh
printf '────────────\\n❯ \\n────────────\\n'
read -r line
printf '\\033]2;◐ working\\007'
read -r line
"""


def _wait_text(call, pane, pattern):
    match = {"type": "regex", "value": pattern}
    call("pane.wait_for_output", pane_id=pane, source="recent", match=match, timeout_ms=PATIENCE_MS)


def _typing(call):
    _wait_text(call, "p1", r"\$")
    call("pane.send_text", pane_id="p1", text="seq 100")
    call("pane.send_keys", pane_id="p1", keys=["Enter"])
    _wait_text(call, "p1", "^100$")
    call("events.wait", match_event={"event": "pane_output_changed", "pane_id": "p1", "min_revision": 1})
    assert "99\n" in call("pane.read", pane_id="p1", source="visible", format="ansi", strip_ansi=False)["read"]["text"]
    call("pane.input.set", pane_id="p1", right_click="pane")
    call("pane.process_info", pane_id="p1")
    call("pane.report_metadata", pane_id="p1", source="tour", title="t", state_labels={"idle": "i"}, tokens={"a": "b"})
    assert call("pane.current")["pane"]["title"] == "t"


def _panes(call):
    other = call("pane.split", direction="right", ratio=0.4, focus=True)["pane"]["pane_id"]
    call("pane.rename", pane_id=other, label="other")
    call("pane.focus", pane_id="p1")
    for method in ("pane.get", "pane.layout", "pane.edges", "pane.zoom", "pane.zoom"):
        call(method, pane_id="p1")
    for direction in ("right", "up"):  # There is a neighbour on one side only.
        for method in ("pane.neighbor", "pane.resize", "pane.focus_direction", "pane.swap"):
            call(method, pane_id="p1", direction=direction)
    call("pane.swap", source_pane_id="p1", target_pane_id=other)
    call("layout.set_split_ratio", tab_id="t1", path=[], ratio=0.6)
    back = {"type": "tab", "tab_id": "t1", "split": "down"}
    for destination in ({"type": "new_tab"}, {"type": "new_workspace", "label": "away"}, back, back):
        call("pane.move", pane_id=other, destination=destination)
    copy = call("layout.apply", root=call("layout.export", tab_id="t1")["layout"]["root"])["layout"]
    call("tab.close", tab_id=copy["tab_id"])
    call("pane.close", pane_id=other)


def _tabs_and_workspaces(call):
    made = call("tab.create", label="second")
    tab, pane = made["tab"]["tab_id"], made["root_pane"]["pane_id"]
    call("tab.rename", tab_id=tab, label="first")
    call("tab.move", tab_id=tab, insert_index=0)
    for method in ("tab.get", "tab.focus"):
        call(method, tab_id=tab)
    _wait_text(call, pane, r"\$")
    call("pane.send_input", pane_id=pane, text="exit", keys=["enter"])
    workspace = call("workspace.create", cwd="/")["workspace"]["workspace_id"]
    call("workspace.rename", workspace_id=workspace, label="root")
    call("workspace.report_metadata", workspace_id=workspace, source="tour", tokens={"a": "b"})
    call("workspace.move", workspace_id=workspace, insert_index=0)
    call("workspace.move_block", workspace_ids=[workspace])
    for method in ("workspace.get", "workspace.focus", "workspace.close"):
        call(method, workspace_id=workspace)


def _worktrees(call):
    workspace = call("worktree.create", workspace_id="w1", branch="tour")["workspace"]["workspace_id"]
    assert call("worktree.open", workspace_id="w1", branch="tour")["already_open"]
    call("worktree.list", workspace_id="w1")
    call("worktree.remove", workspace_id=workspace)


def _agents(call):
    pane = call("tab.create")["root_pane"]["pane_id"]
    _wait_text(call, pane, r"\$")
    call("agent.start", name="one", kind="claude", pane_id=pane)
    call("agent.rename", target="one", name="two")
    call("agent.wait", target="two", until=["idle"], timeout_ms=PATIENCE_MS)
    call("agent.prompt", target="two", text="hello", wait={"until": ["working"], "timeout_ms": PATIENCE_MS})
    call("agent.read", target="two", source="detection")
    for method in ("agent.get", "agent.explain", "agent.focus"):
        call(method, target="two")
    call("agent.send_keys", target="two", keys=["a"])
    who = {"pane_id": "p1", "source": "tour", "agent": "codex"}
    call("pane.report_agent", **who, state="blocked", message="May I?")
    call("pane.report_agent_session", **who, agent_session_id="0123abcd")
    call("events.wait", match_event={"event": "pane_agent_status_changed", "pane_id": "p1", "agent_status": "blocked"})
    assert len(call("agent.list")["agents"]) == len(call("session.snapshot")["snapshot"]["agents"]) == 2
    call("pane.clear_agent_authority", pane_id="p1")
    call("pane.release_agent", **who)


def tour(call):
    """The session must be new, and its one pane in a git repository."""
    for part in (_typing, _panes, _tabs_and_workspaces, _worktrees, _agents):
        part(call)
    for method in ("ping", "workspace.list", "tab.list", "pane.list", "server.reload_config"):
        call(method)
    call("notification.show", title="done", position="top-left", sound="done")


def hear_everything(events):
    """Read until each subscription has had an event."""
    unheard = {each["type"].replace(".", "_") for each in SUBSCRIPTIONS}
    try:
        while unheard:
            unheard.discard(next(events)["event"].replace(".", "_"))
    except Exception as error:
        error.add_note(f"not heard: {sorted(unheard)}")
        raise
