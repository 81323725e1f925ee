"""`herdpy`, `herdpy attach` and `herdpy open`."""

import gc
import os
import signal
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from importlib import import_module
from typing import NoReturn

from herdpy.cli.launch import open_session
from herdpy.errors import HerdpyError
from herdpy.protocol.client import open_socket
from herdpy.protocol.framing import VERSION
from herdpy.system.paths import SessionPaths
from herdpy.ui.destination import Destination, Parting
from herdpy.ui.host import HostTerminal
from herdpy.ui.prelude import Prelude

#: How long loading may keep the prelude waiting for the interpreter.
THREAD_TURN_S = 0.0005


def _load_app() -> None:
    gc.disable()  # Imports make no garbage, and looking for it is a fifth of their time.
    import_module("herdpy.ui.app")
    gc.freeze()
    gc.enable()


def _start_afresh(session: str) -> NoReturn:
    os.execv(sys.executable, [sys.executable, "-P", "-m", "herdpy", f"--session={session}"])


def _visit_here(session: str, resume: bool, folder: str | None) -> Parting:
    """If an upgraded server takes over meanwhile, the upgraded client takes over from us."""
    paths = SessionPaths(session)
    destination = Destination(session, partial(open_socket, paths))
    with HostTerminal() as terminal, closing(Prelude(terminal)) as prelude:

        def while_server_starts() -> None:
            if not folder:
                prelude.start(destination.connect)
            _load_app()

        found = open_session(paths, resume, folder, meanwhile=while_server_starts)["version"]
        prelude.start(destination.connect)
        prelude.wait_until_drawn()
        try:
            return _show(terminal, destination, prelude)
        except HerdpyError as error:
            if error.code != "version_mismatch" or found != VERSION:
                raise
    _start_afresh(session)


def _visit_there(host: str, session: str, resume: bool, folder: str | None) -> Parting:
    """ssh asks its questions before the terminal is ours. If it has more after a drop, we step aside."""
    from herdpy.cli.remote.near import RemoteSession

    terminal = HostTerminal()
    with closing(RemoteSession(host, session, resume)) as remote:
        remote.open(folder, meanwhile=_load_app)
        try:
            with terminal:
                return _show(terminal, Destination(session, remote.connect, host), Prelude(terminal))
        except HerdpyError as error:
            if error.code != "ssh_refused":
                raise
    print(f"[lost the link to {host}; logging in again]", flush=True)
    return Parting(next_session=session)


def _show(terminal: HostTerminal, destination: Destination, prelude: Prelude) -> Parting:
    _load_app()
    from herdpy.ui.app import run_app

    prelude.close()
    return run_app(terminal, destination, prelude)


def attach(options: Namespace) -> None:
    sys.setswitchinterval(THREAD_TURN_S)
    for number in (signal.SIGTERM, signal.SIGHUP):  # So that the terminal is put back, even before the app runs.
        signal.signal(number, lambda *_: sys.exit(0))
    visit, folder = _visit_here, options.folder
    if options.remote is not None:
        visit, folder = partial(_visit_there, options.remote), folder and (options.target or ".")
    parting = visit(SessionPaths(options.session).name, options.resume, folder)
    while parting.next_session is not None:
        parting = visit(parting.next_session, options.resume, None)
    if parting.message and sys.stdout.isatty():
        print(f"[{parting.message}]")
