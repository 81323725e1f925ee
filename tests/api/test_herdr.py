"""herdr's schema and its Python SDK are the judges here."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from herdpy import HerdpyError
from tests.api.tour import SUBSCRIPTIONS, hear_everything, tour
from tests.support.home import PATIENCE_S

SERVED = ("ping", "session.", "notification.", "server.stop", "server.reload_config")
SERVED += ("workspace.", "tab.", "pane.", "layout.", "agent.", "worktree.", "events.")
LEFT_OUT = ("pane.graphics.", "agent.view.")


@pytest.fixture
def schema():
    if not (folder := os.environ.get("HERDPY_TEST_DATA")):
        pytest.skip("HERDPY_TEST_DATA does not name a folder with herdr/api.schema.json")
    return json.loads(Path(folder, "herdr/api.schema.json").read_text())


@pytest.fixture
def herd(tour_herd):
    return tour_herd


def methods_of(schema):
    return {each["properties"]["method"]["const"] for each in schema["schemas"]["request"]["oneOf"]}


def test_every_request_reply_and_event_has_herdrs_shape(schema, herd, client):
    called = set()

    def checked(part, message):
        Draft202012Validator(schema | {"$ref": f"#/schemas/{part}"}).validate(message)
        return message

    def call(method, **params):
        called.add(method)
        checked("request", {"id": "1", "method": method, "params": params})
        return checked("success_response", {"id": "1", "result": herd.call(method, **params)})["result"]

    call("events.subscribe", subscriptions=SUBSCRIPTIONS)
    with client.subscribe(*SUBSCRIPTIONS, timeout=PATIENCE_S) as events:
        tour(call)
        hear_everything(checked("subscription_event" if "." in each["event"] else "event", each) for each in events)
    call("server.stop")
    assert called == {each for each in methods_of(schema) if each.startswith(SERVED) and not each.startswith(LEFT_OUT)}


def test_what_is_left_out_is_refused(schema, herd):
    for method in (each for each in methods_of(schema) if each.startswith((*LEFT_OUT, "plugin.", "popup."))):
        with pytest.raises(HerdpyError, match=f"herdpy has no method '{method}'"):
            herd.call(method)


def test_herdr_python_sdk_accepts_every_reply_and_event(herd):
    if not (python := os.environ.get("HERDPY_TEST_SDK_PYTHON")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("HERDPY_TEST_SDK_PYTHON is not set; see .ci/install-sdk")
    command = [python, "-B", Path(__file__).with_name("sdk_tour.py")]
    done = subprocess.run(command, env=herd.env | {"HERDR_SOCKET_PATH": herd.socket}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-200:] + done.stderr
    assert done.stdout.endswith("server.stop\n")
