"""Sessions: each is one server, with its own saved state."""

from herdpy.protocol.command import Command, argument, option


class SessionList(Command, method="session.list", runs_in="cli"):
    """List the sessions, running or saved."""

    columns = ("name", "running", "saved_at")


class SessionStop(Command, method="session.stop", runs_in="cli"):
    """Save a session, then end its panes and its server."""

    name: str = argument("The session")


class SessionDelete(Command, method="session.delete", runs_in="cli"):
    """Delete all that a stopped session has saved."""

    name: str = argument("The session")


class SessionReport(Command, method="session.report", runs_in="cli"):
    """Say for each pane what came back at the last start, and why."""

    dry_run: bool = option("Say what would come back at the next start", default=False)
    columns = ("pane_id", "workspace", "start", "history_lines", "cwd", "reason")


class SessionRestored(Command, method="session.restored", cli=""):
    """What came back at this server's start."""


class SessionSave(Command, method="session.save"):
    """Save now, instead of within the second."""
