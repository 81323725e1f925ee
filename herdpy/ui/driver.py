"""Textual's driver, cut down to drawing. Its own reads input in ways that lose keys, so we read it ourselves."""

import asyncio
import os
import signal
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from herdpy.ui.host import INPUT, HostTerminal
from herdpy.vt.input_decoder import Event, InputDecoder


class HostDriver(Driver):
    def __init__(self, app: App[object], host: HostTerminal) -> None:
        super().__init__(app)
        self._host = host
        self._parts: list[str] = []

    def write(self, data: str) -> None:
        self._parts.append(data)

    def take(self) -> str:
        """All that Textual has drawn. The app writes it, together with the cursor."""
        parts, self._parts = self._parts, []
        return "".join(parts)

    def start_application_mode(self) -> None:
        self._host.show()
        self._loop.add_signal_handler(signal.SIGWINCH, self._resized)
        self._resized()

    def _resized(self) -> None:
        size = Size(*self._host.size)
        self.send_message(events.Resize(size, size))

    def disable_input(self) -> None:
        self._loop.remove_signal_handler(signal.SIGWINCH)

    def stop_application_mode(self) -> None:
        """The host terminal's modes outlast the app, which another may follow."""


class InputReader:
    def __init__(self, on_event: Callable[[Event], None], on_end: Callable[[], None]) -> None:
        self._on_event = on_event
        self._on_end = on_end
        self._decoder = InputDecoder()
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._loop.add_reader(INPUT, self._readable)

    def stop(self) -> None:
        self._loop.remove_reader(INPUT)

    def _readable(self) -> None:
        try:
            data = os.read(INPUT, 65536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self.feed(data)
        else:
            self.stop()
            self._on_end()

    def feed(self, data: bytes) -> None:
        self._deliver(self._decoder.feed(data))

    def _deliver(self, decoded: list[Event]) -> None:
        if self._timer:
            self._timer.cancel()
        wait = self._decoder.wait
        self._timer = (
            None if wait is None else self._loop.call_later(wait, lambda: self._deliver(self._decoder.flush()))
        )
        for event in decoded:
            self._on_event(event)
