import os

from herdpy import __version__
from herdpy.config.loader import Config
from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands.server import Ping, ServerHandOver, ServerReloadConfig, ServerRevive, ServerStop, Status
from herdpy.protocol.framing import PROTOCOL, VERSION
from herdpy.server.autosave import Autosave
from herdpy.server.clients import Clients
from herdpy.server.lifecycle import Lifecycle
from herdpy.server.problems import Problems
from herdpy.server.signals import Signals
from herdpy.system.paths import SessionPaths


def ping(command: Ping) -> Json:
    return {"type": "pong", "version": VERSION, "protocol": PROTOCOL}


def status(
    command: Status,
    session: Session,
    paths: SessionPaths,
    autosave: Autosave,
    problems: Problems,
    config: Config,
    clients: Clients,
) -> Json:
    return {
        "type": "status",
        "session": paths.name,
        "server": {"pid": os.getpid(), "version": __version__, "socket": paths.socket},
        "socket": paths.socket,
        "state": paths.state,
        "clients": len(list(clients)),
        "workspaces": len(session.workspaces),
        "panes": len(list(session.locations())),
        "saved_at": autosave.saved_at,
        "save_error": autosave.error,
        "problems": [*problems.recent, *config.problems],
    }


async def stop(command: ServerStop, lifecycle: Lifecycle) -> None:
    await lifecycle.stop(command.force)


def hand_over(command: ServerHandOver, lifecycle: Lifecycle) -> None:
    lifecycle.hand_over(command.python)


def revive(command: ServerRevive) -> None:
    """Only the keeper has anything to do for this."""


def reload_config(command: ServerReloadConfig, config: Config, signals: Signals) -> Json:
    config.reload()
    signals.settings_changed.emit()
    for problem in config.problems:
        signals.tell(problem, "error")
    return {
        "type": "config_reload",
        "status": "failed" if config.problems else "applied",
        "diagnostics": config.problems,
    }
