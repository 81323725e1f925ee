"""The sessions beside this one, for a client that may be on another machine."""

from herdpy.protocol.command import Command


class SessionNames(Command, method="session.names", cli=""):
    """List the sessions of the server's machine."""
