"""The server as a whole."""

from herdpy.protocol.command import Command, option


class Ping(Command, method="ping", cli=""):
    """Ask for the server's version and protocol."""


class Status(Command, method="server.status", cli="status"):
    """Show the server, its socket, the last save and any problem."""


class ServerStart(Command, method="server.start", runs_in="cli"):
    """Start and restore the session, with no client."""

    size: str | None = option("The size of its tabs, as COLSxROWS", default=None)
    resume: bool = option("Start agents and programs again, instead of offering them", default=True)


class ServerStop(Command, method="server.stop"):
    """Save everything, then end the panes and the server."""

    force: bool = option("Stop even if saving fails", default=False)
    ends_server = True


class ServerRestart(Command, method="server.restart", runs_in="cli"):
    """Replace the server, as after an upgrade. Every process keeps running."""


class ServerHandOver(Command, method="server.hand_over", cli=""):
    """Leave the panes to a new server."""

    python: str | None = option("The interpreter that runs the new server", default=None)
    ends_server = True


class ServerReloadConfig(Command, method="server.reload_config"):
    """Read the settings again."""


class ServerRevive(Command, method="server.revive", cli=""):
    """Try again to start a server, after the keeper has given up on one that kept failing."""

    python: str = option("The interpreter that runs it")
