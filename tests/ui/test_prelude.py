"""What a client does while Textual loads. A stand-in for Textual holds the loading until the test lets it go on."""

import os
import re
import signal

import pytest

from herdpy.vt import modes
from herdpy.vt.line import plain
from herdpy.vt.terminal import Terminal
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
    herd.wait_text(None, "\n$")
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


def test_a_paste_meanwhile_stays_one_paste(herd, home, loading):
    herd.enter(None, "stty raw -echo; head -c 40000 > pasted")
    herd.wait_program(None, "head")
    text = "é\x02x" * 10000
    loading.type("\x1b[200~", text[:900])
    home.write("go", "")
    loading.type(text[900:], "\x1b[201~")
    loading.wait(lambda: (home.path / "pasted").read_bytes() == text.encode())


def test_keys_before_a_detach_meanwhile_arrive(herd, home, loading):
    loading.type("\x02cecho last-$((1+1))\r\x02d")
    home.write("go", "")
    assert loading.wait_exit() == 0
    herd.wait_text(herd.ids()[1], "last-2")


def test_the_app_takes_over_without_moving_the_text_or_the_cursor(herd, home, loading):
    def picture(terminal):
        rows, cursor = terminal.screen.picture()
        return [plain(row.text).find("echo before") for row in rows], cursor

    replay, first = Terminal(100, 30), loading.output
    replay.feed(first)
    before = picture(replay)
    home.write("go", "")
    loading.wait_text("detach")
    for paint in re.findall(rb"(?s).+?(?:\x1b\[\?25h|(?=\x1b\[\?25l))", loading.output[len(first) :]):
        replay.feed(paint)
        assert picture(replay) == before


def test_a_signal_meanwhile_leaves_the_terminal_as_it_was(loading):
    os.kill(loading.pid, signal.SIGTERM)
    assert loading.wait_exit() == 0
    assert loading.terminal.screen.mode == modes.DEFAULTS


def test_a_stop_meanwhile_is_an_ordinary_end(herd, home, loading):
    herd.stop()
    home.write("go", "")
    assert loading.wait_exit() == 0
    assert b"stopped" in loading.output
