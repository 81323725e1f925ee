import json
import os
import signal

import pytest

from tests.support.home import wait_for
from tests.support.programs import need


@pytest.mark.parametrize("kind", ["claude", "codex", "gemini"])
def test_two_agents_in_one_folder_each_resume_their_own(agents, kind):
    panes = [agents.launch(kind), agents.launch(kind)]
    for number, pane in enumerate(panes):
        agents.herd.call("agent.rename", target=pane, name=f"agent{number}")
        agents.prompt(pane, f"task {number}")
    ids = [agents.wait_known(pane) for pane in panes]
    agents.crash(*ids, "agent1")
    for number, pane in enumerate(panes):
        assert agents.prompt(f"agent{number}", "again")["terminal_id"] == pane
        assert agents.launches(pane)[-1]["args"][1:] == [ids[number]]


def test_options_profile_and_directory_return_but_no_prompt_or_selector(agents):
    herd, project, profile = agents.herd, agents.home.path / "a project", str(agents.home.path / "profile")
    project.mkdir()
    launch = "claude --model M --session-id old --permission-mode=plan 'do a private thing'"
    pane = agents.launch(f"(cd '{project}' && API_KEY=hush CLAUDE_CONFIG_DIR={profile} {launch})")
    herd.enter(pane, "/clear")
    wait_for(lambda: agents.known(pane) not in ("old", None))
    agents.prompt(pane, "hello")
    conversation = agents.wait_known(pane)
    herd.restart()
    agents.wait(pane, "idle")
    assert agents.launches(pane)[-1] == {
        "args": ["--resume", conversation, "--model", "M", "--permission-mode=plan"],
        "cwd": str(project),
        "env": {"CLAUDE_CONFIG_DIR": profile},
        "pane": pane,
    }
    assert "private thing" not in json.dumps(herd.saved()) and "hush" not in json.dumps(herd.saved())
    assert "answered hello" in herd.text(pane)


def test_a_slow_rc_file_that_reads_input_and_sets_a_profile_that_was_unset(agents):
    pane = agents.launch()
    agents.wait_known(pane)
    agents.extend_rc("read -t 1; export FROM_RC=yes CLAUDE_CONFIG_DIR=/elsewhere")
    agents.herd.restart()
    agents.wait(pane, "idle")
    assert agents.launches(pane)[-1]["env"] == {"FROM_RC": "yes"}


@pytest.mark.parametrize("shell", ["bash", "dash", "zsh", "fish"])
def test_a_failed_resume_says_why_keeps_the_id_and_can_be_retried(agents, shell):
    herd, pane = agents.herd, agents.launch()
    conversation = agents.wait_known(pane)
    herd.configure(f'[terminal]\ndefault_shell = "{need(shell)}"')
    herd.env["PATH"] = f"{agents.home.path}/bin:{herd.env['PATH']}"
    agents.home.write(".zshrc", "")
    broken = agents.home.write("broken", "")
    for _ in range(2):
        herd.restart()
        (problem,) = wait_for(lambda: herd.call("server.status")["problems"], lambda: herd.text(pane))
        assert "No conversation found" in problem and agents.known(pane) == conversation
    broken.unlink()
    herd.keys(pane, "enter")
    agents.wait(pane, "idle")
    assert agents.actual(pane) == conversation


@pytest.mark.parametrize("command", ["/quit", "/linger"])
def test_an_agent_that_the_user_quit_stays_quit_and_leaves_its_shell(agents, command):
    herd, pane = agents.herd, agents.launch()
    agents.wait_known(pane)
    herd.restart()
    agents.wait(pane, "idle")
    herd.enter(pane, command)
    agents.wait_gone(pane)
    herd.shell(pane, "true")
    herd.restart()
    assert agents.start_of(pane)["start"] == "shell" and agents.known(pane) is None


def test_an_agent_that_was_killed_or_suspended_returns(agents):
    herd, killed, suspended = agents.herd, agents.launch(), agents.launch()
    ids = {pane: agents.wait_known(pane) for pane in (killed, suspended)}
    herd.restart()
    for pane in ids:
        agents.wait(pane, "idle")
    os.kill(herd.call("agent.explain", target=killed)["explain"]["pids"][0], signal.SIGTERM)
    herd.keys(suspended, "ctrl+z")
    for pane in ids:
        agents.wait_gone(pane)
    herd.restart()
    assert {pane: agents.start_of(pane)["command"][-1] for pane in ids} == ids


def test_a_prompt_just_before_it_is_killed_is_no_wish_to_quit(agents):
    herd, pane = agents.herd, agents.launch()
    conversation = agents.wait_known(pane)
    agents.prompt(pane, "slow", wait=None)
    os.kill(herd.call("agent.explain", target=pane)["explain"]["pids"][0], signal.SIGKILL)
    agents.wait_gone(pane)
    herd.restart()
    assert agents.start_of(pane)["command"] == ["claude", "--resume", conversation]


def test_one_conversation_resumes_in_one_pane(agents):
    herd, first, second = agents.herd, agents.launch("codex resume same"), agents.launch("codex resume same")
    herd.restart()
    agents.wait(first, "idle")
    assert agents.start_of(second)["start"] == "shell" and "codex is in same" in herd.text(second)
    herd.call("pane.close", pane_id=first)
    agents.launch("codex resume same", second)
    herd.call("pane.reopen")
    herd.wait_text(first, "its conversation is open in pane")


def test_with_no_id_the_picker_is_offered_and_no_resume_only_offers(agents):
    herd, unknown, known = agents.herd, agents.launch("codex --search"), agents.launch("codex resume abc")
    herd.stop()
    herd.start("--no-resume")
    herd.wait_text(unknown, "Enter runs: codex resume --search")
    herd.wait_text(known, "Enter runs: codex resume abc")
    assert len(agents.launches()) == 2
    herd.keys(known, "enter")
    agents.wait(known, "idle")


def test_many_agents_resume_a_few_at_a_time_and_the_visible_one_first(agents):
    herd = agents.herd
    panes = [herd.new_tab(focus=True) for _ in range(7)]
    for number, pane in enumerate(panes):
        herd.call("pane.report_agent_session", pane_id=pane, agent="codex", source="t", agent_session_id=f"id{number}")
    herd.stop()
    agents.extend_rc("until [ -e ~/go ]; do sleep 0.1; done")
    herd.start()
    started = {pane["terminal_id"] for pane in herd.panes() if not pane["exited"]} & set(panes)
    assert panes[-1] in started and len(started) < len(panes)
    agents.home.write("go", "")
    for number, pane in enumerate(panes):
        agents.wait(pane, "idle")
        assert agents.actual(pane) == f"id{number}"


def test_a_new_server_keeps_the_state_the_name_and_the_token(agents):
    herd, pane = agents.herd, agents.launch("codex resume stale")
    herd.call("agent.rename", target=pane, name="worker")
    herd.enter(pane, "/clear")
    agents.prompt(pane, "ask")
    conversation = agents.wait_known(pane)
    herd.kill_server()
    assert (agents.get("worker")["asks"], agents.known(pane)) == ("May I?", conversation)
    herd.call("pane.send_text", pane_id=pane, text="yes\r/clear\rhello\r")
    herd.wait_text(pane, "answered hello")
    assert agents.wait_known(pane) != conversation
