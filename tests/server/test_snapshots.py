"""Snapshots of a running session, through the CLI and the socket."""

import json
import os
import re
import sys

import pytest

from herdpy.errors import HerdpyError
from tests.support.home import wait_for
from tests.support.trees import look, write


def create(herd, **params):
    return herd.call("snapshot.create", **params)["snapshot"]


def restore(herd, snapshot):
    return herd.call("snapshot.restore", snapshot_id=snapshot)


def code_of(herd, method, **params):
    with pytest.raises(HerdpyError) as caught:
        herd.call(method, **params)
    return caught.value.code


def layouts(herd):
    herd.stop()
    return [[tab["layout"] for tab in workspace["tabs"]] for workspace in herd.saved()["workspaces"]]


def test_the_round_trip_on_the_command_line(herd):
    root = herd.home.path / (os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "cafe")
    write(root, {"kept": "12", "edited": "private words"})
    reply = herd.run("snapshot", "create", "--path", f"{root.name}/./x/../", "--name", "first").stdout
    made = json.loads(reply)["result"]["snapshot"]
    expected = {"path": str(root), "workspace_id": "w1", "pane_count": 1, "file_count": 2, "size_bytes": 15}
    assert made | expected == made
    write(root, {"edited": "x", "added": "y"})
    assert [change["path"] for change in herd.cli("snapshot", "diff", made["id"])["changes"]] == ["added", "edited"]
    done = herd.cli("snapshot", "restore", reply)
    assert [done[f"{kind}_files"] for kind in ("restored", "deleted", "unchanged")] == [1, 1, 1]
    assert (root / "edited").read_text() == "private words"
    restore(herd, done["undo_snapshot_id"])
    assert (root / "added").exists()
    assert [herd.cli("snapshot", "delete", each)["deleted"] for each in (json.dumps(made), made["id"])] == [True, False]
    assert herd.fails("snapshot", "restore", made["id"])["code"] == "not_found"
    assert "private words" not in herd.log() and "edited" not in herd.log()


def test_listing_and_refusals(herd):
    folder = str(herd.home.write("folder/file", "").parent)
    ids = [create(herd, path=path)["id"] for path in (folder, None, folder, folder + "/file")][::-1]
    first = herd.call("snapshot.list", limit=2)
    last = herd.call("snapshot.list", limit=2, cursor=first["cursor"])
    assert [each["id"] for each in first["snapshots"] + last["snapshots"]] == ids and "cursor" not in last
    assert [each["id"] for each in herd.call("snapshot.list", path="~/folder/")["snapshots"]] == ids[1::2]
    for params in ({"cursor": first["cursor"], "path": folder}, {"cursor": "junk"}, {"cursor": ""}):
        assert code_of(herd, "snapshot.list", **params) == "invalid_cursor"
    for params in ({"limit": 0}, {"limit": 101}, {"path": "a\0b"}):
        assert code_of(herd, "snapshot.list", **params) == "invalid_params"
    strangers = [ids[0].replace("default", "other"), {"id": ids[0], "session": "other"}]
    for reference in ["", "../history", "default-../..", "{", "{}", '{"id": 1}', '{"a":' * 9999, *strangers]:
        for method in ("snapshot.restore", "snapshot.delete", "snapshot.diff"):
            assert code_of(herd, method, snapshot_id=reference) == "invalid_reference"
    assert herd.call("snapshot.get", snapshot_id=f"\ufeff {ids[0]}\r\n")["snapshot"]["id"] == ids[0]
    assert code_of(herd, "snapshot.create", path=folder + "/missing") == "not_found"
    assert len(herd.call("snapshot.list")["snapshots"]) == 4


def test_closed_panes_return_live_ones_stay_and_newer_ones_move(herd):
    (first,) = herd.ids()
    closed = herd.split(first, ratio=0.3)
    herd.shell(closed, "seq 30000; echo re''member")
    made, shell = create(herd), herd.processes_of(first)["shell_pid"]
    create(herd)
    chunks = list(herd.state.glob("snapshots/*/history/*/*.chunk"))
    assert {chunk.stat().st_nlink for chunk in chunks} == {2}
    herd.call("pane.close", pane_id=closed)
    newer = herd.split(first, "down")
    assert restore(herd, made)["restored_panes"] == 1
    assert herd.ids() == [first, closed, newer]
    assert herd.processes_of(first)["shell_pid"] == shell
    assert code_of(herd, "pane.reopen") == "nothing_to_reopen"
    assert restore(herd, made)["restored_panes"] == 0
    for each in herd.call("snapshot.list")["snapshots"]:
        herd.call("snapshot.delete", snapshot_id=each)
    herd.restart()
    text = herd.text(closed, lines=40000)
    assert "\n2\n3\n" in text and text.count("remember") == 1
    assert layouts(herd) == [[{"direction": "right", "ratio": 0.3, "first": first, "second": closed}, newer]]


@pytest.mark.parametrize("since", ["true", r"printf '\e[H\e[2J\e[3J'"])
def test_a_returning_pane_keeps_what_it_printed_after_the_snapshot(herd, since):
    pane = herd.split()
    herd.shell(pane, "seq -f old%g 15000")
    made = create(herd)
    herd.shell(pane, f"{since}; seq -f new%g 15000")
    herd.call("pane.close", pane_id=pane)
    herd.restart()
    restore(herd, made)
    for then in (lambda: herd.call("session.save"), herd.restart):
        then()
        lines = re.findall(r"^(?:old|new)\d+$", herd.text(pane), re.MULTILINE)
        assert lines == [f"{word}{number}" for word in ("old", "new") for number in range(1, 15001)]


def test_a_pane_that_moved_away_comes_home_and_its_own_command_is_not_offered(herd):
    (first,) = herd.ids()
    moved = herd.split(first, "down")
    herd.shell(moved, "herdpy snapshot create >reference.json")
    assert b"snapshot create" not in next(herd.state.glob("snapshots/*/workspace")).read_bytes()
    herd.call("pane.move", pane_id=moved, destination={"type": "new_workspace"})
    herd.cli("snapshot", "restore", (herd.home.path / "reference.json").read_text())
    assert layouts(herd) == [[{"direction": "down", "ratio": 0.5, "first": first, "second": moved}]]


def test_a_closed_pane_returns_with_its_conversation(herd):
    pane, conversation = herd.split(), "0b1f4a52-7c39-4d0e-9a55-3f6f2f1f7e10"
    herd.call("pane.report_agent", pane_id=pane, agent="custom", state="working", agent_session_id=conversation)
    made = create(herd)
    assert herd.call("snapshot.diff", snapshot_id=made)["working_agents"] == ["custom in p2"]
    herd.call("pane.close", pane_id=pane)
    restore(herd, made["id"])
    assert herd.pane(pane)["agent_session"]["value"] == conversation


def test_a_closed_workspace_returns_in_a_folder_that_was_deleted(herd):
    folder = herd.home.write("project/file", "").parent
    place = herd.call("workspace.create", cwd=str(folder), label="api")
    pane, workspace = place["root_pane"]["terminal_id"], place["workspace"]["workspace_id"]
    made = create(herd, workspace_id=workspace, path=str(folder))
    herd.call("workspace.close", workspace_id=workspace)
    folder.rename(folder.with_name("away"))
    done = restore(herd, made)
    assert (done["restored_panes"], herd.pane(pane)["cwd"]) == (1, str(folder))
    assert restore(herd, done["undo_snapshot_id"])["deleted_files"] == 1


@pytest.mark.parametrize("private", ["none", "pane", "all"])
def test_private_history_and_commands_stay_out(stopped, private):
    stopped.configure("[session]\nsave_history = false\n" * (private == "all"))
    stopped.start()
    stopped.call("pane.private", mode="on" if private == "pane" else "off")
    stopped.enter(None, "sleep 98765")
    stopped.wait_program(None, "sleep")
    create(stopped)
    (folder,) = stopped.state.glob("snapshots/*/")
    held = [(folder / "history").exists(), b'"98765"' in (folder / "workspace").read_bytes()]
    assert held == [private == "none"] * 2


@pytest.mark.parametrize("part", ["workspace", "history/*/tail"])
def test_a_damaged_workspace_changes_no_file(herd, part):
    file = herd.home.write("project/file", "old")
    made = create(herd, path=str(file))
    next(herd.state.glob(f"snapshots/*/{part}")).write_text("junk")
    file.write_text("new")
    assert (code_of(herd, "snapshot.restore", snapshot_id=made), file.read_text()) == ("corrupt_snapshot", "new")


def test_requests_at_once_take_turns(herd):
    root = herd.home.write("project/file", "1").parent
    request = {"id": "x", "method": "snapshot.create", "params": {"path": str(root)}}
    with herd.connect() as connection, connection.makefile("rb") as reader:
        connection.sendall((json.dumps(request).encode() + b"\n") * 3)
        ids = [json.loads(reader.readline())["result"]["snapshot"]["id"] for _ in range(3)]
    assert [each["id"] for each in herd.call("snapshot.list")["snapshots"]] == ids[::-1]


#: Holds the worker just before it replaces the file "middle", for as long as a marker file is there.
PAUSE = """
import os, sys, time

def pause(event, arguments):
    if event == "os.rename" and arguments[1] == "middle" and os.path.exists(os.path.expanduser("~/armed")):
        marker = os.path.expanduser("~/paused")
        os.rename(os.path.expanduser("~/armed"), marker)
        while time.sleep(0.1) or os.path.exists(marker):
            pass

if "herdpy.persist.snapshots" in sys.orig_argv:
    sys.addaudithook(pause)
"""


@pytest.mark.parametrize("victim", ["worker", "server", "everything"])
def test_a_kill_in_the_middle_of_a_restore_loses_nothing(stopped, victim):
    herd, home, root = stopped, stopped.home, stopped.home.path / "project"
    herd.start(env={"PYTHONPATH": str(home.write("hook/sitecustomize.py", PAUSE).parent)})
    write(root, dict.fromkeys(["first", "middle", "tail"], "old"))
    made = create(herd, path=str(root))
    write(root, dict.fromkeys(["first", "middle", "tail", "added"], "new"))
    before, panes = look(root), herd.ids()
    home.write("armed", "")
    window = herd.attach("snapshot", "restore", made["id"])
    wait_for((home.path / "paused").exists)
    assert (root / "first").read_text() == "old" and not (root / "added").exists()
    herd.shell(None, "true")
    window.wait_text("Restoring files: ")
    if victim == "everything":
        home.kill_everything()
        herd.start()
    elif victim == "server":
        herd.kill_server()
        (home.path / "paused").unlink()
    else:
        (worker,) = [each for each in home.processes() if "herdpy.persist.snapshots" in each.cmdline()]
        worker.kill()
    assert window.wait_exit() != 0
    wait_for(lambda: not (herd.state / "snapshots/journal").exists())
    assert (look(root), herd.ids()) == (before, panes)
    assert herd.call("snapshot.list")["snapshots"][0]["undoes"] == made["id"]
    assert restore(herd, made)["restored_files"] == 3
