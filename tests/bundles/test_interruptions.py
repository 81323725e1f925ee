"""An import that is cut off loses nothing, and is there whole or not at all."""

import os
import signal
import subprocess

import pytest

from tests.bundles.samples import bundle, pane, workspace, written
from tests.support.home import BIN, wait_for

IDS = [f"{number:016x}" for number in range(1, 7)]
TEXTS = {pane_id: "".join(f"{pane_id} {line}\n" for line in range(5000)) for pane_id in IDS}

#: Stops the process that first reaches a step, so that the test can kill it exactly there.
STOP_AT = """
import os, signal, sys

def stop_once(event, arguments):
    here = os.path.expanduser("~/stop-at")
    if event == "os.rename" and os.path.exists(here) and str(arguments[1]).endswith(open(here).read()):
        os.replace(here, here + "-used")
        with open(here + "-reached", "w") as file:
            file.write(str(os.getpid()))
        # To this thread: `os.kill` leaves the stop to the main one, and this one renames meanwhile.
        signal.raise_signal(signal.SIGSTOP)

sys.addaudithook(stop_once)
"""
STEPS = {
    "staging": "history/3/tail",
    "moving history in": f"history/{IDS[3]}",
    "saving the layout": "/session.json",
    "saving history": f"history/{IDS[3]}/tail",
}


@pytest.fixture
def file(home):
    halves = [workspace(name, *map(pane, ids)) for name, ids in (("one", IDS[:3]), ("two", IDS[3:]))]
    return written(home, bundle(*halves, scrollback=TEXTS))


def histories(herd):
    return {folder.name for folder in (herd.state / "history").iterdir()}


def has_whole_import(herd):
    ids = herd.ids()[1:]
    assert [herd.text(pane_id).partition("── saved")[0] for pane_id in ids] in ([], list(TEXTS.values()))
    return bool(ids)


@pytest.mark.parametrize(
    ("step", "victim", "lands"),
    [
        ("staging", "that process", False),
        ("moving history in", "that process", False),
        ("moving history in", "everything", False),
        ("saving the layout", "that process", True),
        ("saving the layout", "everything", False),
        ("saving history", "everything", True),
    ],
)
def test_a_kill_in_the_middle(stopped, home, file, step, victim, lands):
    herd, reached = stopped, home.path / "stop-at-reached"
    herd.env["PYTHONPATH"] = str(home.write("hook/sitecustomize.py", STOP_AT).parent)
    herd.start()
    herd.shell(None, "echo mine")
    herd.call("session.save")
    home.write("stop-at", STEPS[step])
    with subprocess.Popen([BIN / "herdpy", "import", file], env=herd.env, stderr=subprocess.DEVNULL):
        pid = int(wait_for(lambda: reached.exists() and reached.read_text()))
        home.kill_everything() if victim == "everything" else os.kill(pid, signal.SIGKILL)
    herd.start()
    assert has_whole_import(herd) == lands and "\nmine\n" in herd.text(herd.ids()[0])
    herd.call("session.save")
    # History is spared for as long as a save among the generations names it.
    named = "".join(save.read_text() for save in (herd.state / "generations").glob("*.json"))
    assert all(pane_id in named for pane_id in histories(herd))
    if not lands:
        herd.cli("import", file)
        assert has_whole_import(herd) and not list((herd.state / "importing").iterdir())


def test_an_import_is_on_the_disk_when_it_is_answered(herd, home, file):
    herd.cli("import", file)
    home.kill_everything()
    herd.start()
    assert has_whole_import(herd)


def test_an_import_that_cannot_be_saved_is_taken_back(herd, file):
    herd.call("session.save")
    obstacle = herd.state / ".session.json.new"
    obstacle.mkdir()
    assert "nothing was imported" in herd.fails("import", file)["message"]
    obstacle.rmdir()
    assert not has_whole_import(herd) and histories(herd) <= set(herd.ids())
    herd.restart()
    assert not has_whole_import(herd) and "cannot save" in herd.log()
    (herd.state / "server.log").unlink()
