"""Making sure that a session has a server: one, however many try to start it at once."""

import os
import subprocess
import sys
import time
from collections.abc import Callable

from herdpy.cli.remote import FAR_END
from herdpy.errors import HerdpyError
from herdpy.protocol.client import Client
from herdpy.protocol.command import Json
from herdpy.protocol.commands.server import Ping, ServerRevive
from herdpy.protocol.commands.workspace import WorkspaceOpen
from herdpy.server.keeper import start_failure
from herdpy.server.options import server_command
from herdpy.system import lock
from herdpy.system.listening import is_listened_to, listen
from herdpy.system.paths import SessionPaths, home

PATIENCE_S = 30
RETRY_S = 0.01
_BETWEEN_SERVERS = ("server_not_running", "connection_lost", "server_stopping")


def _working_directory() -> str:
    try:
        logical = os.environ.get("PWD", "")
        return logical if os.path.realpath(logical) == os.getcwd() and os.path.isabs(logical) else os.getcwd()
    except OSError:
        return home()


def _environment() -> dict[str, str] | None:
    if sys.argv[1:] != [FAR_END]:
        return None
    from herdpy.cli.remote.profile import login_environment

    return login_environment()


def _start(paths: SessionPaths, held: int, arguments: list[str], meanwhile: Callable[[], object]) -> None:
    """The server inherits the lock and the socket, so others find both from this moment on."""
    with listen(paths.socket) as listener, open(held, "rb"):
        server = subprocess.Popen(
            [
                *server_command(sys.executable, paths.name),
                f"--lock={held}",
                f"--listener={listener.fileno()}",
                *arguments,
            ],
            pass_fds=(held, listener.fileno()),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
            env=_environment(),
        )
    meanwhile()
    if failure := start_failure(server.communicate()[1]):
        raise HerdpyError("start_failed", f"the server cannot start: {failure}")


def ensure_server(
    paths: SessionPaths,
    size: tuple[int, int] | None = None,
    resume: bool = True,
    cwd: str | None = None,
    meanwhile: Callable[[], object] = lambda: None,
) -> Json:
    """Returns the server's answer to a ping. `meanwhile` is work to do while a new one starts."""
    paths.create()
    arguments = [f"--cwd={cwd or _working_directory()}"] + ["--no-resume"] * (not resume)
    arguments += [f"--size={size[0]}x{size[1]}"] if size else []
    deadline, revived = time.monotonic() + PATIENCE_S, False
    while time.monotonic() < deadline:
        if (held := lock.acquire(paths.lock)) is not None:
            if is_listened_to(paths.socket):  # The state folder was removed under a running server.
                os.close(held)
            else:
                _start(paths, held, arguments, meanwhile)
        try:
            with Client(paths) as client:
                return client.call(Ping())
        except HerdpyError as error:
            if error.code == "server_failed" and not revived:
                with Client(paths) as client:
                    revived = bool(client.call(ServerRevive(python=sys.executable)))
            elif error.code not in _BETWEEN_SERVERS:
                raise
        time.sleep(RETRY_S)
    raise HerdpyError("server_unreachable", f"session {paths.name!r} is running, but nothing answers at {paths.socket}")


def open_session(
    paths: SessionPaths, resume: bool, folder: str | None, meanwhile: Callable[[], object] = lambda: None
) -> Json:
    """`ensure_server`, in that folder's workspace if one is given."""
    if folder and not os.path.isdir(folder := os.path.abspath(os.path.expanduser(folder))):
        raise HerdpyError("invalid_cwd", f"{folder} is not a directory")
    pong = ensure_server(paths, resume=resume, cwd=folder, meanwhile=meanwhile)
    if folder:
        with Client(paths) as client:
            client.call(WorkspaceOpen(cwd=folder, next_client=True))
    return pong
