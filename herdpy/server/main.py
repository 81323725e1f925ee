"""Putting the server together, and running it until it ends."""

import asyncio
import faulthandler
import logging
import os
import signal
import sys
from contextlib import suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from herdpy import __version__
from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.session import Session
from herdpy.persist.bundles import staging
from herdpy.protocol.wiring import Services
from herdpy.server import keeper
from herdpy.server.agents.service import AgentService
from herdpy.server.attention import Attention
from herdpy.server.autosave import Autosave
from herdpy.server.closing import Closing
from herdpy.server.connection import Connection
from herdpy.server.editor import Editor
from herdpy.server.entrance import Entrance
from herdpy.server.frames import Frames
from herdpy.server.gate import Gate
from herdpy.server.history_guard import HistoryGuard
from herdpy.server.keeper_link import KeeperLink
from herdpy.server.lifecycle import Lifecycle
from herdpy.server.options import Options
from herdpy.server.problems import Problems
from herdpy.server.restorer import Restorer
from herdpy.server.router import Router
from herdpy.server.signals import Signals
from herdpy.server.snapshots.worker import Worker
from herdpy.server.tasks import in_background
from herdpy.server.undo import Undo
from herdpy.system.limits import raise_descriptor_limit
from herdpy.system.paths import SessionPaths

LOG_BYTES = 1 << 20
#: How long a thread may keep the event loop waiting for the interpreter.
THREAD_TURN_S = 0.0005

#: The services that act on signals, and so must exist before anything happens.
LISTENERS: tuple[type, ...] = (Frames, Attention, AgentService, HistoryGuard, Undo, Editor, Worker)

log = logging.getLogger(__name__)


class PrivateLog(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        descriptor = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return open(descriptor, "a", encoding="utf-8", errors="backslashreplace")


def _say_ready(paths: SessionPaths) -> None:
    with suppress(BrokenPipeError):
        os.write(2, keeper.READY)
    descriptor = os.open(paths.log, os.O_WRONLY | os.O_APPEND)
    os.dup2(descriptor, 2)
    os.close(descriptor)
    faulthandler.enable()


async def _serve(options: Options, paths: SessionPaths) -> None:
    loop = asyncio.get_running_loop()
    services = Services(options, paths, Session())
    link = services[KeeperLink]
    try:
        for listener in LISTENERS:
            services[listener]
        services[Restorer].start_up(options, link, services[Problems])
    except BaseException:
        if options.keeper is None:
            link.say_goodbye()
        raise
    for problem in services[Config].problems:
        services[Signals].tell(problem, "error")
    services[Closing].expire()
    services[Autosave].start()
    lifecycle, router, entrance = services[Lifecycle], services[Router], services[Entrance]
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        loop.add_signal_handler(number, lifecycle.signalled)

    def connect() -> Connection:
        return Connection(services[Gate].handle if services[Session].workspaces else lifecycle.turn_away)

    await entrance.open(connect)
    _say_ready(paths)
    in_background(router.preload())
    in_background(asyncio.to_thread(staging.sweep, Path(paths.state)))
    reason = await lifecycle.ending
    entrance.stop_watching()
    if reason != "ended":
        entrance.stop_accepting()
    if reason == "restarting":
        await lifecycle.see_clients_off()
    router.refuse_more()
    services[Restorer].start_no_more()
    await lifecycle.finish(reason)
    log.info("%s", reason)
    if reason != "restarting":
        for file in (paths.socket, paths.ssh_agent):
            with suppress(FileNotFoundError):
                os.unlink(file)
        os.close(options.lock)
    os._exit(0)  # Callers take the closing of their connection to mean that we have gone.


def run(options: Options) -> str | None:
    """Returns only with the reason why the server could not start."""
    os.chdir("/")
    raise_descriptor_limit()
    sys.setswitchinterval(THREAD_TURN_S)
    try:
        paths = SessionPaths(options.session)
        paths.create()
        handler = PrivateLog(paths.log, maxBytes=LOG_BYTES, backupCount=1)
        logging.raiseExceptions = False
        logging.basicConfig(handlers=[handler], level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
        log.info("herdpy %s starts as process %d", __version__, os.getpid())
        asyncio.run(_serve(options, paths))
    except (HerdpyError, OSError) as error:
        return str(error)
    return None
