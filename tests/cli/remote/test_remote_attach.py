import os
import signal
import subprocess
import sys
import time

from herdpy.ui.link import REMOTE_WAIT_S
from tests.bench.peers import Herdpy, Tmux
from tests.bench.remote import bytes_on_link
from tests.bench.workloads import WORKLOADS
from tests.support.home import wait_for
from tests.support.programs import need
from tests.support.sshd import HOST, SSHD

REMOTE = ("--remote", HOST)


def attach(here, *words, **options):
    window = here.attach(*REMOTE, *words, **options)
    window.wait_text("$")
    return window


def works(window, number):
    window.type(f"echo $(({number}+1))ok\r")
    window.wait_text(f"{number + 1}ok")


def shows(window, there, text):
    """Only a client that is connected shows what is printed now."""
    there.enter(None, f"echo {text}''-shown")
    window.wait_text(f"{text}-shown")


def test_the_panes_are_there_and_the_keys_and_clipboard_are_here(here, there):
    here.configure('[keys]\nprefix = "ctrl+a"\n')
    (there.home.path / "project").mkdir()
    window = attach(here, "open", "project")
    assert there.pane()["cwd"] == str(there.home.path / "project")
    window.type("printf '\\e]52;c;aGVsbG8=\\a'\r\x01v")
    window.wait(lambda: b"\x1b]52;c;aGVsbG8=" in window.output and len(there.ids()) == 2)
    window.type("\x01q")
    assert window.wait_exit() == 0
    assert f"[detached from session {HOST}:default]" in window.text()
    wait_for(lambda: there.cli("status")["clients"] == 0 and not here.home.processes())
    assert not here.state.exists()


def test_it_comes_back_after_a_drop_without_typing_old_keys(here, there, sshd):
    window = attach(here)
    before = sshd.cable.connections
    sshd.cable.unplug()
    window.wait(lambda: sshd.cable.connections > before)
    window.type("touch stale\r")
    deadline = time.monotonic() + REMOTE_WAIT_S + 1
    window.wait(lambda: time.monotonic() > deadline)
    sshd.cable.plugged = True
    window.wait_text("not sent")
    works(window, 100)
    assert "stale" not in there.text()


def test_a_silent_link_is_given_up_at_both_ends(here, there, sshd):
    sshd.configure("ServerAliveInterval 1000")
    window = attach(here)
    works(window, 100)
    deliver = sshd.cable.stall()
    window.type("touch stale\r")
    shows(window, there, "again")
    window.wait(lambda: there.cli("status")["clients"] == 1)
    deliver()
    works(window, 200)
    assert "stale" not in there.text()


def test_it_follows_a_restart_and_a_power_cut_but_not_a_stop(here, there, sshd):
    window = attach(here)
    there.cli("server", "restart")
    shows(window, there, "restarted")
    there.cli("session", "save")
    there.home.kill_everything()
    window.wait(lambda: there.run("status").returncode == 0)
    shows(window, there, "restored")
    assert "restarted-shown" in there.text()
    sshd.cable.unplug()
    there.stop()
    sshd.cable.plugged = True
    assert window.wait_exit() == 1
    assert "is not running" in window.text()


def test_ssh_asks_on_the_plain_terminal_and_never_over_the_panes(here, there, sshd):
    sshd.known_hosts.unlink()
    subprocess.run(["ssh-keygen", "-qp", "-P", "", "-N", "sesame", "-f", sshd.key], check=True, capture_output=True)
    window = here.attach(*REMOTE)
    window.wait_text("(yes/no")
    window.type("yes\r")
    for number in (100, 200):
        window.wait(lambda n=number: window.text().count("Enter passphrase") == n // 100)
        assert window.output.count(b"\x1b[?1049h") == window.output.count(b"\x1b[?1049l")
        window.type("sesame\r")
        window.wait_text("$")
        works(window, number)
        sshd.cable.unplug()
        sshd.cable.plugged = True
    assert b"sesame" not in window.output


def test_old_and_new_panes_reach_the_forwarded_agent(here, there, sshd, tmp_path):
    there.start()
    sshd.configure("ForwardAgent yes")
    env = {"SSH_AUTH_SOCK": str(tmp_path / "a")}
    subprocess.run(["ssh-agent", "-a", tmp_path / "a"], env=here.env, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["ssh-add", "-q", sshd.key], env=here.env | env, check=True)
    window = attach(here, env=env)
    sshd.cable.unplug()
    sshd.cable.plugged = True
    shows(window, there, "again")
    for pane in (*there.ids(), there.split()):
        there.shell(pane, "ssh-add -l; echo from=$SSH_CLIENT")
        assert "(ED25519)" in there.text(pane)
    assert "from=127.0.0.1" in there.text(pane)


def test_another_version_is_refused_but_takes_commands(here, there, sshd):
    sshd.installed.unlink()
    script = f"#!{sys.executable}\nimport herdpy\nherdpy.__version__ = '9.9'\nimport herdpy.__main__\n"
    there.home.write(".local/bin/herdpy", script, executable=True)
    window = here.attach(*REMOTE, size=(200, 30))
    assert window.wait_exit() == 1
    assert "9.9" in window.text() and "same version" in window.text()
    assert here.cli(*REMOTE, "ls")["sessions"] == []


def test_a_flood_takes_a_tenth_of_the_bytes_that_tmux_sends():
    """With this log tmux's own count is steady. With others it varies tenfold, as it skips output when ssh lags."""
    need(SSHD), need("tmux")
    output = WORKLOADS["CJK and emoji log"]()
    assert bytes_on_link(Herdpy, output) * 10 <= bytes_on_link(Tmux, output)


def test_typing_goes_on_beside_a_flood_and_its_end_is_shown(here, there):
    window = attach(here)
    window.type("base64 /dev/urandom; echo flood-''over\r")
    flood = there.wait_program(None, "base64")
    window.command("v")
    works(window, 100)
    os.kill(flood, signal.SIGTERM)
    window.wait_text("flood-over")


def test_the_picker_lists_and_enters_the_sessions_of_the_other_machine(here, there):
    here.cli("--session", "nearby", "server", "start")
    there.cli("--session", "faraway", "server", "start")
    there.cli("--session", "faraway", "pane", "run", "echo in-''faraway")
    window = attach(here)
    window.command("s")
    window.wait_text("faraway")
    assert "nearby" not in window.text()
    window.type("faraway\r")
    window.wait_text("in-faraway")
    works(window, 100)
    here.cli("session", "stop", "nearby")
    there.cli("session", "stop", "faraway")
    assert window.wait_exit() == 0
    assert f"[session {HOST}:faraway stopped]" in window.text()


def test_a_pane_cannot_show_its_own_session_through_ssh(here, there):
    there.start("--size", "200x30")
    there.enter(None, f"PATH={here.env['PATH']} herdpy --remote {HOST}")
    there.wait_text(None, "this terminal is a pane of that session")
