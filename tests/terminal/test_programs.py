"""A program looks the same run directly in tmux, and run in herdpy inside tmux."""

import os
import subprocess
from collections import namedtuple
from contextlib import suppress

import pytest

from herdpy.vt.line import to_cells
from herdpy.vt.style import attributes
from herdpy.vt.terminal import Terminal
from tests.support.home import BIN, wait_for
from tests.support.programs import need

HOST_SIZE = (170, 36)
MARKER = "¤"
SAMPLE = "".join(f'def f{n}(x):\t# 中文 é {"long " * (n % 7 * 4)}\n    return "{n}" + x\n' for n in range(99))
FILES = {
    "sample.py": SAMPLE,
    "coloured": "".join(f"\x1b[1;3{n % 8}m{n}\x1b[m {line}\n" for n, line in enumerate(SAMPLE.split("\n"))),
    "htoprc": "fields=0 48 2 1\nleft_meters=Hostname\nleft_meter_modes=2\nright_meters=Blank\nright_meter_modes=2\n",
    ".zshrc": "PS1='%F{blue}%Bzsh%b%f> '; RPS1='%S%?%s'; zmodload zsh/complist; bindkey -e",
    ".config/fish/config.fish": "set fish_greeting; function fish_prompt; set_color red; echo -n 'fish> '; end",
    ".local/share/fish/generated_completions/none": "",
    "inner.conf": "set -g status-format[0] '[inner]'\n",
    "folder/alpha": "",
    "folder/alps": "",
}
#: Each program's command, then the keys of each step and some text that shows once it is done.
SCRIPTS = {
    "vim": (
        "vim --clean -n -R --cmd 'set bg=dark t_RB= t_RF=' sample.py",
        [("", "f1("), (":set nu cul|vsplit\r", "  1 def"), ("60G\x05\x05\x19Vjj", "VISUAL LINE")],
    ),
    "less": ("less -R coloured", [("", "f1("), ("/f40\r", "f41("), ("kkkkk", "f40("), ("-S\r\x1bOC", "long")]),
    "htop": ("env HTOPRC=htoprc htop --readonly -d 100 -p {sleeper}", [("", "sleep 1000"), ("h", "Press any key")]),
    "fish": ("fish --private", [("", "fish>"), ("echo 中文 'é' folder/al\t\t", "alps"), ("\x15seq 50\r", "50")]),
    "zsh": ("zsh -d", [("", "zsh>"), ("ls folder/alp\t", "alps"), ("\x15: " + "wrap " * 30 + "\x01\x06 end", "end")]),
    "tmux": (
        "env -u TMUX tmux -u -L {socket} -f inner.conf new cat ';' split -h 'stty -echo; cat coloured -'",
        [("", "198"), ("typed 中文\r" * 40 + "last\r", "last")],
    ),
}


Look = namedtuple("Look", "cells cursor")


class Tmux:
    def __init__(self, herd):
        self.name = f"herdpy-test-{os.urandom(4).hex()}"
        self._command = [need("tmux"), "-u", "-L", self.name, "-f", os.devnull]
        self._options = {"env": herd.env, "cwd": herd.home.path, "text": True}

    def run(self, *words):
        return subprocess.check_output([*self._command, *map(str, words)], **self._options)

    def open(self, name, size, command):
        self.run("new", "-d", "-s", name, "-x", size[0], "-y", size[1], command)

    def type(self, name, keys):
        if keys:
            self.run("send", "-t", name, "-H", *(f"{byte:x}" for byte in keys.encode()))

    def look(self, name, size, corner=(0, 0)):
        """The cells of a rectangle, and where in it the cursor shows."""
        cursor_format = "#{cursor_flag} #{cursor_x} #{cursor_y}"
        *rows, cursor = self.run("capturep", "-peNt", name, ";", "display", "-pt", name, cursor_format).splitlines()
        (left, top), (visible, x, y) = corner, map(int, cursor.split())
        reader = Terminal(*HOST_SIZE)  # Styles run on from row to row.
        reader.feed("\r\n".join(rows).encode())
        cells = [_cells(row)[left : left + size[0]] for row in reader.screen.rows[top : top + size[1]]]
        return Look(cells, visible and (min(x - left, size[0] - 1), y - top))


def _cells(row):
    """What can be seen of each cell: of a blank, not its foreground."""
    cells = []
    for text, style in zip(*to_cells(row.text), strict=True):
        slots = attributes(style)
        is_blank = text == " " and not slots.keys() & {"reverse", "underline"}
        cells.append((text, slots.get("background", "") if is_blank else ";".join(slots.values())))
    return cells + [(" ", None)] * (HOST_SIZE[0] - len(cells))  # tmux does not tell the colour of an erased end.


def _differences(one, other):
    pairs = (pair for rows in zip(one.cells, other.cells, strict=True) for pair in zip(*rows, strict=True))
    cells = [(a, b) for a, b in pairs if a[0] != b[0] or (a[1] != b[1] and None not in (a[1], b[1]))]
    return cells + [(one.cursor, other.cursor)] * (one.cursor != other.cursor)


def _text(cells):
    return "\n".join("".join(text for text, _ in row).replace("\0", "") for row in cells)


@pytest.fixture
def tmux(herd):
    tmux = Tmux(herd)
    tmux.open("host", HOST_SIZE, BIN / "herdpy")
    socket = tmux.run("display", "-p", "#{socket_path}").strip()
    yield tmux
    for suffix in ("", "-host", "-direct"):
        with suppress(FileNotFoundError):
            os.unlink(socket + suffix)


def find_pane(herd, tmux):
    """The size of the focused pane, and its corner on the host's screen."""
    wait_for(lambda: "$" in _text(tmux.look("host", HOST_SIZE).cells))
    herd.split(focus=True)
    herd.shell(None, f"stty size >size; clear; echo {MARKER}")
    lines, columns = map(int, (herd.home.path / "size").read_text().split())

    def corners():
        rows = tmux.look("host", HOST_SIZE).cells
        if "stty" not in _text(rows):
            return [(x, y) for y, row in enumerate(rows) for x, (text, _) in enumerate(row) if text == MARKER]
        return None

    return (columns, lines), wait_for(corners)[0]


def wait_until_same(tmux, size, corner, text, before):
    """The look that both have, once it is a new one with this text in it."""

    def looks():
        return tmux.look("direct", size), tmux.look("host", size, corner)

    def agreed():
        direct, nested = looks()
        return direct != before and text in _text(direct.cells) and not _differences(direct, nested) and direct

    return wait_for(agreed, lambda: "\n".join([*(_text(look.cells) for look in looks()), str(_differences(*looks()))]))


@pytest.mark.parametrize("program", SCRIPTS)
def test_a_program_looks_the_same(herd, home, tmux, program):
    need(program)
    for name, text in FILES.items():
        home.write(name, text)
    sleeper = subprocess.Popen(["sleep", "1000"], env=home.env).pid
    size, corner = find_pane(herd, tmux)
    command, steps = SCRIPTS[program]
    tmux.open("direct", size, "bash")
    for name in ("direct", "host"):
        line = command.format(sleeper=sleeper, socket=f"{tmux.name}-{name}")
        tmux.type(name, f"export TERM=xterm-256color COLORTERM=truecolor; clear; {line}\r")
    before = None
    for keys, text in steps:
        for name in ("direct", "host"):
            tmux.type(name, keys)
        before = wait_until_same(tmux, size, corner, text, before)
