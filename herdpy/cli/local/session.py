import os
import shutil
from pathlib import Path

from herdpy.errors import HerdpyError
from herdpy.protocol.client import Client
from herdpy.protocol.command import Json
from herdpy.protocol.commands import session as commands
from herdpy.protocol.commands.server import ServerStop
from herdpy.system import lock
from herdpy.system.paths import SessionPaths, session_names


def _existing(name: str) -> SessionPaths:
    paths = SessionPaths(name)
    if not os.path.isdir(paths.state):
        raise HerdpyError("session_not_found", f"there is no session {name!r}; `herdpy session list` shows them")
    return paths


def _describe(paths: SessionPaths) -> Json:
    file = Path(paths.state, "session.json")
    saved_at = file.stat().st_mtime if file.exists() else None
    return {"name": paths.name, "running": lock.is_held(paths.lock), "saved_at": saved_at, "socket": paths.socket}


def list_all(command: commands.SessionList) -> Json:
    return {"type": "session_list", "sessions": [_describe(SessionPaths(name)) for name in session_names()]}


def stop(command: commands.SessionStop) -> None:
    with Client(_existing(command.name)) as client:
        client.call(ServerStop())


def delete(command: commands.SessionDelete) -> None:
    paths = _existing(command.name)
    if lock.is_held(paths.lock) or lock.acquire(paths.lock) is None:
        raise HerdpyError("session_running", f"session {paths.name!r} is running; stop it first")
    shutil.rmtree(paths.state)
    for file in (paths.socket, paths.ssh_agent):
        Path(file).unlink(missing_ok=True)


def report(command: commands.SessionReport, paths: SessionPaths) -> Json:
    if command.dry_run:
        from herdpy.persist.rehearsal import rehearse

        return rehearse(Path(_existing(paths.name).state))
    with Client(paths) as client:
        return client.call(commands.SessionRestored())
