"""The ways in which a server ends."""

import asyncio
import os
import sys
from contextlib import suppress
from typing import Literal

from herdpy.errors import HerdpyError
from herdpy.model.session import Session
from herdpy.protocol.framing import error_reply
from herdpy.protocol.view import Bye
from herdpy.server.autosave import Autosave
from herdpy.server.clients import Clients
from herdpy.server.closing import Closing
from herdpy.server.connection import Connection
from herdpy.server.keeper_link import KeeperLink
from herdpy.server.panes import Panes
from herdpy.server.reaper import Reaper
from herdpy.server.signals import Signals
from herdpy.server.takeover import Takeover
from herdpy.server.watcher import Watcher

SIGNAL_WAIT_S = 3.0
#: How long a hand-over waits for clients to hang up.
PARTING_S = 1.0

Reason = Literal["stopped", "ended", "restarting"]


class Lifecycle:
    def __init__(
        self,
        session: Session,
        signals: Signals,
        panes: Panes,
        clients: Clients,
        autosave: Autosave,
        watcher: Watcher,
        closing: Closing,
        keeper: KeeperLink,
        takeover: Takeover,
        reaper: Reaper,
    ) -> None:
        self.ending: asyncio.Future[Reason] = asyncio.get_running_loop().create_future()
        self._panes = panes
        self._clients = clients
        self._autosave = autosave
        self._watcher = watcher
        self._closing = closing
        self._keeper = keeper
        self._takeover = takeover
        self._reaper = reaper
        self._next_python = sys.executable
        self._going_down = False
        self._doubt_settled = asyncio.Event()
        self._session = session
        signals.changed.connect(lambda: None if session.workspaces else self.end("ended"))

    def end(self, reason: Reason) -> None:
        if not self.ending.done():
            self.ending.set_result(reason)

    def signalled(self) -> None:
        self._going_down = True
        self._doubt_settled.set()
        self.end("stopped")

    def turn_away(self, connection: Connection, _line: bytes) -> None:
        """Somebody calls on a session that has ended, so the machine is not going down."""
        connection.send(error_reply("", HerdpyError("server_not_running", "the session ended with its last pane")))
        self._doubt_settled.set()

    async def stop(self, force: bool) -> None:
        """The user's own wish, unlike a signal, so whatever has ended by now stays ended."""
        if self.ending.done():
            raise HerdpyError("server_stopping", "the server is stopping")
        self._closing.confirm_all()
        self._watcher.look_at_all(settle=True)
        try:
            await self._autosave.save()
        except HerdpyError as error:
            if not force:
                raise HerdpyError(error.code, f"{error.message}; nothing was stopped, but --force would") from None
        self.end("stopped")

    def hand_over(self, python: str | None) -> None:
        if python and not os.access(python, os.X_OK):
            raise HerdpyError("invalid_params", f"{python} cannot be run")
        self._keeper.make_sure()
        self._next_python = python or sys.executable
        self.end("restarting")

    async def see_clients_off(self) -> None:
        """What a client sent before it heard of the restart is served here; it keeps the rest for the next server."""
        self._pause_panes()
        self._say_bye("restarting")
        left = asyncio.Event()
        self._clients.detached.connect(lambda _client: left.set())
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_S):
                while self._clients.latest:
                    await left.wait()
                    left.clear()

    def _pause_panes(self) -> None:
        for pane in self._panes:
            if pane.pty:
                pane.pty.pause()

    def _say_bye(self, reason: Reason) -> None:
        for client in self._clients:
            client.send("bye", Bye(reason=reason))

    async def finish(self, reason: Reason) -> None:
        self._pause_panes()
        self._watcher.look_at_all(settle=False)
        with suppress(HerdpyError):
            await self._autosave.save()
        self._say_bye(reason)
        if reason == "restarting":
            self._leave_to_keeper()
            return
        self._autosave.stop()
        self._keeper.say_goodbye()
        self._panes.hang_up(self._panes)
        if reason == "ended":
            await self._confirm_end()
        await self._reaper.finished()

    async def _confirm_end(self) -> None:
        """A shutdown may end every shell a moment before it signals us. Until this returns, the panes stay saved."""
        with suppress(TimeoutError):
            in_doubt = any(not closed.confirmed for closed in self._session.closed)
            await asyncio.wait_for(self._doubt_settled.wait(), SIGNAL_WAIT_S if in_doubt else 0)
        if not self._going_down:
            self._autosave.mark_ended()
            with suppress(HerdpyError):
                await self._autosave.save()

    def _leave_to_keeper(self) -> None:
        self._takeover.leave_layout()
        for pane in self._panes:
            self._takeover.leave(pane, exact=True)
        self._keeper.hand_over(self._next_python)
