"""A process ending is not the user's wish."""

import os
import signal
from contextlib import suppress

import psutil
import pytest

from tests.support.home import wait_for


def shell_of(herd, pane):
    return herd.processes_of(pane)["shell_pid"]


def test_a_shell_that_is_killed_leaves_its_output_and_enter_restarts_it(herd):
    pane = herd.split()
    herd.shell(pane, "echo kept")
    os.kill(shell_of(herd, pane), signal.SIGKILL)
    herd.wait_text(pane, "by signal 9")
    assert herd.fails("pane", "run", pane, "ls")["code"] == "pane_exited"
    herd.keys(pane, "enter")
    herd.shell(pane, "true")
    assert "\nkept\n" in herd.text(pane)
    os.kill(shell_of(herd, pane), signal.SIGKILL)
    wait_for(lambda: herd.pane(pane)["exited"])
    herd.keys(pane, "ctrl+d")
    assert pane not in herd.ids()


def test_a_pane_that_the_user_exits_stays_closed_after_a_stop(herd):
    pane = herd.split()
    herd.wait_text(pane, "$")
    herd.enter(pane, "exit 3")
    wait_for(lambda: pane not in herd.ids())
    herd.restart()
    assert pane not in herd.ids()


@pytest.mark.parametrize("rc", ["", "trap 'exit 1' HUP", "trap 'exit 0' HUP"])
@pytest.mark.parametrize("count", [1, 3])
def test_every_pane_returns_when_the_shells_end_before_the_server(stopped, home, rc, count):
    """The user has just typed `reboot`, so the shells' ends look like wishes."""
    herd = stopped
    home.write(".bashrc", f"PS1='$ '\n{rc}\n")
    herd.start()
    for _ in range(count - 1):
        herd.split()
    panes = herd.ids()
    for pane in panes:
        herd.shell(pane, f"echo text of {pane}")
    server, shells = herd.server_pid, [shell_of(herd, pane) for pane in panes]

    def hang_up():
        """bash misses a signal that comes just as it starts to read."""
        left = [shell for shell in shells if psutil.pid_exists(shell)]
        for shell in left:
            with suppress(ProcessLookupError):
                os.kill(shell, signal.SIGHUP)
        return not left

    wait_for(hang_up)
    os.kill(server, signal.SIGTERM)
    wait_for(lambda: not home.processes())
    herd.start()
    assert herd.ids() == panes
    assert all(f"\ntext of {pane}\n" in herd.text(pane) for pane in panes)


def test_reopening_brings_back_the_place_the_directory_and_the_history(herd):
    right = herd.split(ratio=0.3)
    herd.split(right, "down")
    herd.shell(right, "cd /usr; echo kept")
    order, splits = herd.ids(), herd.call("pane.layout")["layout"]["splits"]
    herd.call("pane.close", pane_id=right)
    herd.restart()
    assert herd.cli("pane", "reopen")["pane"]["cwd"] == "/usr"
    assert (herd.ids(), herd.call("pane.layout")["layout"]["splits"]) == (order, splits)
    assert "\nkept\n" in herd.text(right)
    assert herd.fails("pane", "reopen")["code"] == "nothing_to_reopen"


def test_a_closed_workspace_reopens_whole(herd):
    made = herd.call("workspace.create", label="api")
    workspace = made["workspace"]["workspace_id"]
    herd.split(herd.new_tab(workspace_id=workspace))
    before = herd.ids()
    herd.call("workspace.close", workspace_id=workspace)
    herd.call("pane.reopen")
    assert herd.ids() == before and herd.call("workspace.list")["workspaces"][1]["label"] == "api"


def test_only_the_last_ten_closed_panes_keep_their_files(herd):
    panes = [herd.new_tab() for _ in range(11)]
    herd.wait_text(panes[0], "$")
    herd.call("session.save")
    assert (herd.state / "history" / panes[0]).exists()
    for pane in panes:
        herd.call("pane.close", pane_id=pane)
    herd.call("session.save")
    assert [(herd.state / "history" / pane).exists() for pane in panes] == [False] + [True] * 10


def test_closing_a_pane_ends_and_reaps_its_processes_but_not_a_daemon(herd, home):
    pane = herd.split()
    herd.shell(pane, "setsid sleep 1001; (trap '' HUP; exec sleep 1002) & true")
    shell = shell_of(herd, pane)

    def sleeping():
        return {each.cmdline()[-1] for each in home.processes() if each.name() == "sleep"}

    wait_for(lambda: sleeping() == {"1001", "1002"})
    herd.call("pane.close", pane_id=pane)
    wait_for(lambda: not psutil.pid_exists(shell))
    assert sleeping() == {"1001"}


def test_an_end_is_seen_by_a_python_that_was_built_without_pidfd_open(stopped, home):
    custom = home.write("custom/sitecustomize.py", "import os; vars(os).pop('pidfd_open', None)")
    stopped.env["PYTHONPATH"] = str(custom.parent)
    stopped.start()
    os.kill(stopped.processes_of()["shell_pid"], signal.SIGKILL)
    stopped.wait_text(None, "by signal 9")
