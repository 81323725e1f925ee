import subprocess
import sys

import pytest

from herdpy import HerdpyError
from herdpy.protocol.replies import PaneInfo

HEAVY = {"asyncio", "pydantic", "textual", "psutil", "dataclasses", "inspect", "pathlib", "subprocess", "shutil"}


def test_create_run_wait_read(client, home):
    pane = client.create_workspace(cwd=home.write("project/file", "").parent, env={"ANSWER": "42"})["pane_id"]
    client.run(pane, r"printf '\n\e[31m%s\e[0m in %s\n' $ANSWER ${PWD##*/}")
    assert client.wait_for(pane, r"^\d+ in", regex=True) == "42 in project"
    assert "\x1b[31m42" in client.read(pane, ansi=True) and "\x1b" not in client.read(pane)
    client.close_pane(client.split(pane, "down")["pane_id"])
    assert client.create_tab("w2")["tab_id"] == "t3"
    assert [each["pane_id"] for each in client.panes("w2")] == ["p2", "p4"]


def test_a_pane_has_the_fields_that_its_type_says(client):
    assert client.pane().keys() == PaneInfo.__required_keys__


def test_a_refusal_is_raised_and_the_client_goes_on(client):
    with pytest.raises(HerdpyError, match="matched in 10 ms"):
        client.wait_for("p1", "never", timeout=0.01)
    with pytest.raises(HerdpyError, match="no event"), client.subscribe("tab.closed", timeout=0.01) as events:
        next(events)
    assert client.ask("ping")["type"] == "pong"


@pytest.mark.parametrize("words", [["pane", "list"], ["pane", "read"], ["pane", "run", "p1", "true"]], ids=" ".join)
def test_common_commands_import_nothing_heavy(herd, words):
    done = herd.run(*words, env={"PYTHONPROFILEIMPORTTIME": "1"})
    bare = subprocess.run([sys.executable, "-X", "importtime", "-c", ""], capture_output=True, text=True)
    ours, anyway = ({line.rpartition("|")[2].strip() for line in each.stderr.splitlines()} for each in (done, bare))
    assert "herdpy.protocol.client" in ours
    assert not (ours - anyway) & HEAVY
