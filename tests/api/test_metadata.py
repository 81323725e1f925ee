import pytest

from herdpy import HerdpyError
from tests.support.home import PATIENCE_S


def report(herd, **params):
    herd.call("pane.report_metadata", source="test", **params)
    return herd.pane()


def test_reports_are_patches_of_plain_text(herd):
    pane = report(herd, title=" fix\n\x1b[31mlogin ", tokens={"a": "1", "b": "x" * 200}, state_labels={"idle": "ready"})
    assert (pane["title"], pane["state_labels"], len(pane["tokens"]["b"])) == ("fix [31mlogin", {"idle": "ready"}, 80)
    herd.cli("pane", "report-metadata", "--source", "t", "--token", "c=3", "--clear-token", "b", "--clear-title")
    assert herd.pane()["tokens"] == {"a": "1", "c": "3"} and "title" not in herd.pane()


def test_a_late_report_is_ignored(herd):
    report(herd, title="new", seq=2)
    assert report(herd, title="old", seq=1)["title"] == "new"


def test_a_title_for_an_agent_shows_only_while_its_source_reports_it(herd):
    pane = report(herd, agent="bot", applies_to_source="hook", title="mine", tokens={"a": "1"})
    assert "title" not in pane and pane["tokens"] == {"a": "1"}
    for source, title in (("hook", "mine"), ("other", None)):
        herd.call("pane.report_agent", agent="bot", source=source, state="working")
        assert herd.pane().get("title") == title


def test_tokens_expire(client):
    with client.subscribe("workspace.metadata_updated", timeout=PATIENCE_S) as events:
        client.ask("workspace.report_metadata", source="test", tokens={"tests": "passing"}, ttl_ms=20)
        assert [next(events)["data"]["workspace"].get("tokens") for _ in range(2)] == [{"tests": "passing"}, None]


def test_a_report_past_the_limits_changes_nothing(herd):
    for letter in "ab":
        report(herd, tokens={f"{letter}{number}": "x" for number in range(16)})
    for tokens in ({"more": "x"}, {"a0": None, "no spaces": None}):
        with pytest.raises(HerdpyError, match="32"):
            report(herd, title="no", tokens=tokens)
    assert len(herd.pane()["tokens"]) == 32 and "title" not in herd.pane()


def test_a_notification_says_whether_anyone_saw_it(herd):
    assert herd.cli("notification", "show", "built")["reason"] == "no_foreground_client"
    window = herd.attach()
    window.wait_text("$")
    assert herd.cli("notification", "show", "[b]built", "--body", "all green")["shown"]
    window.wait_text("all green")
    window.wait_text("[b]built")
    assert herd.fails("notification", "show", " \n")["code"] == "invalid_params"
