"""Accepting connections, even after something has cleaned the socket out of /tmp."""

import asyncio
import logging
import os
import socket
from collections.abc import Callable

from herdpy.errors import HerdpyError
from herdpy.server.connection import Connection
from herdpy.server.keeper_link import KeeperLink
from herdpy.server.options import Options
from herdpy.server.panes import Panes
from herdpy.server.tasks import in_background
from herdpy.system.listening import listen
from herdpy.system.paths import SessionPaths

LOOK_EVERY_S = 3.0

log = logging.getLogger(__name__)


class Entrance:
    def __init__(self, options: Options, paths: SessionPaths, keeper: KeeperLink, panes: Panes) -> None:
        self._listener = options.listener
        self._paths = paths
        self._keeper = keeper
        self._panes = panes
        self._loop = asyncio.get_running_loop()

    async def open(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect
        await self._accept()
        self._watching = in_background(self._watch())

    async def _accept(self) -> None:
        self._socket = socket.socket(fileno=os.dup(self._listener))
        self._server = await self._loop.create_unix_server(self._connect, sock=self._socket, backlog=socket.SOMAXCONN)

    def stop_watching(self) -> None:
        self._watching.cancel()

    def stop_accepting(self) -> None:
        """Whoever connects from now on waits for the next server, or finds none."""
        self._loop.remove_reader(self._socket)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY_S)
            if not os.path.exists(self._paths.socket):
                try:
                    await self._listen_again()
                except (OSError, HerdpyError) as error:
                    log.warning("the socket has gone, and cannot be made again: %s", error)

    async def _listen_again(self) -> None:
        path = SessionPaths(self._paths.name).socket  # This makes its folder.
        with listen(path) as fresh:
            os.dup2(fresh.fileno(), self._listener, inheritable=False)
        self._server.close()
        self._keeper.replace()
        await self._accept()
        self._panes.follow_login(self._panes.login)
