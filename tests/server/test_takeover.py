"""A new server takes the panes of one that crashed or handed over."""

import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

import herdpy
from herdpy.errors import HerdpyError
from herdpy.protocol.framing import VERSION
from tests.support.home import is_running, wait_for
from tests.support.programs import need


def keepers(home):
    return [each.pid for each in home.processes() if any(word.endswith("keeper.py") for word in each.cmdline())]


def test_a_crash_ends_no_process_and_keeps_ids_and_variables(herd):
    other = herd.split()
    herd.shell(other, "SECRET=42; sleep 1000 & true")
    before = [(pane["pane_id"], herd.processes_of(pane["pane_id"])["shell_pid"]) for pane in herd.panes()]
    herd.kill_server()
    assert [(pane["pane_id"], herd.processes_of(pane["pane_id"])["shell_pid"]) for pane in herd.panes()] == before
    herd.shell(other, 'echo "<$SECRET>"; jobs')
    assert "<42>" in herd.text(other) and "Running" in herd.text(other)


def test_what_was_answered_survives_a_crash_before_any_save(herd):
    pane = herd.split(ratio=0.25)
    layout = herd.call("pane.layout")["layout"]
    herd.kill_server()
    assert herd.call("pane.layout")["layout"] == layout
    herd.call("pane.close", pane_id=pane)
    herd.kill_server()
    assert len(herd.panes()) == 1


def test_a_client_reconnects_and_vim_keeps_its_screen_and_modes(herd, home):
    need("vim")
    home.write("notes", "first line\n")
    window = herd.attach()
    window.wait_text("$")
    window.type("vim -u NONE -N notes\r")
    window.wait_text("first line")
    herd.kill_server()
    window.wait(lambda: herd.call("server.status")["clients"])
    window.type("o\x1b[200~pasted\x1bZQ\x1b[201~ and typed")
    window.wait_text("and typed")
    assert "first line" in window.text() and herd.wait_program(None, "vim")
    window.type("\x0f:q!\r")
    window.wait_text("$ vim -u NONE")


@pytest.mark.parametrize("save_history", [True, False])
def test_a_restart_loses_not_one_byte(stopped, save_history):
    herd = stopped
    herd.configure(f"[session]\nsave_history = {str(save_history).lower()}\n")
    herd.start()
    herd.enter(
        None,
        r"i=0; until [ -e enough ]; do printf '\e[3%dm中%d\e[0m\n' $((i%8)) $((i+=1)); sleep .002; done; echo OV''ER",
    )
    for _ in range(3):
        pid, seen = herd.server_pid, herd.text().count("\n中")
        wait_for(lambda seen=seen: herd.text().count("\n中") > seen + 5)
        assert herd.cli("server", "restart")["server"]["pid"] != pid
    herd.home.write("enough", "")
    herd.wait_text(None, "OVER")
    numbers = [int(line[1:]) for line in herd.text().splitlines() if line.startswith("中")]
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_dead_keeper_is_replaced(herd, home):
    shell, (keeper,) = herd.processes_of()["shell_pid"], keepers(home)
    os.kill(keeper, signal.SIGKILL)
    wait_for(lambda: set(keepers(home)) - {keeper})
    herd.kill_server()
    assert herd.processes_of()["shell_pid"] == shell


@pytest.mark.parametrize("lost", ["keeper", "socket"])
def test_a_keeper_that_cannot_start_during_an_upgrade_is_tried_again(stopped, home, lost):
    herd, python = stopped, home.path / "python"
    python.symlink_to(sys.executable)
    herd.env["PYTHONPATH"] = os.pathsep.join([str(Path(herdpy.__file__).parent.parent), *sys.path])
    server = herd.start()["server"]["pid"]
    herd.call("server.hand_over", python=str(python))
    wait_for(lambda: not is_running(server))
    shell, (keeper,) = herd.processes_of()["shell_pid"], keepers(home)
    python.unlink()
    if lost == "keeper":
        os.kill(keeper, signal.SIGKILL)
    else:
        os.unlink(herd.socket)
    wait_for(lambda: "cannot start a keeper" in herd.log(), herd.log)
    assert herd.fails("server", "restart")["code"] == "restart_failed"
    python.symlink_to(sys.executable)
    wait_for(lambda: set(keepers(home)) - {keeper})
    herd.kill_server()
    assert herd.processes_of()["shell_pid"] == shell


def test_a_shell_that_ends_between_servers_leaves_an_exited_pane(herd):
    pane = herd.split()
    shell, server = herd.processes_of(pane)["shell_pid"], herd.server_pid
    os.kill(server, signal.SIGSTOP)
    os.kill(shell, signal.SIGKILL)
    os.kill(server, signal.SIGKILL)
    wait_for(lambda: not is_running(server))
    wait_for(lambda: herd.pane(pane)["exited"])


def test_repeated_crashes_stop_with_a_message_and_the_panes_intact(herd):
    shell = herd.processes_of()["shell_pid"]
    with pytest.raises(HerdpyError, match="keeps crashing"):
        for _ in range(50):
            server = herd.server_pid
            os.kill(server, signal.SIGUSR1)
            wait_for(lambda server=server: not is_running(server))
    assert is_running(shell)
    herd.start()
    assert herd.processes_of()["shell_pid"] == shell


def test_an_upgrade_that_cannot_start_ends_no_pane_and_one_that_can_takes_over(stopped, home):
    herd, installed = stopped, home.path / "site" / "herdpy"
    shutil.copytree(Path(herdpy.__file__).parent, installed)
    herd.env["PYTHONPATH"] = str(installed.parent)
    herd.start()
    shell, main = herd.processes_of()["shell_pid"], installed / "server" / "main.py"
    working = main.read_text()
    main.write_text("import a_missing_dependency")
    assert "a_missing_dependency" in herd.fails("server", "restart")["message"]
    main.write_text(working)
    version = installed / "__init__.py"
    version.write_text(version.read_text().replace(herdpy.__version__, "99.0.0"))
    assert herd.cli("server", "restart")["server"]["version"] == "99.0.0"
    assert herd.processes_of()["shell_pid"] == shell
    window = herd.attach(env={"PYTHONPATH": ""})
    assert window.wait_exit() == 1
    assert VERSION.encode() in window.output and b"herdpy server restart" in window.output


@pytest.mark.parametrize("shell", ["/bin/sh", "/bin/bash"])
def test_the_last_output_and_the_prompt_survive_a_crash(stopped, shell):
    herd = stopped
    herd.env["SHELL"] = shell
    herd.start()
    herd.shell(None, "PS1='ready> '")
    for word in ("one", "two"):
        herd.shell(None, f"seq -f {word}%g 200")
        herd.call("pane.send_text", text="half typed")
        herd.wait_text(None, "half typed")
        wait_for(lambda: "ready>" in herd.text().splitlines()[-1])
        before = herd.text()
        herd.kill_server()
        wait_for(lambda before=before: herd.text() == before, herd.text)
        herd.keys(None, "ctrl+u")


def test_keys_typed_during_a_restart_all_arrive(herd, home):
    window = herd.attach()
    window.wait_text("$")
    window.type("stty -icanon; cat > typed\r")
    herd.wait_program(None, "cat")
    typed = ""
    with ThreadPoolExecutor() as pool:
        restarts = pool.submit(lambda: [herd.cli("server", "restart") for _ in range(2)])
        while not wait([restarts], timeout=0.002).done:
            window.type(word := f"{len(typed)},")
            typed += word
        restarts.result()
    window.type("end")
    window.wait(lambda: (home.path / "typed").read_text().endswith("end"))
    assert (home.path / "typed").read_text() == typed + "end"


def test_a_start_removes_what_a_killed_import_left(herd):
    stages = herd.state / "importing"
    (stages / "left" / "history").mkdir(parents=True)
    (stages / "left.lock").touch()
    herd.restart()
    wait_for(lambda: not list(stages.iterdir()))


def test_an_offer_and_an_exited_pane_outlive_the_server(herd, home):
    offered, declined, exited = herd.ids()[0], herd.split(), herd.split()
    home.write("script", "echo once >> $HERDPY_PANE; sleep 1000; :\n")
    for pane in (offered, declined):
        herd.enter(pane, "sh script")
        herd.wait_program(pane, "sleep")
    herd.restart()
    herd.shell(declined, "true")
    os.kill(herd.processes_of(exited)["shell_pid"], signal.SIGKILL)
    herd.wait_text(exited, "by signal 9")
    herd.cli("server", "restart")
    herd.kill_server()
    assert herd.pane(exited)["exited"] and "by signal 9" in herd.text(exited)
    for pane in (offered, declined, exited):
        herd.keys(pane, "enter")
    herd.wait_program(offered, "sleep")
    herd.shell(exited, "true")
    herd.shell(declined, "true")
    assert [(home.path / pane).read_text().count("once") for pane in (offered, declined)] == [2, 1]


def test_a_socket_that_was_cleaned_away_returns_for_this_server_and_the_next(herd):
    shell = herd.processes_of()["shell_pid"]
    os.unlink(herd.socket)
    herd.start()
    herd.kill_server()
    assert herd.processes_of()["shell_pid"] == shell


def test_removing_the_state_folder_starts_no_rival_and_ends_no_pane(herd):
    shell, server = herd.processes_of()["shell_pid"], herd.server_pid
    herd.call("session.save")
    herd.state.rename(herd.home.path / "moved")
    assert herd.start()["server"]["pid"] == server
    herd.cli("server", "restart")
    assert herd.processes_of()["shell_pid"] == shell
