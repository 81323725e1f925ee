"""Commands that run in a client. Sent to the server, they go to the client that was used last."""

from herdpy.protocol.command import Command


class Detach(Command, method="ui.detach", cli="detach", runs_in="client"):
    """Leave the session running, and return to the shell."""


class ToggleSidebar(Command, method="ui.sidebar", runs_in="client"):
    """Collapse the sidebar, or open it."""


class PickWorkspace(Command, method="ui.workspaces", runs_in="client"):
    """Pick a workspace to go to."""


class PickSession(Command, method="ui.sessions", runs_in="client"):
    """Pick a session to switch to."""


class GoTo(Command, method="ui.goto", runs_in="client"):
    """Pick any workspace, tab, pane, agent or session to go to."""


class MovePane(Command, method="ui.move_pane", runs_in="client"):
    """Pick a tab or a workspace to move the pane to."""


class Search(Command, method="ui.search", runs_in="client"):
    """Search every pane's scrollback, and go to a hit."""


class Snapshots(Command, method="ui.snapshots", runs_in="client"):
    """Browse the workspace's snapshots."""


class PickTheme(Command, method="ui.themes", runs_in="client"):
    """Pick a theme."""


class LayoutMode(Command, method="ui.layout_mode", runs_in="client"):
    """Arrange panes with single keys."""


class Palette(Command, method="ui.palette", runs_in="client"):
    """Find any command and run it."""


class Help(Command, method="ui.help", runs_in="client"):
    """Show the keys."""
