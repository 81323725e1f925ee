"""What a pane's shell finds in its environment."""

import os

import pytest


def environment_of(herd, pane=None):
    herd.shell(pane, "env -0 >~/environment")
    return dict(entry.split("=", 1) for entry in (herd.home.path / "environment").read_text().split("\0") if entry)


def test_whatever_started_the_server_does_not_show_but_the_users_settings_do(stopped):
    names = "CLAUDECODE CLAUDE_CODE_CHILD_SESSION CODEX_THREAD_ID TMUX TMUX_PANE HERDR_TAB_ID ITERM_SESSION_ID"
    names += " LC_TERMINAL VSCODE_GIT_ASKPASS_MAIN GIT_ASKPASS NO_COLOR"
    foreign = dict.fromkeys(names.split(), "1") | {"GIT_EDITOR": "true", "GIT_PAGER": "cat"}
    own = {"CLAUDE_CONFIG_DIR": "/a", "TMUX_TMPDIR": "/b", "ZELLIJ_CONFIG_DIR": "/c", "PAGER": "less"}
    stopped.start(env=foreign | own | {"TERM_PROGRAM": "iTerm.app", "TERM": "dumb", "HERDR_PANE_ID": "other"})
    found = environment_of(stopped)
    assert not foreign.keys() & found.keys()
    own |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TERM_PROGRAM": "herdpy"}
    own |= dict.fromkeys(("HERDPY_PANE", "HERDR_PANE_ID"), stopped.ids()[0])
    assert {name: found.get(name) for name in own} == own


def test_panes_follow_the_current_login(stopped, home):
    def login(number):
        return {"SSH_AUTH_SOCK": str(home.write(f"agent-{number}", "")), "DISPLAY": f":{number}"}

    stopped.start(env=login(1) | {"SSH_CONNECTION": "stale"})
    old = environment_of(stopped)
    assert os.path.samefile(old["SSH_AUTH_SOCK"], home.path / "agent-1")
    stopped.attach(env=login(2)).wait_text("$")
    new = environment_of(stopped, stopped.split())
    assert all(os.path.samefile(each["SSH_AUTH_SOCK"], home.path / "agent-2") for each in (old, new))
    assert (new["DISPLAY"], new.get("SSH_CONNECTION")) == (":2", None)


@pytest.mark.parametrize(
    ("chosen", "characters"),
    [({}, 1), ({"LANG": "xx_YY.UTF-8"}, 1), ({"LC_ALL": "C"}, 2)],
    ids=["unset", "not installed", "valid"],
)
def test_a_pane_has_a_working_locale(stopped, chosen, characters):
    del stopped.env["LANG"]
    stopped.start(env=chosen)
    stopped.shell(None, r"echo characters=$(($(printf '\303\251' | wc -m)))")
    assert f"characters={characters}" in stopped.text()


def test_a_terminal_that_only_inherited_a_panes_variables_may_attach(herd):
    herd.attach(env=environment_of(herd)).wait_text("environment")
