"""The order of workspaces."""

from herdpy.protocol.command import Command, argument, option
from herdpy.protocol.commands._shared import OnWorkspace
from herdpy.protocol.commands.tab_order import Reorders

_COLUMNS = ("workspace_id", "number", "label", "focused")


class WorkspaceMove(Reorders, OnWorkspace, method="workspace.move"):
    """Move a workspace along the list."""

    columns = _COLUMNS


class WorkspaceMoveBlock(Command, method="workspace.move_block"):
    """Move several workspaces together."""

    columns = _COLUMNS

    workspace_ids: list[str] = argument("The workspaces, in their new order", min_length=1, max_length=1000)
    before_workspace_id: str | None = option("The one that they go before; by default they go last", default=None)
