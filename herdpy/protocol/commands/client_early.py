"""Attaching before the client has loaded its settings, or anything else that is slow."""

from herdpy.protocol.command import Command, option


class ClientAttachEarly(Command, method="client.attach_early", cli=""):
    """Attach, and say at which `origin` of the terminal the panes will lie, and what the `prefix` is."""

    version: str = option("The client's version")
    terminal_size: tuple[int, int] = option("The columns and rows of the whole terminal")
    terminal_session: int | None = option("The client's process session, to refuse one inside a pane", default=None)
    login: dict[str, str] | None = option("The variables of the user's login", default=None)
