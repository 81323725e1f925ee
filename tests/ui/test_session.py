"""The real client on a real PTY."""

import os
import signal

import pytest

from herdpy.vt import modes
from tests.support.home import wait_for
from tests.support.programs import need


def test_work_detach_return_stop_and_start_again(stopped, home):
    need("vim")
    herd, window = stopped, stopped.attach()
    home.write("project/notes", "text in a file\n")
    window.wait_text("$")
    window.type("cd project; echo left-$((1+1))\r")
    window.wait_text("left-2")
    window.command("v")
    window.type("vim notes\r")
    window.wait_text("text in a file")
    window.command("Peditor\r")
    window.wait(lambda: herd.pane()["label"] == "editor")
    window.command("d")
    assert window.wait_exit() == 0

    window = herd.attach()
    window.wait_text("text in a file")
    herd.stop()
    assert window.wait_exit() == 0

    window = herd.attach()
    for text in ("left-2", "── saved", "editor", "text in a file"):
        window.wait_text(text)
    assert {pane["cwd"] for pane in herd.panes()} == {str(home.path / "project")}


def test_keys_typed_just_after_a_split_land_in_the_new_pane(herd):
    window = herd.attach()
    window.wait_text("$")
    window.type("\x02-echo new-$((2+3))\r")
    window.wait_text("new-5")
    first, second = herd.ids()
    assert "new-5" in herd.text(second) and "new" not in herd.text(first)


def test_focus_zoom_resize_tabs_and_workspaces_by_keyboard(herd):
    window = herd.attach()
    window.wait_text("$")
    (first,) = herd.ids()

    def layout():
        return herd.call("pane.layout", pane_id=first)["layout"]

    window.type("\x02%\x02h\x02rll\x1b")
    window.wait(
        lambda: herd.pane()["terminal_id"] == first and [s["ratio"] > 0.55 for s in layout()["splits"]] == [True]
    )
    window.wait_gone("esc")
    window.command("z")
    window.wait(lambda: layout()["zoomed"])
    window.type("\x02c\x02N")
    window.wait(lambda: [each["tab_count"] for each in herd.call("workspace.list")["workspaces"]] == [2, 1])
    window.command("Dy")
    window.command("1")
    window.wait(lambda: len(herd.ids()) == 3 and herd.pane()["terminal_id"] == first)


def test_exiting_the_last_pane_ends_the_session(herd, home):
    window = herd.attach()
    window.wait_text("$")
    window.type("echo gone-$((1+1)); exit\r")
    assert window.wait_exit() == 0
    wait_for(lambda: not home.processes())
    herd.start()
    assert "gone-2" not in herd.text()


def test_each_client_has_its_own_tab_and_the_last_to_type_sets_the_size(herd):
    big, small = herd.attach(size=(120, 40)), herd.attach(size=(60, 20))
    big.wait_text("$")
    small.wait_text("$")
    heights = []
    for number, window in enumerate((big, small)):
        window.type(f"echo rows{number}=$(tput lines).\r")
        window.wait(lambda number=number: f"\nrows{number}=" in herd.text())
        heights.append(int(herd.text().split(f"\nrows{number}=")[1].split(".")[0]))
    assert heights[0] - heights[1] == 20
    small.command("c")
    small.wait_gone("rows0")
    big.type("echo still-$((1+1))\r")
    big.wait_text("still-2")
    assert "still" not in small.text()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_the_end_of_a_client_is_a_detach(herd, number):
    window, shell = herd.attach(), herd.processes_of()["shell_pid"]
    window.wait_text("$")
    os.kill(window.pid, number)
    window.wait_exit()
    assert number == signal.SIGKILL or window.terminal.screen.mode == modes.DEFAULTS
    assert herd.processes_of()["shell_pid"] == shell


@pytest.mark.parametrize("size", [(2, 1), (5, 3)])
def test_a_tiny_terminal_works_once_it_grows(herd, size):
    herd.split()
    window = herd.attach(size=size)
    window.wait(lambda: herd.call("server.status")["clients"])
    window.resize(100, 30)
    window.type("echo big-$((1+1))\r")
    window.wait_text("big-2")


def test_a_window_that_shrinks_and_grows_back_unnoticed_is_drawn_again(herd, window):
    herd.split()
    window.wait_text("╯╰")
    os.kill(window.pid, signal.SIGSTOP)
    window.rows()
    window.resize(40, 10)
    window.resize(100, 30)
    assert "q detach" not in window.text()
    os.kill(window.pid, signal.SIGCONT)
    window.wait(lambda: all(part in window.text() for part in ("WORKSPACES", "╯╰", "q detach")))


def test_attaching_inside_its_own_pane_is_refused(herd):
    herd.shell(None, "herdpy")
    assert "this terminal is a pane of that session" in herd.text()


def test_opening_a_folder_leaves_other_terminals_where_they_are(herd, home):
    (home.path / "project").mkdir()
    first = herd.attach()
    first.wait_text("$")
    second = herd.attach("open", "project")
    for window, folder in ((second, "project"), (first, "home")):
        window.wait_text("project")
        window.type("echo in-$(basename $PWD)\r")
        window.wait_text(f"in-{folder}")
