"""More panes than start at once, or than there are descriptors for."""

import json
import os
import re
import signal
import socket
import subprocess
from itertools import islice

import pytest

from herdpy.errors import HerdpyError
from herdpy.protocol.framing import VERSION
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
        for _ in range(8):  # A save that was under way may have given back a few descriptors.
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


def as_a_client(herd, *requests, size=(80, 24)):
    """All in one turn of the server, so that no pane out of sight starts between them."""
    requests = [("client.attach", {"version": VERSION, "size": size}), *requests]
    lines = [json.dumps({"id": "test", "method": method, "params": params}) + "\n" for method, params in requests]
    with herd.connect() as connection, connection.makefile("rb") as messages:
        connection.sendall("".join(lines).encode())
        replies = list(islice((each for each in map(json.loads, messages) if "id" in each), len(requests)))
    assert all("result" in reply for reply in replies), replies
    return [reply["result"] for reply in replies[1:]]


def closed_tab(herd):
    """Its pane's id."""
    pane = herd.new_tab()
    herd.shell(pane, "seq -f line%g 60")
    herd.call("pane.close", pane_id=pane)
    return pane


def has_every_line_once(herd, pane):
    return re.findall(r"line(\d+)", herd.text(pane)) == [str(number) for number in range(1, 61)]


REOPEN = ("pane.reopen", {"focus": False})


def test_a_pane_that_waits_for_its_shell_can_be_closed_searched_and_moved(herd):
    pane = closed_tab(herd)
    close, search = ("pane.close", {"pane_id": pane}), ("pane.search", {"text": "line60"})
    move = ("pane.move", {"pane_id": pane, "new_workspace": True, "focus": False})
    *_, found = as_a_client(herd, REOPEN, close, REOPEN, move, search)
    assert [match["terminal_id"] for match in found["matches"]] == [pane]
    herd.shell(pane, "true")
    assert has_every_line_once(herd, pane)


def test_a_pane_of_one_row_that_grows_before_its_shell_starts_keeps_its_history(herd):
    pane = closed_tab(herd)
    as_a_client(herd, ("pane.reopen", {"focus": True}), size=(80, 1))
    herd.call("pane.close", pane_id=pane)
    as_a_client(herd, REOPEN, ("pane.move", {"pane_id": pane, "target_pane_id": herd.ids()[0]}))
    assert has_every_line_once(herd, pane)


def test_a_server_that_is_stopping_starts_no_more_shells(stopped, home):
    # The server waits for this one to be killed, which leaves time for the panes out of sight.
    stopped.env["SHELL"] = str(home.write("stubborn", "#!/bin/sh\ntrap '' HUP; echo up; exec sleep 1000\n", True))
    stopped.start()
    stopped.wait_text(None, "up")
    stopped.call("pane.close", pane_id=stopped.new_tab())
    as_a_client(stopped, REOPEN, ("server.stop", {}))
    wait_for(lambda: not home.processes(), home.processes)
    assert len(stopped.saved()["workspaces"][0]["tabs"]) == 2
