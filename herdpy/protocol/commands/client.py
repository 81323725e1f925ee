"""What an attached client tells the server. These carry no id, and get a reply only if they fail."""

from typing import Literal

from herdpy.protocol.command import Command, option


class ClientAttach(Command, method="client.attach", cli=""):
    """Start getting views and frames."""

    version: str = option("The client's version")
    size: tuple[int, int] = option("The columns and rows that it has for panes")
    login: dict[str, str] | None = option("The variables of the user's login", default=None)
    terminal_session: int | None = option("The client's process session, to refuse one inside a pane", default=None)
    tab_id: str | None = option("The tab that it showed before it lost the server", default=None)


class ClientResize(Command, method="client.resize", cli=""):
    """The room for panes has changed."""

    size: tuple[int, int] = option("Columns and rows")


class ClientHost(Command, method="client.host", cli=""):
    """What the host terminal said about itself."""

    colours: dict[int, tuple[int, int, int]] = option("By palette index", default={}, max_length=259)
    cell_pixels: tuple[int, int] | None = option("The width and height of a cell", default=None)


class ClientAck(Command, method="client.ack", cli=""):
    """A frame has been drawn."""


class ClientText(Command, method="client.text", cli=""):
    """Text was typed."""

    text: str = option("Printable text")


class ClientKey(Command, method="client.key", cli=""):
    """A key was pressed or released."""

    key: tuple[str, int, int, str, str, str] = option("The fields of `vt.keys.Key`")


class ClientPaste(Command, method="client.paste", cli=""):
    """A piece of a paste."""

    text: str = option("The piece")
    first: bool = option("Whether the paste starts here", default=True)
    last: bool = option("Whether it ends here", default=True)


class ClientMouse(Command, method="client.mouse", cli=""):
    """The mouse did something in the pane area, or in a drag that began there."""

    event: tuple[Literal["press", "release", "move"], int, int, int, int] = option("The fields of `vt.mouse.Mouse`")


class ClientFocus(Command, method="client.focus", cli=""):
    """The host terminal gained or lost the focus."""

    gained: bool = option("Which of the two")
