"""Looking at a pane's scrollback."""

from herdpy.protocol.commands._shared import OnPane


class PaneCopyMode(OnPane, method="pane.copy_mode"):
    """Move through a pane's scrollback by keyboard."""
