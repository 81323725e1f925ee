"""Starting a program on a new PTY, and controlling that from its master."""

import fcntl
import os
import signal
import struct
import sys
import termios
from collections.abc import Mapping, Sequence
from functools import partial

from ptyprocess import PtyProcess

from herdpy.system.limits import check_room_for_pane, restore_descriptor_limit

_IUTF8 = 0x4000
_TIOCGPTPEER = 0x5441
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


def _check_words(argv: Sequence[str], env: Mapping[str, str]) -> None:
    """ptyprocess reports only OSError from its child. With any other error, that would run on as a second server."""
    if any(b"\0" in os.fsencode(word) for word in (*argv, *env, *env.values())):
        raise ValueError("a command or a variable holds a NUL character")
    if any(not name or "=" in name for name in env):
        raise ValueError("a variable's name is empty or holds '='")


def spawn(argv: Sequence[str], cwd: str, env: Mapping[str, str], size: tuple[int, int]) -> tuple[int, int]:
    """The process id and the master's descriptor. Raises OSError or ValueError if the program cannot start."""
    _check_words(argv, env)
    check_room_for_pane()
    process = PtyProcess.spawn(list(argv), env=env, dimensions=size[::-1], preexec_fn=partial(_prepare_child, cwd))
    # ptyprocess blocks when it writes and sleeps when it closes, so the descriptor becomes ours.
    process.closed = True
    with process.fileobj:
        return process.pid, os.dup(process.fd)


def set_size(master: int, size: tuple[int, int], cell_pixels: tuple[int, int]) -> None:
    (columns, lines), (width, height) = size, cell_pixels
    pixels = (min(0xFFFF, columns * width), min(0xFFFF, lines * height))
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, *pixels))


def interrupt_drops_input(master: int) -> bool:
    """Whether Ctrl+C is a signal here. To a program that reads it as a key, what came before it still matters."""
    _, _, _, local_flags, _, _, characters = termios.tcgetattr(master)
    return (local_flags & (termios.ISIG | termios.NOFLSH), characters[termios.VINTR]) == (termios.ISIG, b"\x03")


def drop_input(master: int) -> None:
    """Forget what the program has not read. Linux keeps it in two queues, one on each side."""
    if sys.platform != "linux":
        termios.tcflush(master, termios.TCIFLUSH)
        return
    termios.tcflush(master, termios.TCOFLUSH)
    slave = fcntl.ioctl(master, _TIOCGPTPEER, os.O_RDWR | os.O_NOCTTY | os.O_CLOEXEC)
    try:
        termios.tcflush(slave, termios.TCIFLUSH)
    finally:
        os.close(slave)
