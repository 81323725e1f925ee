"""`herdpy`, `herdpy attach` and `herdpy open`."""

import gc
import os
import sys
from argparse import Namespace
from functools import partial
from importlib import import_module

from herdpy.cli.launch import ensure_server
from herdpy.errors import HerdpyError
from herdpy.protocol.client import Client, open_socket
from herdpy.protocol.commands.workspace import WorkspaceOpen
from herdpy.system.paths import SessionPaths
from herdpy.ui.destination import Destination
from herdpy.ui.host import HostTerminal


def _load_app() -> None:
    gc.disable()  # Imports make no garbage, and looking for it is a fifth of their time.
    import_module("herdpy.ui.app")
    gc.freeze()
    gc.enable()


def attach(options: Namespace) -> None:
    paths, folder = SessionPaths(options.session), options.folder
    if folder and not os.path.isdir(folder):
        raise HerdpyError("invalid_cwd", f"{folder} is not a directory")
    with HostTerminal() as host:
        while True:
            ensure_server(paths, resume=options.resume, cwd=folder, meanwhile=_load_app)
            if folder:
                with Client(paths) as client:
                    client.call(WorkspaceOpen(cwd=folder))
            _load_app()
            from herdpy.ui.app import run_app

            parting = run_app(host, Destination(paths.name, partial(open_socket, paths)))
            if parting.next_session is None:
                break
            paths, folder = SessionPaths(parting.next_session), None
    if parting.message and sys.stdout.isatty():
        print(f"[{parting.message}]")
