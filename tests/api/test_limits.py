"""No script can hold the panes up, and no other user can drive them."""

import json
import os
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from herdpy import HerdpyError
from herdpy.server import patterns
from herdpy.server.connection import MAX_UNREAD_BYTES

NOBODY = 65534


def test_a_subscriber_that_stops_reading_is_dropped(herd, client):
    subscribe = {"id": "1", "method": "events.subscribe", "params": {"subscriptions": [{"type": "pane.updated"}]}}
    with herd.connect() as deaf:
        deaf.sendall(json.dumps(subscribe).encode() + b"\n")
        assert b"subscription_started" in deaf.recv(1000)
        hung_up = select.poll()
        hung_up.register(deaf, select.POLLHUP)
        for number in range(2 * MAX_UNREAD_BYTES // 4000):
            client.ask("pane.rename", label="🐑" * 1000 + str(number))
            if hung_up.poll(0):
                break
        assert hung_up.poll(0)
    herd.shell("p1", "true")


def test_slow_regular_expressions_hold_up_neither_panes_nor_saving(herd):
    herd.shell("p1", "echo " + "a" * 60 + "b")
    match = {"type": "regex", "value": "^(a|aa)+$"}
    with ThreadPoolExecutor(8) as pool:
        waits = [pool.submit(herd.call, "pane.wait_for_output", match=match) for _ in range(8)]
        herd.shell("p1", "true")
        herd.call("session.save")
        assert not all(wait.done() for wait in waits)
        assert {wait.exception().code for wait in waits} == {"invalid_regex"}


@pytest.mark.parametrize("source", ["a{99999999}", "(a{1000}){1000}", "(?:" * 22 + "ab" + ")+c" * 22, "a" * 10_001])
def test_a_pattern_that_would_take_gigabytes_to_compile_is_refused(source):
    with pytest.raises(HerdpyError, match="characters"):
        patterns.compile_pattern({"type": "regex", "value": source})


@pytest.mark.parametrize(
    "source", [r"\d{4}-\d{2}-\d{2}T(\d{2}:){2}\d{2} [0-9a-f]{8}(-[0-9a-f]{4}){3}", "a{0,999999}", r"[({]\{99999}"]
)
def test_an_ordinary_pattern_is_not(source):
    assert patterns.compile_pattern({"type": "regex", "value": source}).pattern == source


def test_a_pattern_that_recurses_for_ever_is_the_callers_mistake(herd):
    assert herd.fails("pane", "wait-output", "--regex", "(?R)")["code"] == "invalid_regex"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_another_user_cannot_connect(herd):
    script = f"import os, socket; os.setuid({NOBODY}); socket.socket(socket.AF_UNIX).connect({herd.socket!r})"
    assert "PermissionError" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def test_the_socket_and_its_folder_are_the_users_alone(herd):
    assert [os.stat(path).st_mode & 0o077 for path in (herd.socket, os.path.dirname(herd.socket))] == [0, 0]
