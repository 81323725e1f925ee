import json
import subprocess
from itertools import takewhile

import pytest

from herdpy import HerdpyError
from herdpy.protocol.commands.events import EVENT_TYPES
from herdpy.server.events.changes import moved
from tests.support.home import BIN, PATIENCE_S, wait_for

LIFECYCLE = [kind for kind in EVENT_TYPES.values() if kind.endswith(("created", "closed", "focused", "renamed"))]


def subscribe(client, *wanted):
    return client.subscribe(*wanted, timeout=PATIENCE_S)


def pipeline(herd, *requests):
    """Send requests in one write. Yields all that comes back."""
    lines = [json.dumps({"id": method, "method": method, "params": params}) + "\n" for method, params in requests]
    with herd.connect() as connection, connection.makefile("rb") as reader:
        connection.sendall("".join(lines).encode())
        yield from map(json.loads, reader)


def test_things_are_made_outside_in_and_closed_inside_out(client):
    with subscribe(client, *LIFECYCLE) as events:
        client.ask("workspace.create", focus=True)
        client.ask("tab.rename", tab_id="t2", label="logs")
        client.ask("workspace.close", workspace_id="w2")
        client.ask("workspace.rename", workspace_id="w1", label="last")
        heard = [event["event"] for event in takewhile(lambda event: event["event"] != "workspace_renamed", events)]
    focus = ["workspace_focused", "tab_focused", "pane_focused"]
    assert heard == [
        *("workspace_created", "tab_created", "pane_created", *focus, "tab_renamed"),
        *("pane_closed", "tab_closed", "workspace_closed", *focus),
    ]


def test_requests_that_undo_each_other_are_both_seen(herd):
    subscriptions = [{"type": "pane.created"}, {"type": "pane.closed"}]
    requests = [("events.subscribe", {"subscriptions": subscriptions}), ("pane.split", {})]
    messages = pipeline(herd, *requests, ("pane.close", {"pane_id": "p2"}))
    order = [message.get("event") or message["id"] for _, message in zip(range(5), messages, strict=False)]
    assert order == ["events.subscribe", "pane_created", "pane.split", "pane_closed", "pane.close"]


def test_a_subscription_can_be_for_one_pane_by_its_stable_id(herd, client):
    other = herd.split()
    with subscribe(client, {"type": "pane.updated", "pane_id": other}) as events:
        client.ask("pane.rename", pane_id="p1", label="not this")
        client.run(other, r"printf '\e]2;⠋ building\a'; cat")
        pane = next(events)["data"]["pane"]
    assert (pane["pane_id"], pane["terminal_title_stripped"]) == ("p2", "building")


def test_a_shell_that_ends_exits_and_then_closes(herd, client):
    with subscribe(client, "pane.exited", "pane.closed") as events:
        pane = herd.split()
        herd.wait_text(pane, "$")
        client.run(pane, "exit 3")
        assert next(events)["data"] == {"type": "pane_exited", "pane_id": "p2", "workspace_id": "w1", "exit_code": 3}
        assert next(events)["event"] == "pane_closed"


def test_an_agent_is_followed_from_its_coming_to_its_going(herd, client):
    with subscribe(client, "pane.agent_detected", "pane.agent_status_changed") as events:
        for state in ("working", "blocked"):
            herd.call("pane.report_agent", agent="bot", state=state)
        assert next(events)["data"]["agent"] == "bot"
        assert [next(events)["data"]["agent_status"] for _ in range(2)] == ["working", "blocked"]
        with subscribe(
            client, {"type": "pane.agent_status_changed", "pane_id": "p1", "agent_status": "blocked"}
        ) as late:
            assert next(late)["event"] == "pane.agent_status_changed"
        herd.call("pane.release_agent", agent="bot")
        assert next(events)["data"].items() >= {"agent": "bot", "released": True, "final_status": "blocked"}.items()


def test_each_matching_line_is_told_once(herd, client):
    herd.shell("p1", "echo hit-a; echo hit-b")
    wanted = {"type": "pane.output_matched", "pane_id": "p1", "match": {"type": "regex", "value": "^hit-"}}
    with subscribe(client, wanted) as events:
        assert next(events)["data"]["matched_line"] == "hit-b"
        client.run("p1", "seq -f 'hit-%g' 300; echo hit-end")
        lines = (event["data"]["matched_line"] for event in events)
        assert list(takewhile("hit-end".__ne__, lines)) == [f"hit-{number}" for number in range(1, 301)]


def test_the_users_scrolling_is_told(herd, client):
    herd.shell("p1", "seq 100")
    window = herd.attach()
    window.wait_text("end-")
    with subscribe(client, {"type": "pane.scroll_changed", "pane_id": "p1"}) as events:
        window.type("\x1b[<64;60;10M")  # The wheel, up.
        scroll = next(event["data"]["scroll"] for event in events if event["data"]["scroll"]["offset_from_bottom"])
    assert scroll["offset_from_bottom"] == 3 < scroll["max_offset_from_bottom"]


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"type": "pane.flew"}, "invalid_params"),
        ({"type": "pane.scroll_changed", "pane_id": "p9"}, "pane_not_found"),
        ({"type": "pane.output_matched", "pane_id": "p1"}, "invalid_params"),
        ({"type": "pane.output_matched", "pane_id": "p1", "match": {"type": "regex", "value": "("}}, "invalid_regex"),
    ],
)
def test_a_wrong_subscription_is_refused(client, wanted, code):
    with pytest.raises(HerdpyError) as caught:
        client.subscribe("pane.created", wanted)
    assert caught.value.code == code


def test_a_wait_hears_the_very_next_request(herd):
    wait = ("events.wait", {"match_event": {"event": "tab_renamed", "tab_id": "t1", "label": "b"}})
    messages = pipeline(herd, wait, ("tab.rename", {"label": "a"}), ("tab.rename", {"label": "b"}))
    reply = next(message for message in messages if message["id"] == "events.wait")
    assert reply["result"]["event"]["data"]["label"] == "b"


def test_a_wait_ends_at_its_state_its_time_or_the_closing_of_its_pane(herd):
    reached = {"event": "pane_output_changed", "pane_id": "p1", "min_revision": 1}
    assert herd.call("events.wait", match_event=reached)["type"] == "wait_matched"
    herd.split()
    never = {"match_event": {"event": "pane_moved", "pane_id": "p2"}}
    assert next(pipeline(herd, ("events.wait", never | {"timeout_ms": 0})))["error"]["code"] == "timeout"
    messages = pipeline(herd, ("events.wait", never), ("pane.close", {"pane_id": "p2"}))
    assert next(each for each in messages if each["id"] == "events.wait")["error"]["code"] == "pane_closed"


def test_the_command_line_prints_events(herd):
    command = [BIN / "herdpy", "events", "watch", "Tab.Renamed", "--count", "1"]
    with subprocess.Popen(command, env=herd.env, stdout=subprocess.PIPE) as watcher:
        names = iter(range(10_000))
        wait_for(lambda: herd.call("tab.rename", label=f"n{next(names)}") and watcher.poll() is not None)
        assert (json.load(watcher.stdout)["event"], watcher.returncode) == ("tab_renamed", 0)


@pytest.mark.parametrize(
    ("before", "after", "movers"),
    [("abcd", "bcda", "a"), ("abcd", "dabc", "d"), ("abc", "bac", "ab"), ("abc", "xac", ""), ("abcd", "cdab", "cdab")],
)
def test_what_has_moved(before, after, movers):
    assert moved(list(before), list(after)) == list(movers)
