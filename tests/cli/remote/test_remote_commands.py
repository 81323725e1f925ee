import json
import subprocess

import pytest

from tests.support.home import BIN, wait_for
from tests.support.programs import need
from tests.support.sshd import HOST

REMOTE = ("--remote", HOST)
AWKWARD = "a b'c\"d $(touch oops) `touch oops` !! \\ * {x,y} ; & é中"


def test_commands_run_there_and_give_the_same_replies_and_codes(here, there):
    assert here.fails(*REMOTE, "pane", "list")["code"] == "server_not_running"
    assert here.cli(*REMOTE, "server", "start")["state"] == str(there.state)
    assert here.cli("workspace", "list", *REMOTE) == there.cli("workspace", "list")
    assert here.fails(*REMOTE, "pane", "get", "p99") == there.fails("pane", "get", "p99")
    assert here.run(*REMOTE, "pane", "split", "--direction", "sideways").returncode == 2
    here.cli(*REMOTE, "server", "stop")
    assert there.fails("status")["code"] == "server_not_running"
    assert not here.state.exists()


@pytest.mark.parametrize(("words", "code"), [(("workspace", "list"), 0), (("pane", "get", "p99"), 1)])
def test_a_terminal_gets_what_it_would_get_there(here, there, words, code):
    there.start()
    windows = here.attach(*REMOTE, *words), there.attach(*words)
    assert [window.wait_exit() for window in windows] == [code, code]
    assert windows[0].text() == windows[1].text()
    assert "{" not in windows[0].text()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "tcsh"])
def test_words_stay_text_through_any_login_shell_and_its_noise(here, there, sshd, shell):
    sshd.use_shell(need(shell))
    for rc in (".bashrc", ".zshenv", ".config/fish/config.fish", ".tcshrc"):
        there.home.write(rc, "echo hello; printf 'no newline'; sh -c 'printf oh >&2'\n")
    there.start()
    done = here.run(*REMOTE, "workspace", "rename", "w1", AWKWARD)
    assert (json.loads(done.stdout)["result"]["workspace"]["label"], done.stderr) == (AWKWARD, "")
    assert not list(there.home.path.glob("oops"))


def test_paths_and_sessions_are_those_of_the_other_machine(here, there):
    (there.home.path / "project").mkdir()
    here.cli(*REMOTE, "--session", "work", "server", "start")
    for path in ("project", "~/project"):
        made = here.cli(*REMOTE, "tab", "create", "--cwd", path, env={"HERDPY_SESSION": "work"})
        assert made["root_pane"]["cwd"] == str(there.home.path / "project")
    here.cli(*REMOTE, "session", "stop", "work")


def test_an_install_and_a_path_that_only_the_profile_knows_are_found(here, there, sshd):
    (there.home.path / "odd place").mkdir()
    sshd.installed.rename(there.home.path / "odd place/herdpy")
    there.home.write(".profile", 'echo welcome; export PATH="$HOME/odd place:$PATH" FROM_PROFILE=yes\n')
    here.cli(*REMOTE, "server", "start")
    there.shell(None, "echo profile=$FROM_PROFILE")
    assert "profile=yes" in there.text()


def test_each_way_of_not_getting_there_is_named(here, there, sshd):
    for host in ("-oProxyCommand=touch oops", "", "two words"):
        assert here.fails(f"--remote={host}", "status")["code"] == "invalid_host"
    assert here.fails(*REMOTE, "status", env={"PATH": str(BIN)})["code"] == "ssh_missing"
    sshd.installed.unlink()
    assert f"herdpy is not installed on {HOST}" in here.fails(*REMOTE, "status")["message"]
    there.home.write(".local/bin/herdpy", "#!/bin/sh\necho 'No module named herdpy' >&2; exit 1\n", executable=True)
    assert "No module named herdpy" in here.fails(*REMOTE, "status")["message"]
    there.home.write("sshd/authorized_keys", "")
    assert "Permission denied" in here.fails(*REMOTE, "status")["message"]
    sshd.cable.unplug()
    assert here.fails(*REMOTE, "status")["code"] == "ssh_failed"


def test_input_is_left_for_the_next_command(here, there, sshd):
    sshd.configure("RequestTTY force\nRemoteCommand false")
    script = f"herdpy --remote {HOST} ls >/dev/null && cat"
    assert subprocess.run(["sh", "-c", script], env=here.env, input=b"mine", capture_output=True).stdout == b"mine"


def test_a_waiting_command_ends_on_both_sides_when_the_link_drops(here, there, sshd):
    there.start()

    def far_ends():
        return [each for each in there.home.processes() if each.name() == "herdpy" and each.num_threads() > 1]

    words = ["herdpy", *REMOTE, "pane", "wait-output", "--match", "never"]
    with subprocess.Popen(words, env=here.env, stderr=subprocess.PIPE) as waiting:
        wait_for(far_ends)
        sshd.cable.unplug()
        assert json.loads(waiting.communicate()[1])["error"]["code"] == "connection_lost"
    assert waiting.returncode == 1
    wait_for(lambda: not far_ends())


def test_a_jump_host_is_used(here, there, sshd):
    sshd.configure(f"Host inner\nProxyJump {HOST}")
    assert here.cli("--remote", "inner", "ls")["sessions"] == []
    assert sshd.cable.connections == 2


def test_a_named_file_is_the_other_machines(here, there):
    there.start()
    here.cli(*REMOTE, "export", "work.herdpy")
    assert (there.home.path / "work.herdpy").exists() and not (here.home.path / "work.herdpy").exists()
    layout = here.run(*REMOTE, "layout", "export").stdout
    here.cli(*REMOTE, "layout", "apply", "-", input=layout)
    assert len(there.ids()) == 2
