"""More panes than start at once, or than there are descriptors for."""

import json
import os
import signal
import socket
import subprocess

import pytest

from herdpy.errors import HerdpyError
from tests.support.home import wait_for


def start_with(herd, panes, ulimit="-Sn 1024"):
    ids = [f"{number:016x}" for number in range(panes)]
    tabs = [{"layout": pane, "panes": [{"id": pane, "cwd": "/"}]} for pane in ids]
    herd.home.write(herd.state / "session.json", json.dumps({"version": 1, "workspaces": [{"tabs": tabs}]}))
    command = ["sh", "-c", f"ulimit {ulimit}; herdpy server start"]
    subprocess.run(command, env=herd.env | {"SHELL": "/bin/sh"}, check=True, capture_output=True)
    return ids


def shells(herd):
    return [herd.processes_of(pane).get("shell_pid") for pane in herd.ids()]


def test_a_soft_limit_is_raised_for_the_server_and_not_for_panes(stopped):
    ids = start_with(stopped, 40, "-Sn 40")
    before = shells(stopped)
    assert all(before)
    stopped.kill_server()
    assert shells(stopped) == before
    stopped.shell(ids[-1], 'echo "<$(ulimit -n)>"')
    assert "<40>" in stopped.text(ids[-1])


def test_under_a_hard_limit_a_pane_takes_one_descriptor_and_its_end_is_still_seen(stopped):
    ids = start_with(stopped, 60, "-n 110")
    before = shells(stopped)
    assert all(before)
    stopped.shell(ids[-1], "sleep 1000 & true")
    os.kill(before[-1], signal.SIGKILL)
    stopped.wait_text(ids[-1], "by signal 9")
    stopped.kill_server()
    assert shells(stopped)[:-1] == before[:-1]
    stopped.enter(ids[-2], "exit")
    wait_for(lambda: ids[-2] not in stopped.ids())


def test_panes_past_the_limit_say_why_and_leave_room_for_saves_and_callers(stopped):
    ids = start_with(stopped, 60, "-n 64")
    assert "too many panes for the limit of 64 open files" in stopped.text(ids[-1])
    with pytest.raises(HerdpyError, match="too many panes"):
        stopped.new_tab()
    stopped.call("pane.rename", pane_id=ids[-1], label="late")
    stopped.stop()
    assert stopped.saved()["workspaces"][0]["tabs"][-1]["panes"][0]["label"] == "late"


def test_requests_that_wait_for_shells_keep_their_order(herd):
    workspace = herd.call("workspace.create")["workspace"]["workspace_id"]
    last = [herd.new_tab(workspace_id=workspace) for _ in range(5)][-1]
    herd.call("workspace.close", workspace_id=workspace)
    requests = [
        ("pane.reopen", {"focus": False}),
        ("pane.run", {"pane_id": last, "command": "echo ra''n"}),
        ("ping", {}),
    ]
    with herd.connect() as connection, connection.makefile("rb") as replies:
        lines = [json.dumps({"id": method, "method": method, "params": params}) for method, params in requests]
        connection.sendall("\n".join(lines).encode())
        connection.shutdown(socket.SHUT_WR)
        answered = [reply["id"] for reply in map(json.loads, replies) if "result" in reply]
    assert answered == [method for method, _ in requests]
    herd.wait_text(last, "ran")
