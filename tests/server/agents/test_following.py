import json

import pytest

from herdpy.errors import HerdpyError
from tests.support.home import wait_for


def refusal(herd, method, **params):
    with pytest.raises(HerdpyError) as caught:
        herd.call(method, **params)
    return caught.value


def test_a_script_starts_prompts_and_answers_an_agent(agents):
    herd, pane = agents.herd, agents.herd.new_tab()
    awkward = "it's $HOME \\ `id`"
    started = herd.run("agent", "start", "Fixer", "--kind", "Claude", "--pane", pane, "--", "--model", awkward)
    assert json.loads(started.stdout)["result"]["agent"]["agent_status"] == "idle"
    assert agents.launches()[0]["args"] == ["--model", awkward]
    assert herd.cli("agent", "prompt", "fixer", "ask", "--wait")["agent"]["asks"] == "May I?"
    assert herd.fails("agent", "prompt", "fixer", "more")["code"] == "agent_blocked"
    assert herd.fails("agent", "wait", "fixer", "--until", "done", "--timeout", 20)["code"] == "timeout"
    herd.cli("agent", "send-keys", "fixer", "y", "enter")
    assert herd.cli("agent", "wait", "fixer", "--until", "done")["agent"]["agent_status"] == "done"
    assert "answered ask" in herd.run("agent", "read", "fixer").stdout
    assert herd.cli("agent", "explain", "fixer")["explain"]["source"] == "osc7501"
    assert herd.cli("agent", "focus", "fixer")["agent"]["agent_status"] == "idle"


def test_refusals_name_their_cause(agents):
    herd, pane, shell = agents.herd, agents.launch(), agents.herd.new_tab()
    herd.call("agent.rename", target=pane, name="taken")
    for code, method, params in [
        ("agent_not_found", "agent.get", {"target": "nobody"}),
        ("agent_not_found", "agent.get", {"target": shell}),
        ("invalid_agent_name", "agent.rename", {"target": pane, "name": "p7"}),
        ("agent_name_taken", "agent.start", {"name": "Taken", "kind": "codex", "pane_id": shell}),
        ("agent_pane_busy", "agent.start", {"name": "new", "kind": "codex", "pane_id": pane}),
        ("unsupported_agent_kind", "agent.start", {"name": "new", "kind": "vim", "pane_id": shell}),
        ("invalid_params", "agent.prompt", {"target": pane, "text": "\x03"}),
    ]:
        assert refusal(herd, method, **params).code == code


def test_a_prompt_that_begins_no_turn_is_an_error(agents):
    error = refusal(agents.herd, "agent.prompt", target=agents.launch(), text="deaf")
    assert error.code == "agent_prompt_stalled"


def test_a_dialog_that_opens_in_place_of_a_turn_is_an_error(agents):
    assert refusal(agents.herd, "agent.prompt", target=agents.launch("codex"), text="dialog").code == "agent_blocked"


def test_an_enter_that_was_lost_is_pressed_again(agents):
    assert agents.prompt(agents.launch(), "sleepy")["agent_status"] == "done"


def test_a_prompt_is_not_sent_to_a_working_agent(agents):
    herd, pane = agents.herd, agents.launch()
    assert herd.call("agent.prompt", target=pane, text="slow")["agent"]["agent_status"] == "working"
    assert "nothing was sent" in refusal(herd, "agent.prompt", target=pane, text="next", timeout_ms=500).message
    assert "next" not in herd.text(pane)


def test_a_wait_ends_with_the_agent(agents):
    pane = agents.launch()
    agents.herd.call("agent.prompt", target=pane, text="!sleep 1; kill $PPID; sleep 0.1")
    assert refusal(agents.herd, "agent.wait", target=pane).code in ("agent_not_running", "agent_not_found")


def test_an_agent_out_of_sight_tells_the_user_and_one_key_goes_there(agents):
    herd, finished, blocked = agents.herd, agents.launch(), agents.launch("codex")
    window = herd.attach()
    wait_for(lambda: herd.call("server.status")["clients"])
    agents.prompt(finished, "hello")
    agents.prompt(blocked, "ask")
    window.wait_text("codex needs you")
    assert [each["terminal_id"] for each in herd.call("agent.list")["agents"]] == [blocked, finished]
    for pane in (blocked, finished):
        herd.call("agent.next")
        assert herd.pane()["terminal_id"] == pane
    assert agents.prompt(finished, "watched")["agent_status"] == "idle"


@pytest.mark.parametrize("command", ["exec claude", "sh -c 'sleep 1.5; claude; true'"])
def test_an_agent_is_found_however_it_is_started(agents, command):
    pane = agents.launch(command)
    assert agents.wait_known(pane) and agents.get(pane)["agent"] == "claude"


@pytest.mark.parametrize("kind", ["claude", "gemini"])
def test_a_nested_agent_and_its_hook_do_not_steal_the_pane(agents, kind):
    pane = agents.launch(kind)
    own = agents.actual(pane)
    agents.prompt(pane, f"!{kind} -p >/dev/null && echo nested-''ran")
    assert "nested-ran" in agents.herd.text(pane)
    wait_for(lambda: agents.known(pane) == own)
    agents.prompt(pane, """!echo '{"session_id": "by-hook"}' | herdpy integration hook """ + kind)
    assert agents.known(pane) == (own if kind == "claude" else "by-hook")


def test_a_new_conversation_has_no_id_until_its_first_prompt(agents):
    pane = agents.launch("gemini")
    agents.prompt(pane, "first")
    old = agents.wait_known(pane)
    agents.herd.enter(pane, "/clear")
    wait_for(lambda: agents.known(pane) is None)
    agents.prompt(pane, "second")
    assert agents.wait_known(pane) != old


def test_a_choice_in_the_agents_own_picker_drops_the_id_and_cancelling_keeps_it(agents):
    herd, pane = agents.herd, agents.launch("gemini")
    agents.prompt(pane, "first")
    first = agents.wait_known(pane)
    for choice, kept in (("", first), ("another", None)):
        herd.enter(pane, "/resume")
        agents.wait(pane, "unknown")
        herd.enter(pane, choice)
        agents.wait(pane, "idle")
        assert agents.known(pane) == kept
    agents.prompt(pane, "second")
    assert agents.wait_known(pane) == "another"


def test_a_banner_shown_while_resuming_is_no_new_conversation(agents):
    pane = agents.launch("gemini --resume old --redraw")
    agents.herd.wait_text(pane, "✦ gemini is in old")
    assert agents.known(pane) == "old"


def test_reports_outrank_what_is_seen_until_they_are_withdrawn(agents):
    herd, pane = agents.herd, agents.launch()
    report = {"pane_id": pane, "agent": "claude", "source": "hook"}
    herd.call("pane.report_agent", **report, state="blocked", message="Which\x1b one?", seq=5)
    herd.call("pane.report_agent", **report, state="working", seq=4)
    assert (agents.get(pane)["agent_status"], agents.get(pane)["asks"]) == ("blocked", "Which\ufffd one?")
    herd.call("pane.clear_agent_authority", pane_id=pane)
    assert agents.get(pane)["agent_status"] == "idle"
    for bad in ("--dangerously-skip-permissions", "a; touch b", "/etc/passwd"):
        assert refusal(herd, "pane.report_agent_session", **report, agent_session_id=bad).code == "invalid_params"


def test_any_program_can_declare_itself_an_agent(agents):
    herd, pane = agents.herd, agents.herd.new_tab()
    herd.shell(pane, "herdpy pane report-agent --agent builder --state working")
    herd.shell(pane, "herdpy pane report-agent --agent builder --state idle")
    assert (agents.get(pane)["agent"], agents.get(pane)["agent_status"]) == ("builder", "done")
    herd.cli("pane", "release-agent", pane, "--agent", "builder")
    agents.wait_gone(pane)
    herd.enter(pane, r"sh -c 'printf \\033]7501\\073state=blocked:app=deploy\\007; read x'")
    agents.wait(pane, "blocked")
    assert agents.get(pane)["agent"] == "deploy"
    herd.keys(pane, "enter")
    agents.wait_gone(pane)


def test_a_dropped_in_manifest_works_at_once_and_a_wrong_one_is_reported(agents):
    manifest = 'resume.command = ["mine", "--chat={id}"]\r\n[[rules]]\r\nstate = "Idle"\r\nscreen = "^ready>$"\r\n'
    agents.home.write(".config/herdpy/agents/Mine.toml", "\ufeff" + manifest)
    agents.home.write(".config/herdpy/agents/claude.toml", 'asks = ["("]')
    agents.home.write("bin/mine", '#!/bin/sh\necho "got $*"; echo "ready>"; read x', executable=True)
    pane = agents.launch("mine --chat=c1 prompt")
    assert "claude.toml: asks" in agents.herd.call("server.status")["problems"][0]
    agents.launch("claude")
    agents.herd.restart()
    agents.herd.wait_text(pane, "got --chat=c1\n")


def test_a_notice_goes_once_the_agent_has_its_answer(agents):
    herd, pane = agents.herd, agents.launch("codex")
    herd.call("tab.create", focus=True)
    window = herd.attach()
    window.wait_text("codex")
    agents.prompt(pane, "ask")
    window.wait_text("codex needs you")
    herd.keys(pane, "enter")
    window.wait_text("codex is done")
    assert "needs you" not in window.text()
