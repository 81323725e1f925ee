"""Searching scrollback."""

from herdpy.protocol.command import argument, option
from herdpy.protocol.commands._shared import InWorkspace
from herdpy.protocol.commands.pane_scrollback import MAX_SEARCH_LENGTH


class PaneSearch(InWorkspace, method="pane.search", cli="search"):
    """Find text in every pane's scrollback, newest first."""

    columns = ("pane_id", "tab_id", "workspace_id", "line", "text")

    text: str = argument("The text; case counts only if it has a capital", min_length=1, max_length=MAX_SEARCH_LENGTH)
    pane_id: str | None = option("Only this pane", default=None)
    limit: int = option("The most lines to list", default=200, ge=1, le=5000)
