"""The bars and notices, through the real client."""

import os
import signal
import sys
import time

import psutil
import pytest

from herdpy.vt.mouse import WHEEL_DOWN
from tests.ui.driving import click, echo, labels, pane_size

MARKUP = "[b]x[/b]\x1b]2;y\a"


def test_clicks_on_tabs_and_the_sidebar(herd, window):
    (first,), second = herd.ids(), herd.new_tab(label="second")
    other = herd.call("workspace.create", label="elsewhere")["root_pane"]["terminal_id"]
    for text, button, pane in (("second", 0, second), ("second", WHEEL_DOWN, first), ("elsewhere", 0, other)):
        click(window, text, button)
        window.wait(lambda pane=pane: herd.pane()["terminal_id"] == pane)
    window.wait_gone("second")
    click(window, "+")
    window.wait(lambda: len(herd.ids()) == 4)


def test_the_sidebar_collapses_and_hides_on_a_narrow_screen(herd, window):
    assert pane_size(herd) == (76, 28)
    window.command("b")
    window.wait(lambda: pane_size(herd) == (96, 28))
    click(window, "»")
    window.wait(lambda: pane_size(herd) == (76, 28))
    window.resize(40, 15)
    window.wait(lambda: pane_size(herd) == (40, 13))
    echo(window, "small")
    window.wait_text("? help")
    window.command("b")
    window.wait_text("WORKSPACES")


def test_the_panes_move_over_when_only_the_sidebar_loses_its_room(window):
    window.resize(76, 30)
    window.wait_gone("WORKSPACES")
    echo(window, "moved")
    assert "moved-2" in window.rows()


def test_agents_are_listed_by_urgency_and_marked_on_their_pane_tab_and_workspace(herd, window):
    busy, waiting = herd.split(), herd.new_tab(label="review")
    herd.call("pane.report_agent", pane_id=busy, source="test", agent="codex", state="working")
    herd.call("pane.report_agent", pane_id=waiting, source="test", agent="claude", state="blocked", message="Go on?")
    for text in ("Go on?", "! claude", "<1m", "╭─ ● codex", "2 review !", "o next agent"):
        window.wait_text(text)
    side = [row[:23] for row in window.rows()]
    assert side[2].split() == ["▌home", "!"] and "".join(side).index("claude") < "".join(side).index("codex")
    window.command("o")
    window.wait(lambda: herd.pane()["terminal_id"] == waiting)
    window.wait_gone("╭─ ● codex")  # Or the click goes to where that border was.
    click(window, "● codex")
    window.wait(lambda: herd.pane()["terminal_id"] == busy)


def test_names_stay_text(herd, window):
    for noun in ("workspace", "tab", "pane"):
        herd.call(f"{noun}.rename", label=MARKUP)
    herd.split()
    assert labels(herd, "tab") == [MARKUP]
    window.wait(lambda: window.text().count("[b]x[/b]\ufffd]2;y") == 3)
    window.command("g")
    window.wait(lambda: "Go to" in window.text() and "[b]x[/b]\ufffd]2;y" in window.text())
    assert b"\x1b]2;y" not in window.output


def test_output_goes_on_around_a_dialog_and_is_whole_after_it(herd, window):
    window.command("P")
    window.wait_text("Rename pane")
    herd.shell(None, "clear; for n in $(seq 20); do printf 'row%066d\\n' $n; done")
    window.wait_text("0020")
    assert "Rename pane" in window.text()
    window.type("\r")
    window.wait(lambda: all(f"row{n:066d}" in window.text() for n in range(1, 21)))


def test_a_notice_keeps_off_the_line_that_is_being_typed(herd, window):
    window.type("seq 100; echo full-$((1+1))\r")
    window.wait_text("full-2")
    herd.call("shell.run", command="echo bad news >&2; exit 1")
    window.wait(lambda: "bad news" in "".join(window.rows()[:5]))
    click(window, "bad news")
    window.wait_gone("bad news")


def test_a_notice_shows_while_the_server_is_away(herd, window):
    server = psutil.Process(herd.server_pid)
    (keeper,) = [
        each for each in herd.home.processes() if any("keeper" in word for word in each.cmdline()) and each != server
    ]
    keeper.suspend()
    os.kill(server.pid, signal.SIGKILL)
    window.wait_text("reconnecting")
    keeper.resume()
    window.wait_gone("reconnecting")
    echo(window, "back")


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for xclip")
def test_a_copy_reaches_both_clipboards(herd, home):
    home.write("bin/xclip", "#!/bin/sh\ncat > ~/draft; mv ~/draft ~/copied; echo noise >&2", executable=True)
    window = herd.attach(env={"DISPLAY": "unused", "PATH": f"{home.path}/bin:{home.env['PATH']}"})
    window.wait_text("$")
    window.type("printf '\\e]52;c;w6l0w6k=\\a'\r")
    window.wait((home.path / "copied").exists)
    assert (home.path / "copied").read_text() == "été"
    assert b"\x1b]52;c;w6l0w6k=" in window.output and b"noise" not in window.output


def test_an_idle_client_never_wakes(herd, window):
    window.command("g")
    window.wait_text("Go to")
    window.type("\r")
    window.wait_gone("Go to")
    client = psutil.Process(window.pid)

    def sleeps_through():
        before = client.num_ctx_switches()
        time.sleep(1.2)
        return client.num_ctx_switches() == before

    window.wait(sleeps_through)


def test_git_runs_only_after_activity_with_a_client_attached(stopped, home):
    home.write("bin/git", '#!/bin/sh\necho >> ~/runs; echo "# branch.head run$(($(wc -l < ~/runs)))"', executable=True)
    stopped.start(env={"PATH": f"{home.path}/bin:{home.env['PATH']}"})
    stopped.shell(None, "sleep 0.5")
    assert not (home.path / "runs").exists()
    window = stopped.attach()
    window.wait_text("run1")
    echo(window, "active")
    window.wait_text("run2")
