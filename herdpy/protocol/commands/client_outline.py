"""What a client's dialogs ask the server. The answers come in order, so they take in every key typed before."""

from typing import Literal, TypedDict

from herdpy.protocol.command import Command, option
from herdpy.protocol.view import AgentStatus


class Place(TypedDict):
    kind: Literal["workspace", "tab", "pane"]
    id: str
    name: str
    label: str | None
    #: The pane that has the focus there, and its directory.
    pane_id: str
    cwd: str
    status: AgentStatus | None
    #: The programs that run there, other than shells at their prompts.
    running: list[str]
    #: Whether the client's focus is there.
    current: bool


class ClientOutline(Command, method="client.outline", cli=""):
    """List as `places` each workspace, followed by each of its tabs, followed by its panes."""


class ClientPlace(Command, method="client.place", cli=""):
    """Describe as `place` where the client is, with a fresh look at what runs there."""

    kind: Literal["workspace", "tab", "pane"] = option("Which of the three")


class ClientPeek(Command, method="client.peek", cli=""):
    """Give the `lines` that a pane shows, with their colours, and its `cursor_row`."""

    pane_id: str = option("The pane's stable id")
