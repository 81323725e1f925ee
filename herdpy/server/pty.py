"""The master of a PTY on the event loop: output in batches, input that never blocks, and the process's end."""

import asyncio
import os
import termios
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import ClassVar

from herdpy.errors import HerdpyError
from herdpy.server.exit_watch import ExitWatch
from herdpy.system import processes
from herdpy.system.spawn import drop_input, interrupt_drops_input
from herdpy.vt.terminal import END_OF_UPDATE

#: How long output is gathered, and about how long emulating a batch may take.
TURN_S = 0.002
#: Less than this, after a pause, is an echo or a prompt and is shown at once.
SMALL_BYTES = 1024
MIN_BATCH_BYTES, MAX_BATCH_BYTES = 4 << 10, 256 << 10
#: At most this much is read before the event loop gets to look at anything else.
READ_BYTES = 32 << 10
#: How long busy panes wait after a key in another, so that its echo has the loop and the cores to itself.
GIVE_WAY_S = 0.004
MAX_INPUT_BYTES = 64 << 20
WRITE_BYTES = 16 << 10


class Pty:
    #: Where the user last typed, and when.
    _last_key: ClassVar[tuple[int, float]] = (-1, 0.0)

    def __init__(
        self,
        pid: int,
        alive: bool,
        fd: int,
        on_output: Callable[[bytes], None],
        on_exit: Callable[[int | None], None],
    ) -> None:
        self.pid, self.fd = pid, fd
        self.unwritten = bytearray()
        self._on_output, self._on_exit = on_output, on_exit
        self._loop = asyncio.get_running_loop()
        self._parts: list[bytes] = []
        self._size = 0
        self._batch_bytes = 4 * MIN_BATCH_BYTES
        self._timer: asyncio.Handle | None = None
        self._is_busy = False
        self._gave_way_at = 0.0
        # No EOF comes while a background job lives, so the process itself is followed.
        self._exit = ExitWatch(pid, alive, self._exited)
        os.set_blocking(fd, False)
        self._loop.add_reader(fd, self._readable)

    def foreground_group(self) -> int:
        try:
            return os.tcgetpgrp(self.fd) or self.pid
        except OSError:
            return self.pid

    def _read(self, limit: int) -> None:
        try:
            while self._size < limit:
                if not (data := os.read(self.fd, 65536)):
                    raise EOFError
                self._parts.append(data)
                self._size += len(data)
        except BlockingIOError:
            pass
        except (OSError, EOFError):  # Nothing has the terminal open any more.
            self._loop.remove_reader(self.fd)
            self._exit.expect()

    def expect_echo(self) -> None:
        Pty._last_key = self.fd, perf_counter()

    def _gives_way(self) -> bool:
        """At most half of the time, however fast the keys come."""
        fd, typed_at = self._last_key
        now = perf_counter()
        if fd == self.fd or now > typed_at + GIVE_WAY_S or now < self._gave_way_at + 2 * GIVE_WAY_S:
            return False
        self._gave_way_at = now
        self._loop.remove_reader(self.fd)
        self._set_timer(GIVE_WAY_S, self._go_on)
        return True

    def _go_on(self) -> None:
        self._loop.add_reader(self.fd, self._readable)
        self._set_timer(TURN_S, self._flush)

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, callback)

    def _readable(self) -> None:
        if self._is_busy and self._gives_way():
            return
        self._read(min(self._size + READ_BYTES, self._batch_bytes))
        if self._size >= self._batch_bytes:
            self._flush_whole_updates()
        elif self._size < SMALL_BYTES and not self._timer:
            self._flush()
        if self._parts and not self._timer:
            self._set_timer(TURN_S, self._flush)

    def _flush_whole_updates(self) -> None:
        """A batch that ends inside a synchronized update would cost a picture of the screen before it."""
        whole, end, rest = b"".join(self._parts).rpartition(END_OF_UPDATE)
        if not end or 2 * len(rest) > self._batch_bytes:
            rest = b""
        else:
            self._parts = [whole, end]
        self._flush()
        if rest:
            self._parts, self._size = [rest], len(rest)

    def _flush(self) -> None:
        if self._timer:
            self._timer.cancel()
        data, self._parts, self._size, self._timer = b"".join(self._parts), [], 0, None
        if not data:
            return
        began = perf_counter()
        self._on_output(data)
        self._is_busy = len(data) >= SMALL_BYTES
        if len(data) >= MIN_BATCH_BYTES:
            in_one_turn = int(len(data) * TURN_S / (perf_counter() - began))
            self._batch_bytes = max(MIN_BATCH_BYTES, min(in_one_turn, 2 * self._batch_bytes, MAX_BATCH_BYTES))

    def write(self, data: bytes) -> None:
        if len(self.unwritten) + len(data) > MAX_INPUT_BYTES:
            raise HerdpyError("input_full", f"the pane is not reading, and {MAX_INPUT_BYTES >> 20} MiB wait for it")
        waiting = bool(self.unwritten)
        self.unwritten += data
        if not waiting and not self._write_some():
            self._loop.add_writer(self.fd, self._writable)

    def _write_some(self) -> bool:
        """True when nothing is left."""
        try:
            del self.unwritten[: os.write(self.fd, self.unwritten[:WRITE_BYTES])]
        except BlockingIOError:
            pass
        except OSError:
            self.unwritten.clear()
        return not self.unwritten

    def _writable(self) -> None:
        if self._write_some():
            self._loop.remove_writer(self.fd)

    def make_way_for_interrupt(self) -> None:
        """Ctrl+C drops unread input when it arrives, but cannot arrive through a queue that a paste has filled."""
        with suppress(OSError, termios.error):
            if interrupt_drops_input(self.fd):
                self.unwritten.clear()
                self._loop.remove_writer(self.fd)
                drop_input(self.fd)

    def _exited(self) -> None:
        self._read(self._size + MAX_BATCH_BYTES)
        self.pause()
        self._on_exit(processes.reap(self.pid))

    def pause(self) -> None:
        """Show what has been read, and touch the PTY no more."""
        self._flush()
        self._loop.remove_reader(self.fd)
        self._loop.remove_writer(self.fd)
        self._exit.close()

    def close(self) -> None:
        self.pause()
        os.close(self.fd)
        self.fd = -1
