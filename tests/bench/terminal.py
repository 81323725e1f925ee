"""A 200x50 terminal that draws nothing, so that it is never what is measured."""

import os
import re
import select
from time import perf_counter

from herdpy.system.spawn import set_size, spawn

SIZE = (200, 50)
PATIENCE_S = 60

_ANSWERS = {
    b"[c": b"[?62;22c",
    b"[0c": b"[?62;22c",
    b"[>c": b"[>1;10;0c",
    b"[6n": b"[1;1R",
    b"[14t": b"[4;800;1600t",
    b"[16t": b"[6;16;8t",
    b"[?2026$p": b"[?2026;2$y",
    b"]10;?": b"]10;rgb:ffff/ffff/ffff\x1b\\",
    b"]11;?": b"]11;rgb:0000/0000/0000\x1b\\",
}
_QUESTION = re.compile(b"\x1b(" + b"|".join(map(re.escape, _ANSWERS)) + b")")


class BenchTerminal:
    def __init__(self, argv, env, cwd):
        self.began = perf_counter()
        self.pid, self._fd = spawn([str(word) for word in argv], str(cwd), env, SIZE)
        self.received = 0
        #: Looking for questions costs time, so only a program that is starting gets answers.
        self.answering = True

    def type(self, text):
        data = text.encode()
        while data:
            data = data[os.write(self._fd, data[:1024]) :]
            while data and self._read(0):
                pass

    def resize(self, columns, lines):
        set_size(self._fd, (columns, lines), (8, 16))

    def _read(self, seconds):
        if not select.select([self._fd], [], [], max(0, seconds))[0]:
            return b""
        data = os.read(self._fd, 1 << 16)
        self.received += len(data)
        for question in _QUESTION.findall(data) if self.answering else ():
            os.write(self._fd, b"\x1b" + _ANSWERS[question])
        return data

    def wait_for(self, mark):
        """The moment at which the mark is drawn."""
        mark, seen, deadline = mark.encode(), b"", perf_counter() + PATIENCE_S
        while mark not in seen:
            assert perf_counter() < deadline, f"{mark} was never drawn; last came {seen[-300:]}"
            seen = seen[-len(mark) :] + self._read(1)
        return perf_counter()

    def drain(self, seconds):
        deadline = perf_counter() + seconds
        while (left := deadline - perf_counter()) > 0:
            self._read(left)

    def settle(self, quiet=0.15):
        """Returns the moment of the last output."""
        last = perf_counter()
        while self._read(quiet):
            last = perf_counter()
        return last

    def close(self):
        os.close(self._fd)
        os.waitpid(self.pid, 0)
