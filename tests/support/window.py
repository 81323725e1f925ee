"""A terminal window for a real program: a PTY, with our emulator as its screen."""

import os
import select
from contextlib import suppress

from herdpy.system.spawn import set_size, spawn
from herdpy.vt.line import plain
from herdpy.vt.terminal import Terminal
from tests.support.home import OPEN_WINDOWS, is_running, wait_for

PREFIX = "\x02"


class Window:
    def __init__(self, argv, env, cwd, size=(100, 30)):
        self.terminal = Terminal(*size)
        self.output = b""
        #: As in a real terminal, replies wait behind what is being typed.
        self._unsent = b""
        self.pid, self._fd = spawn([str(word) for word in argv], str(cwd), env, size)
        os.set_blocking(self._fd, False)
        OPEN_WINDOWS.add(self)

    def read(self):
        while self._fd is not None and select.select([self._fd], [], [], 0)[0]:
            try:
                data = os.read(self._fd, 65536)
                self.output += data
                self.terminal.feed(data)
                self._send(self.terminal.take_replies())
            except OSError:
                return
            if not data:
                return

    def _send(self, data=b""):
        self._unsent += data
        with suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self._fd, self._unsent) :]

    def type(self, *texts):
        self._send(b"".join(text if isinstance(text, bytes) else text.encode() for text in texts))
        while self._unsent:
            select.select([self._fd], [self._fd], [])
            self.read()
            self._send()

    def command(self, keys):
        """The prefix, then these keys."""
        self.type(PREFIX, keys)

    def rows(self):
        self.read()
        return [plain(row.text).rstrip() for row in self.terminal.screen.picture().rows]

    def text(self):
        return "\n".join(self.rows())

    def wait(self, condition):
        """Keeps reading the program's output meanwhile."""
        return wait_for(lambda: (self.read(), condition())[1], self.text)

    def wait_text(self, text):
        self.wait(lambda: text in self.text())

    def wait_gone(self, text):
        self.wait(lambda: text not in self.text())

    def wait_exit(self):
        """The exit code."""
        self.wait(lambda: not is_running(self.pid))
        self.read()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def resize(self, columns, lines):
        self.terminal.resize(columns, lines)
        set_size(self._fd, (columns, lines), (8, 16))

    def close(self):
        if self._fd is not None:
            os.close(self._fd)
            self._fd = None


class ClientWindow(Window):
    """Shows nothing until herdpy's app has taken over from the prelude, which draws only the panes' text."""

    _app_has_drawn = False

    def rows(self):
        rows, screen = super().rows(), self.terminal.screen
        self._app_has_drawn |= screen.title.endswith("herdpy")
        return rows if self._app_has_drawn or not screen.alternate else [""] * len(rows)
