"""From a host terminal, through the real client and server, to a program in a pane."""

import os
import random
import string
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from herdpy.vt import modes
from herdpy.vt.key_encoder import Keyboard
from tests.support.home import BIN, PATIENCE_S, is_running, wait_for
from tests.support.programs import need
from tests.support.window import Window
from tests.vt.screens import spelt


class Reader:
    """A program in raw mode that files away all that it reads."""

    def __init__(self, herd, window):
        self._window = window
        self._seen = 0
        self._file = herd.home.write("typed", "")
        self._output = herd.home.path / "output"
        os.mkfifo(self._output)
        herd.enter(None, "stty raw -echo; cat 0<>output & echo rea''dy; exec cat >typed")
        window.wait_text("ready")

    def prints(self, text):
        mark = os.urandom(3).hex()
        self._output.write_bytes(spelt(f"{text}\r{mark}"))
        self._window.wait_text(mark)

    def gets(self, text):
        expected = text if isinstance(text, bytes) else spelt(text)
        self._window.wait(lambda: self._file.stat().st_size >= self._seen + len(expected))
        assert self._file.read_bytes()[self._seen :] == expected
        self._seen += len(expected)


@pytest.fixture
def window(herd):
    window = herd.attach()
    window.wait_text("$")
    return window


@pytest.fixture
def reader(herd, window):
    return Reader(herd, window)


def test_keys_arrive_in_the_form_that_the_pane_asked_for(window, reader):
    for key in (*map(spelt, ("␛\r", "␛b", "␛\x7f", "\b", "\x11", "\x10", "\x03", "\x1a", "é中", "␛")), b"\xff"):
        window.type(key)
        reader.gets(key)
    for asked, form in (("", "\r"), ("␛[>4;2m", "␛[27;2;13~"), ("␛[>1u", "␛[13;2u")):
        reader.prints(asked)
        window.type(spelt("␛[13;2u␛[27;2;13~"))
        reader.gets(form * 2)
    reader.prints("␛[>11u")
    window.wait(lambda: window.terminal.keyboard.kitty_flags == 31)
    window.type(spelt("␛[97;;97u␛[97;1:3u"))
    reader.gets("␛[97u␛[97;1:3u")


def test_pastes_replies_and_focus(window, reader):
    paste = "one\rtwo␛[A\x02d"
    window.type(spelt(f"␛]11;rgb:0000/0000/0000\a␛[O␛[I␛[200~{paste}␛[201~"))
    reader.gets(paste)
    reader.prints("␛[?2004;1004h")
    window.type(spelt(f"␛[200~{paste}␛[201~␛[O␛[I"))
    reader.gets(f"␛[200~{paste}␛[201~␛[O␛[I")


def test_the_wheel_and_an_escape_before_it(window, reader):
    reader.prints("␛[H␛[2J␛[2;3H@\n")
    y, row = next((y, row) for y, row in enumerate(window.rows()) if "@" in row)
    wheel_up = spelt(f"␛[<64;{row.index('@') + 1};{y + 1}M")
    reader.prints("␛[?1000;1006h")
    window.type("\x1b")
    time.sleep(0.03)
    window.type(wheel_up)
    reader.gets("␛␛[<64;3;2M")
    reader.prints("␛[?1000l␛[?1049h")
    window.type(wheel_up)
    reader.gets("␛[A" * 3)
    reader.prints("␛[?1049l␛[H␛[2Jgone by" + "\r\n" * 31)
    window.wait_gone("gone by")
    window.type(wheel_up * 2)
    window.wait_text("gone by")
    reader.gets("")


def test_a_megabyte_pasted_into_vim_arrives_whole(herd, home, window):
    herd.enter(None, f"{need('vim')} --clean -n pasted")
    window.wait_text("New")
    choose = random.Random(1).choices
    lines = ["".join(choose(string.ascii_letters, k=999)) for _ in range(1000)]
    window.type("i\x1b[200~", "\r".join(lines), "\x1b[201~\x1b[27u:wq\r")
    file = home.path / "pasted"
    window.wait(lambda: file.exists() and file.stat().st_size == 1_000_000)
    assert file.read_text().split() == lines


@pytest.mark.parametrize("lines", [100, 10_000])
def test_a_paste_that_nobody_reads_holds_up_neither_other_panes_nor_ctrl_c(herd, window, lines):
    other = herd.split()
    herd.enter(None, "sleep 100")
    sleeper = herd.wait_program(None, "sleep")
    window.type("\x1b[200~", ("#" * 99 + "\r") * lines, "\x1b[201~")
    herd.shell(other, "true")
    window.type("\x03")
    window.wait(lambda: not is_running(sleeper))


def test_keys_are_echoed_beside_a_flood_and_ctrl_c_stops_it(herd, window):
    flooding = herd.split()
    herd.enter(flooding, "yes")
    flood = herd.wait_program(flooding, "yes")
    window.type("echo calm-$((1+1))\r")
    window.wait_text("calm-2")
    window.type("\x02l\x03")
    window.wait(lambda: not is_running(flood))


def test_the_client_leaves_when_its_terminal_goes_without_a_hangup(herd, home):
    master, slave = os.openpty()  # Not its controlling terminal, so no SIGHUP comes.
    client = subprocess.Popen([BIN / "herdpy"], stdin=slave, stdout=slave, env=herd.env, start_new_session=True)
    os.close(slave)
    os.set_blocking(master, False)

    def attached():
        with suppress(BlockingIOError):
            os.read(master, 1 << 16)
        return herd.call("server.status")["clients"]

    wait_for(attached)
    os.close(master)
    assert client.wait(PATIENCE_S) == 0
    herd.shell(None, "true")


def test_the_host_terminal_is_left_as_it_was_found(herd, home):
    herd.shell(None, r"printf '\e[?1003h\e[5 q\e]12;#123456\a'")
    window = Window(["sh", "-c", "stty -g >before; herdpy; stty -g >after; echo left"], herd.env, home.path)
    herd.windows.append(window)
    terminal = window.terminal
    window.wait(lambda: terminal.cursor_shape == 5 and terminal.commands.palette)
    assert modes.MOUSE_MOTION in terminal.screen.mode
    psutil.Process(window.pid).children()[0].terminate()
    window.wait_text("left")
    assert (terminal.screen.mode, terminal.keyboard) == (modes.DEFAULTS, Keyboard())
    assert (terminal.cursor_shape, terminal.commands.palette) == (0, {})
    assert (home.path / "before").read_text() == (home.path / "after").read_text()
