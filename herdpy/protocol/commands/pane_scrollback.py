"""Looking at a pane's scrollback, and copying from it."""

from herdpy.protocol.command import option
from herdpy.protocol.commands._shared import OnPane

MAX_SEARCH_LENGTH = 1000


class PaneCopyMode(OnPane, method="pane.copy_mode"):
    """Move through a pane's scrollback by keyboard, to search and to copy."""

    line: int | None = option("Start on this line, as `search` numbers them", default=None, ge=0)
    search: str | None = option("Start on this text, and mark it", default=None, max_length=MAX_SEARCH_LENGTH)


class PanePaste(OnPane, method="pane.paste"):
    """Paste the text that was copied last."""


class PaneEditScrollback(OnPane, method="pane.edit_scrollback"):
    """Open a pane's scrollback in $EDITOR, in a tab that closes with the editor."""
