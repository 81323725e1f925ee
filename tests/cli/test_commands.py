import json
import subprocess
import sys

import pytest

from herdpy.cli.parser import command_parser
from herdpy.errors import HerdpyError
from herdpy.protocol import catalog
from herdpy.protocol.validation import model_of
from herdpy.protocol.wiring import find_handler
from tests.support.herd import Herd
from tests.support.home import BIN, wait_for


@pytest.mark.parametrize("command", list(catalog.all_commands()), ids=lambda command: command.method)
def test_every_command_is_whole(command):
    assert command.summary().endswith(".")
    assert catalog.by_method(command.method) is command
    assert model_of(command).model_fields.keys() == command.parameters.keys()
    if command.words:
        assert catalog.by_words(list(command.words)) is command
        assert "usage" in command_parser(command).format_help()
    if command.runs_in != "client":
        assert find_handler("herdpy.cli.local" if command.runs_in == "cli" else "herdpy.server.handlers", command)


def test_a_script_can_build_a_workspace_and_read_it(herd, home):
    folder = home.write("project/file", "").parent
    made = herd.cli("workspace", "create", "--cwd", "project", "--label", "api", "--env", "GREETING=a=b")
    pane = made["root_pane"]["pane_id"]
    assert (made["workspace"]["label"], made["root_pane"]["cwd"], made["tab"]["focused"]) == ("api", str(folder), False)
    herd.cli("pane", "run", pane, 'echo "<$GREETING>"')
    assert herd.cli("pane", "wait-output", pane, "--regex", "^<.*>$")["matched_line"] == "<a=b>"
    assert "\n<a=b>\n" in herd.run("pane", "read", pane).stdout
    other = herd.cli("pane", "split", "--direction", "down", pane, "--ratio", "0.25")["pane"]
    assert other["cwd"] == str(folder)
    assert [each["rect"]["height"] for each in herd.cli("pane", "layout", pane)["layout"]["panes"]] == [6, 18]


def test_an_id_left_out_means_the_calling_pane(herd):
    other = herd.new_tab()
    herd.shell(other, "herdpy pane rename mine")
    assert [pane["label"] for pane in herd.panes()] == [None, "mine"]


def test_a_terminal_gets_a_table_in_which_names_stay_text(herd):
    herd.cli("pane", "rename", "p1", "a\x1b[31mb")
    window = herd.attach("pane", "list")
    assert window.wait_exit() == 0
    assert window.rows()[0].split()[:2] == ["PANE", "TAB"] and "a\\x1b[31mb" in window.rows()[1]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("pane get p99", "pane_not_found"),
        ("tab focus t99", "tab_not_found"),
        ("pane split --cwd /no/such/folder", "invalid_cwd"),
        ("pane split --ratio 7", "invalid_params"),
        ("pane send-keys p1 a no-such-key", "invalid_key"),
        ("pane wait-output p1 --regex ( --timeout 10", "invalid_regex"),
        ("pane wait-output p1 --match never --timeout 10", "timeout"),
        ("--session ../up status", "invalid_session_name"),
        ("--session other pane list", "server_not_running"),
        ("session delete default", "session_running"),
        ("server start --size big", "invalid_params"),
        ("attach", "no_terminal"),
    ],
)
def test_bad_input_gets_one_clear_error_and_changes_nothing(herd, words, code):
    before = herd.ids(), herd.text()
    assert herd.fails(*words.split())["code"] == code
    assert (herd.ids(), herd.text()) == before


@pytest.mark.parametrize("words", ["nonsense", "pane", "pane split --direction sideways", "pane run p1"])
def test_bad_usage_exits_2(stopped, words):
    done = stopped.run(*words.split())
    assert done.returncode == 2 and "Traceback" not in done.stderr


def test_two_starts_at_once_make_one_server(stopped):
    starts = [subprocess.Popen([BIN / "herdpy", "server", "start"], env=stopped.env, stdout=-1) for _ in range(4)]
    pids = {json.loads(start.communicate()[0])["result"]["server"]["pid"] for start in starts}
    assert pids == {stopped.server_pid}


def test_sessions_are_listed_stopped_and_deleted(herd, home):
    other = Herd(home, "other")
    other.start()
    herd.cli("session", "stop", "other")
    assert {each["name"]: each["running"] for each in herd.cli("ls")["sessions"]} == {"default": True, "other": False}
    herd.cli("session", "delete", "other")
    assert not other.state.exists()


def test_stopping_leaves_no_process(herd, home):
    herd.enter(None, "trap '' HUP; sleep 1000")
    herd.wait_program(None, "sleep")
    herd.stop()
    wait_for(lambda: not home.processes())


def test_a_deleted_directory_is_named_as_the_cause(herd):
    script = "mkdir gone; cd gone; rmdir ../gone; herdpy tab create --cwd ."
    done = subprocess.run(["sh", "-c", script], env=herd.env, cwd=herd.home.path, capture_output=True, text=True)
    assert "the current directory has been deleted" in done.stderr


@pytest.mark.parametrize(
    ("method", "params"),
    [("pane.close", {"pane": "p2"}), ("tab.close", {"id": "t2"}), ("pane.split", {"pane_id": "p2"})],
)
def test_an_id_under_a_wrong_name_does_not_mean_the_focused_pane(herd, method, params):
    herd.new_tab()
    with pytest.raises(HerdpyError, match=r"it takes .*_id"):
        herd.call(method, **params)
    assert len(herd.call("pane.list", from_a_later_protocol=True)["panes"]) == 2


@pytest.mark.parametrize("words", ["pane list", "status", "search x", "pane wait-output --match $"])
def test_a_plain_command_loads_no_heavy_library(herd, words):
    argv = [sys.executable, "-X", "importtime", BIN / "herdpy", *words.split()]
    done = subprocess.run(argv, env=herd.env, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "argparse" in loaded and not loaded & {
        "textual",
        "pydantic",
        "psutil",
        "asyncio",
        "pyte",
        "inspect",
        "pathlib",
    }
