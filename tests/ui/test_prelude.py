"""What a client does while Textual loads. A stand-in for Textual holds the loading until the test lets it go on."""

import os
import signal

import pytest

from herdpy.vt import modes
from tests.support.window import Window

GATE = """
import os, sys, time
class Gate:
    def find_spec(self, name, *_):
        while name == "textual" and not os.path.exists(os.path.expanduser("~/go")):
            time.sleep(0.01)
sys.meta_path.insert(0, Gate())
"""


@pytest.fixture
def loading(herd, home):
    gate = home.write("gate/sitecustomize.py", GATE)
    herd.shell(None, "echo before")
    window = herd.attach(env={"PYTHONPATH": str(gate.parent)}, kind=Window)
    window.wait_text("before")
    return window


def test_text_shows_in_its_place_and_no_key_is_lost_or_reordered(herd, home, loading):
    loading.type("echo early")
    loading.wait_text("$ echo early")
    place = [row.find("$ echo early") for row in loading.rows()]
    loading.type("-$((1+1))\r\x02cecho late-$((1+2))\r")
    home.write("go", "")
    loading.wait_text("late-3")
    assert "\nearly-2\n" in herd.text(herd.ids()[0])
    loading.command("p")
    loading.wait(lambda: [row.find("$ echo early") for row in loading.rows()] == place)


def test_a_signal_meanwhile_leaves_the_terminal_as_it_was(loading):
    os.kill(loading.pid, signal.SIGTERM)
    assert loading.wait_exit() == 0
    assert loading.terminal.screen.mode == modes.DEFAULTS


def test_a_stop_meanwhile_is_an_ordinary_end(herd, home, loading):
    herd.stop()
    home.write("go", "")
    assert loading.wait_exit() == 0
    assert b"stopped" in loading.output
