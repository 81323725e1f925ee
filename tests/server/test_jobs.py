"""Programs come back too."""

import os
import signal

import psutil
import pytest

from tests.support.home import wait_for
from tests.support.programs import need

ODD_NAME = "it's $(a) \\ *file;\n"


@pytest.mark.parametrize("shell", ["bash", "dash", "zsh", "fish"])
def test_a_listed_program_returns_as_a_job_of_a_shell_that_remains(stopped, home, shell):
    herd = stopped
    herd.env["SHELL"] = need(shell)
    home.write(".zshrc", "")
    home.write(f"odd/{ODD_NAME}", "followed text\n")
    herd.start()
    herd.enter(None, "tail -f odd/*")
    herd.wait_text(None, "followed text")
    herd.restart()
    program = psutil.Process(herd.wait_program(None, "tail"))
    assert program.cmdline() == ["tail", "-f", f"odd/{ODD_NAME}"]
    assert program.ppid() == herd.processes_of()["shell_pid"] != os.getpgid(program.pid)
    assert not [name for name in program.environ() if name.startswith(("HERDPY_JOB", "ZDOTDIR"))]
    herd.keys(None, "ctrl+z")
    wait_for(lambda: program.status() == psutil.STATUS_STOPPED)
    herd.wait_program(None, shell)
    herd.enter(None, "fg")
    herd.wait_program(None, "tail")
    herd.keys(None, "ctrl+c")
    herd.wait_program(None, shell)
    herd.shell(None, "true")
    herd.restart()
    assert herd.cli("session", "report")["panes"][0]["start"] == "shell"


def test_a_job_starts_after_an_rc_file_that_reads_its_input_and_sets_the_path(herd, home):
    herd.enter(None, "tail -f /dev/null")
    herd.wait_program(None, "tail")
    herd.stop()
    home.write("bin/tail", "#!/bin/sh\necho found on the new path\n", executable=True)
    home.write(".bashrc", "read -t 0.3; PATH=~/bin:$PATH; cd /\n")
    herd.start()
    herd.wait_text(None, "found on the new path")


@pytest.mark.parametrize(
    ("command", "program"),
    [("sh script", "sh"), ("tail -f /dev/null | sh script", "sh"), ("tail -f script >> ran", "tail")],
)
def test_anything_else_is_offered_however_often_and_runs_only_on_enter(herd, home, command, program):
    home.write("script", "echo once >> ran; sleep 1000; :\n")
    herd.enter(None, command)
    herd.wait_program(None, program)
    ran = wait_for(lambda: (home.path / "ran").exists() and (home.path / "ran").read_text())
    for _ in range(2):
        herd.restart()
        assert herd.cli("session", "report")["panes"][0]["start"] == "offer"
    assert f"Enter runs: {command.replace('>> ran', f'>> {home.path}/ran')}" in herd.text()
    assert (home.path / "ran").read_text() == ran
    herd.keys(None, "enter")
    wait_for(lambda: (home.path / "ran").read_text() == ran * 2)


def test_other_input_declines_an_offer(herd):
    herd.enter(None, "tail -f /dev/null")
    herd.wait_program(None, "tail")
    herd.stop()
    assert [pane["start"] for pane in herd.cli("session", "report", "--dry-run")["panes"]] == ["rerun"]
    herd.start("--no-resume")
    assert "Enter runs: tail -f /dev/null" in herd.text()
    herd.shell(None, "true")
    herd.restart()
    assert herd.cli("session", "report")["panes"][0]["start"] == "shell"


def test_the_job_is_the_program_that_the_user_started_and_not_its_children(herd, home):
    home.write("editor", "#!/bin/sh\nsleep 1000; :\n", executable=True)
    herd.enter(None, "./editor file")
    herd.wait_program(None, "sleep")
    herd.restart()
    assert herd.cli("session", "report")["panes"][0]["command"] == ["/bin/sh", "./editor", "file"]


def test_a_shell_inside_the_shell_gives_its_directory_and_its_job(herd):
    herd.enter(None, "bash")
    herd.shell(None, "cd /usr")
    herd.enter(None, "tail -f /dev/null")
    herd.wait_program(None, "tail")
    herd.restart()
    assert psutil.Process(herd.wait_program(None, "tail")).cwd() == "/usr"


def test_a_program_that_a_shutdown_kills_first_returns(herd, home):
    herd.enter(None, "tail -f /dev/null")
    program = herd.wait_program(None, "tail")
    herd.call("session.save")
    os.kill(program, signal.SIGTERM)
    herd.wait_text(None, "Terminated")
    os.kill(herd.server_pid, signal.SIGTERM)
    wait_for(lambda: not home.processes())
    herd.start()
    assert herd.wait_program(None, "tail")


def test_the_command_that_stopped_the_session_is_not_offered(herd, home):
    herd.enter(None, "herdpy server stop")
    wait_for(lambda: not home.processes())
    herd.start()
    assert herd.cli("session", "report")["panes"][0]["start"] == "shell"
