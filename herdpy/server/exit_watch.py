"""Hearing that a process has ended, whether or not it is our child."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress

from herdpy.system import limits, processes

FIRST_LOOK_S, LOOK_EVERY_S = 0.002, 2.0


class ExitWatch:
    """By a descriptor if there is one to spare, else by looking."""

    def __init__(self, pid: int, alive: bool, on_exit: Callable[[], None]) -> None:
        """Unless it is `alive`, its pid may be another's by now."""
        self._pid, self._alive, self._on_exit = pid, alive, on_exit
        self._loop = asyncio.get_running_loop()
        self._fd: int | None = None
        self._timer: asyncio.Handle | None = None
        if alive and limits.descriptors_abound():
            with suppress(OSError, AttributeError):  # Portable builds of Python, such as conda's, lack the call.
                self._fd = processes.exit_descriptor(pid)
                self._loop.add_reader(self._fd, on_exit)
        self.expect()

    def expect(self) -> None:
        """The end may be near."""
        if self._fd is None:
            self._look_after(FIRST_LOOK_S)

    def _look_after(self, pause: float) -> None:
        if self._timer:
            self._timer.cancel()
        # On the beat, so that many panes wake the server once.
        self._timer = self._loop.call_at((self._loop.time() // pause + 1) * pause, self._look, pause)

    def _look(self, pause: float) -> None:
        if self._alive and not processes.has_ended(self._pid):
            self._look_after(min(4 * pause, LOOK_EVERY_S))
        else:
            self._on_exit()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._fd is not None:
            self._loop.remove_reader(self._fd)
            os.close(self._fd)
            self._fd = None
