"""`herdpy api schema` against what the server really says."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import herdpy
from herdpy.protocol.commands.events import EVENT_TYPES
from herdpy.protocol.results import EVENTS, RESULTS
from tests import reference_commands
from tests.api.tour import SUBSCRIPTIONS, hear_everything, tour
from tests.support.home import PATIENCE_S


@pytest.fixture
def herd(tour_herd):
    return tour_herd


@pytest.fixture
def judges(stopped):
    schema = json.loads(stopped.run("api", "schema").stdout)
    return {part: Draft202012Validator(schema | {"$ref": f"#/schemas/{part}"}) for part in schema["schemas"]}


def test_it_tells_right_from_wrong(judges):
    request, reply = judges["request"], judges["success_response"]
    for part in request.schema["schemas"].values():
        Draft202012Validator.check_schema(part)
    assert request.is_valid({"id": "1", "method": "pane.split", "params": {"direction": "down"}})
    assert not request.is_valid({"id": "1", "method": "pane.split", "params": {"direction": "up"}})
    assert not request.is_valid({"id": "1", "method": "pane.fly", "params": {}})
    assert reply.is_valid({"id": "1", "result": {"type": "pane_list", "panes": []}})
    assert not reply.is_valid({"id": "1", "result": {"type": "pane_list", "panes": [{"pane_id": "p1"}]}})


def test_every_type_of_result_and_event_is_declared():
    handlers = Path(herdpy.__file__).parent / "server/handlers"
    public = "".join(file.read_text() for file in handlers.glob("*.py") if not file.name.startswith("client"))
    assert set(re.findall(r'"type": "(\w+)"', public)) | {"ok"} == RESULTS.keys()
    assert EVENTS.keys() == EVENT_TYPES.keys()


def _our_own_methods(call):
    for method in ("server.status", "session.restored", "session.names", "layout.to_text", "layout.undo"):
        call(method)
    call("pane.float")
    call("pane.search", text="99")
    snapshot = call("snapshot.create", path=call("snapshot.suggest")["path"])["snapshot"]["id"]
    for method in ("snapshot.list", "snapshot.progress"):
        call(method)
    for verb in ("get", "diff", "restore", "delete"):
        call(f"snapshot.{verb}", snapshot_id=snapshot)


def test_real_requests_results_and_events_fit_it(judges, herd, client):
    def checked(part, message):
        judges[part].validate(message)
        return message

    def call(method, **params):
        checked("request", {"id": "1", "method": method, "params": params})
        return checked("success_response", {"id": "1", "result": herd.call(method, **params)})["result"]

    with client.subscribe(*SUBSCRIPTIONS, timeout=PATIENCE_S) as events:
        tour(call)
        hear_everything(checked("event", each) for each in events)
    _our_own_methods(call)


def test_the_page_of_commands_is_current():
    assert reference_commands.PAGE.read_text() == reference_commands.render(), "run python -m tests.reference_commands"
