"""Starting a program on a new PTY."""

import fcntl
import os
import signal
import struct
import sys
import termios
from collections.abc import Mapping, Sequence
from functools import partial

from ptyprocess import PtyProcess

from herdpy.system.limits import restore_descriptor_limit

_IUTF8 = 0x4000
_INHERITED_IF_IGNORED = ("PIPE", "XFSZ", "HUP", "INT", "QUIT", "TERM", "TSTP", "TTIN", "TTOU")

LOGIN_SHELLS_ARE_USUAL = sys.platform == "darwin"


def _prepare_child(cwd: str) -> None:
    # ptyprocess's own `cwd` would raise in the child, which would then run on as a second server.
    os.chdir(cwd)
    for name in _INHERITED_IF_IGNORED:
        signal.signal(signal.Signals["SIG" + name], signal.SIG_DFL)
    settings = termios.tcgetattr(0)
    settings[0] |= _IUTF8
    termios.tcsetattr(0, termios.TCSANOW, settings)
    restore_descriptor_limit()


def spawn(argv: Sequence[str], cwd: str, env: Mapping[str, str], size: tuple[int, int]) -> tuple[int, int]:
    """The process id and the master's descriptor. Raises OSError if the program cannot start."""
    process = PtyProcess.spawn(list(argv), env=env, dimensions=size[::-1], preexec_fn=partial(_prepare_child, cwd))
    # ptyprocess blocks when it writes and sleeps when it closes, so the descriptor becomes ours.
    process.closed = True
    with process.fileobj:
        return process.pid, os.dup(process.fd)


def set_size(master: int, size: tuple[int, int], cell_pixels: tuple[int, int]) -> None:
    (columns, lines), (width, height) = size, cell_pixels
    pixels = (min(0xFFFF, columns * width), min(0xFFFF, lines * height))
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, *pixels))
