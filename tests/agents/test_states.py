import base64
import gzip
from pathlib import Path

import pytest

from herdpy.agents import reports
from herdpy.agents.catalog import manifest_of
from herdpy.agents.evidence import Evidence, by_rules, question_on
from herdpy.agents.status import SETTLE_S, Status
from herdpy.vt.line import plain
from herdpy.vt.terminal import Terminal

RECORDINGS = Path(__file__).parents[1] / "data/agents"
KINDS = ["claude", "codex", "gemini", "opencode"]
STATES = ["idle", "working", "blocked"]


def replay(name, handlers=()):
    """The title and the lines that a recording ends with."""
    terminal = Terminal(120, 40)
    terminal.commands.handlers.update(handlers)
    terminal.feed(gzip.decompress((RECORDINGS / f"{name}.ansi.gz").read_bytes()))
    lines = [plain(row.text).rstrip() for row in terminal.screen.picture().rows]
    return terminal.screen.title, [line for line in lines if line]


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("kind", KINDS)
def test_a_recording_shows_its_state_with_its_title_and_without(kind, state):
    title, lines = replay(f"{kind}-{state}")
    assert by_rules(manifest_of(kind), title, lines).state == state
    assert by_rules(manifest_of(kind), "", lines).state == state


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("name", ["claude-answered", "codex"])
def test_a_recording_reports_its_state(name, state):
    records = {}
    replay(f"{name}-{state}", {"7501": lambda body: reports.note_status(records, body)})
    assert reports.status_evidence(records).state.replace("done", "idle") == state


@pytest.mark.parametrize("kind", KINDS)
def test_a_blocked_agent_is_seen_to_ask(kind):
    asks = question_on(manifest_of(kind), replay(f"{kind}-blocked")[1])
    assert "touch made-by-mock.txt" in asks or asks == "Do you want to proceed?"


@pytest.mark.parametrize("kind", KINDS)
def test_a_dialog_that_no_rule_knows_is_not_idle(kind):
    title, lines = replay(f"{kind}-idle")
    dialog = ["Something new has come up", *(f"  [{key}] a way out" for key in "abcde"), "Choose one"]
    assert by_rules(manifest_of(kind), title, lines + dialog).state == "unknown"


def test_a_blocked_part_blocks_the_program_until_it_is_cleared():
    records, message = {}, base64.b64encode(b"Trust\x1b\nit?").decode()
    for body in ("state=idle", f"state=blocked:id=startup/hooks:msg={message}", "state=nonsense", "::=", "msg=\xe9"):
        reports.note_status(records, body)
    assert reports.status_evidence(records)[::3] == ("blocked", "Trust\ufffd it?")
    reports.note_status(records, "state=clear:id=startup")
    assert reports.status_evidence(records).state == "idle"


def test_a_resume_report_needs_the_token_and_a_recent_time():
    bodies, token = [], "fakefakefakefakefakefake0001"
    replay("codex-inline-osc7577-blocked", {"7577": bodies.append})
    sent_at = int(bodies[0].split(":")[1].removeprefix("time="))
    assert reports.read_resume(bodies[0], token, sent_at + 5).argv[1] == "resume"
    assert reports.read_resume(bodies[0], "another token", sent_at) is None
    assert reports.read_resume(bodies[0], token, sent_at + 100) is None
    assert reports.read_resume(bodies[0].replace("pid=2", "pid=3"), token, sent_at) is None


def statuses(source, *states):
    """With a little more than half of the settling time between them."""
    status = Status("idle")
    for step, state in enumerate(states):
        status.take(Evidence(state, source, ""), step * SETTLE_S * 0.6)
        yield status.value


def test_a_gap_between_two_drawings_does_not_show():
    assert set(statuses("screen", "working", "idle", "working", "unknown", "idle", "working")) == {"working"}


def test_a_turn_ends_in_done_unless_the_user_broke_in():
    assert list(statuses("title", "working", "idle", "idle", "idle", "idle"))[-2:] == ["done", "done"]
    assert list(statuses("osc7501", "working", "done", "idle")) == ["working", "done", "done"]
    assert list(statuses("osc7501", "working", "idle")) == ["working", "idle"]
