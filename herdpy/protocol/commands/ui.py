"""Commands that run in a client. Sent to the server, they go to the client that was used last."""

from herdpy.protocol.command import Command


class Detach(Command, method="ui.detach", cli="detach", runs_in="client"):
    """Leave the session running, and return to the shell."""


class ToggleSidebar(Command, method="ui.sidebar", runs_in="client"):
    """Show or hide the sidebar."""


class PickWorkspace(Command, method="ui.workspaces", runs_in="client"):
    """Pick a workspace to go to."""


class LayoutMode(Command, method="ui.layout_mode", runs_in="client"):
    """Arrange panes with single keys."""


class Help(Command, method="ui.help", runs_in="client"):
    """Show the keys."""
