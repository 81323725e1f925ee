"""The server's side of the keeper: it starts one if it was not started by one, and replaces one that dies."""

import asyncio
import json
import logging
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

from herdpy.errors import HerdpyError
from herdpy.server import keeper
from herdpy.server.options import Options, server_command

SEND_TIMEOUT_S = 5
REPLACE_AFTER_S = 0.1
RETRY_S = 2.0

log = logging.getLogger(__name__)


class Held(NamedTuple):
    pid: int
    #: When the process started, which tells it from a later one with the same pid.
    started: float
    fd: int
    #: What is kept with it, by name.
    parts: dict[str, bytes]


class KeeperLink:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._loop = asyncio.get_running_loop()
        self._process: subprocess.Popen[bytes] | None = None
        self._channel: socket.socket | None = None
        self._leaving = False
        self._parent = os.getppid()
        self.held: dict[str, Held] = {}
        #: The session's layout, as it was last left with the keeper.
        self.memo = b""
        if options.keeper is None:
            self._start()
        else:
            self._take_over(socket.socket(fileno=options.keeper))

    def _take_over(self, channel: socket.socket) -> None:
        for kind, pane_id, data, fds in keeper.receive(channel):
            if kind == keeper.HOLD and fds:
                pid, started = json.loads(data)
                self.held[pane_id] = Held(pid, started, fds[0], {})
            elif kind == keeper.PART:
                name, _, content = data.partition(b"\n")
                self.parts(pane_id)[name.decode()] = content
            elif kind == keeper.MEMO:
                self.memo = data
            elif kind == keeper.END:
                break
        self._use(channel)

    def _use(self, channel: socket.socket) -> None:
        self._channel = channel
        channel.settimeout(SEND_TIMEOUT_S)
        self._loop.add_reader(channel, self._lost)

    def _start(self) -> None:
        if self._leaving or self._channel:
            return
        ours, theirs = socket.socketpair()
        fds = [theirs.fileno(), self._options.lock, self._options.listener]
        command = [sys.executable, "-I", "-S", keeper.__file__, *map(str, fds)]
        with theirs:
            self._process = subprocess.Popen(
                command + server_command(sys.executable, self._options.session),
                pass_fds=fds,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        self._use(ours)
        for pane_id, held in self.held.items():
            self.hold(pane_id, held)
        self.leave_memo(self.memo)

    def _start_another(self) -> None:
        """An upgrade may have taken the interpreter away for a moment."""
        try:
            self._start()
        except OSError as error:
            log.warning("cannot start a keeper: %s", error)
            self._loop.call_later(RETRY_S, self._start_another)

    def _lost(self) -> None:
        """The keeper never speaks first, so this is its end."""
        log.warning("the keeper has gone; starting another")
        self._disconnect()
        self._bury()
        self._loop.call_later(REPLACE_AFTER_S, self._start_another)

    def _bury(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def _disconnect(self) -> None:
        if self._channel:
            self._loop.remove_reader(self._channel)
            self._channel.close()
            self._channel = None

    def _send(self, kind: bytes, pane_id: str = "", data: bytes = b"", fd: int | None = None) -> None:
        if self._channel:
            try:
                keeper.send(self._channel, kind, pane_id, data, fd)
            except OSError:
                self._end_stuck_keeper()
                self._lost()

    def _end_stuck_keeper(self) -> None:
        """Left alive, it would take our silence for a crash and start a rival."""
        if not self._process and os.getppid() == self._parent:
            with suppress(ProcessLookupError):
                os.kill(self._parent, signal.SIGKILL)

    def hold(self, pane_id: str, held: Held) -> None:
        self.held[pane_id] = held
        self._send(keeper.HOLD, pane_id, json.dumps([held.pid, held.started]).encode(), held.fd)
        for name, content in list(held.parts.items()):
            self.put_part(pane_id, name, content)

    def parts(self, pane_id: str) -> dict[str, bytes]:
        return self.held[pane_id].parts if pane_id in self.held else {}

    def put_part(self, pane_id: str, name: str, content: bytes) -> None:
        """With no content, it is dropped."""
        parts = self.parts(pane_id)
        parts[name] = content
        if not content:
            del parts[name]
        self._send(keeper.PART, pane_id, name.encode() + b"\n" + content)

    def leave_memo(self, memo: bytes) -> None:
        self.memo = memo
        self._send(keeper.MEMO, data=memo)

    def drop(self, pane_id: str) -> None:
        if self.held.pop(pane_id, None):
            self._send(keeper.DROP, pane_id)

    def make_sure(self) -> None:
        """Without a keeper, the panes would end with this process."""
        try:
            self._start()
        except OSError as error:
            raise HerdpyError("restart_failed", f"nothing was restarted, as no keeper can start: {error}") from None

    def hand_over(self, python: str) -> None:
        """The keeper starts the next server when this process has gone."""
        self._start()
        self._send(keeper.HAND_OVER, data=json.dumps(server_command(python, self._options.session)).encode())

    def say_goodbye(self) -> None:
        """Returns once the keeper has let go of everything."""
        self._leaving = True
        self._dismiss()

    def replace(self) -> None:
        """A keeper learns the listening socket only as it starts."""
        self._dismiss()
        self._bury()
        self._start_another()

    def _dismiss(self) -> None:
        self._send(keeper.GOODBYE)
        if self._channel:
            with suppress(OSError):
                self._channel.recv(1)
        self._disconnect()
