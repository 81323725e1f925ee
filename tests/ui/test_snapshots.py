"""The snapshot browser, in a real client."""

import shutil

import pytest

from tests.support.programs import need
from tests.support.trees import git, write

DOWN = "\x1b[B"


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_take_look_restore_and_delete(herd, size):
    need("git")
    root = herd.home.path / "project"
    write(root, {"src/main": "old"})
    git(root, "init")
    pane = herd.call("workspace.create", cwd=str(root / "src"), focus=True)["root_pane"]["terminal_id"]
    closed = herd.split(pane)
    herd.call("pane.rename", pane_id=closed, label="builder")
    window = herd.attach(size=size)
    window.wait_text("builder")
    window.command("S\r")
    window.wait_text("New snapshot: path")
    window.type("\rsafe point\r")
    window.wait_text("Snapshot taken")
    assert herd.call("snapshot.list")["snapshots"][0]["path"] == str(root)

    write(root, {"src/main": "new", "junk": ""})
    herd.call("pane.close", pane_id=closed)
    window.wait_gone("builder")
    window.command("S" + DOWN)
    for text in ("│builder", "1 file will be restored", "- junk", "~ src/main"):
        window.wait_text(text)
    window.type("\r")
    window.wait_text("Restore safe point?")
    assert "Warning" not in window.text()
    window.type("n")
    window.wait_gone("Restore safe point?")
    assert (root / "junk").exists()
    window.type("\r")
    window.wait_text("Restore safe point?")
    window.type("y")
    window.wait_text("Restored safe point")
    window.wait_text("1 file restored, 1 file deleted, 1 pane reopened")
    assert (root / "src/main").read_text() == "old" and closed in herd.ids()

    window.command("S" + DOWN + "\x04y")
    window.wait(lambda: [each["name"] for each in herd.call("snapshot.list")["snapshots"]] == ["safe point"])


def test_the_question_warns_of_a_working_agent(herd):
    herd.call("snapshot.create")
    herd.call("pane.report_agent", pane_id="p1", source="test", agent="claude", state="working")
    window = herd.attach()
    window.wait_text("$")
    window.command("S" + DOWN + "\r")
    window.wait_text("an agent is working there")
    window.type("n\x13")
    window.wait_text("New snapshot: path")
    window.type("\r")
    window.wait_text("New snapshot: name")
    assert "an agent is working there" in window.text()


def test_a_diff_or_a_restore_that_fails_says_why(herd):
    file = herd.home.write("project/file", "old")
    herd.call("snapshot.create", path=str(file.parent))
    window = herd.attach(size=(140, 40))
    window.wait_text("$")
    window.command("S" + DOWN + "\r")
    window.wait_text("Files at ~/project")
    shutil.rmtree(herd.state / "snapshots/packs")
    window.type("y")
    window.wait_text("the snapshot is damaged")
    window.command("d")
    window = herd.attach(size=(140, 40))
    window.wait_text("$")
    window.command("S" + DOWN)
    window.wait_text("the snapshot is damaged")
    assert "Comparing" not in window.text()
