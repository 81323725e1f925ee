"""Workspaces."""

from herdpy.protocol.command import Command, argument, option
from herdpy.protocol.commands._shared import MakesPane, OnWorkspace, Renames, TakesLabel


class WorkspaceList(Command, method="workspace.list"):
    """List the workspaces."""

    columns = ("workspace_id", "label", "focused", "tab_count", "pane_count", "agent_status")


class WorkspaceCreate(MakesPane, TakesLabel, method="workspace.create"):
    """Make a workspace with one shell."""

    source_workspace_id: str | None = option("The workspace that it comes from; by default the caller's", default=None)


class WorkspaceOpen(Command, method="workspace.open"):
    """Go to a folder's workspace, which is made if there is none."""

    cwd: str = argument("The folder", path=True)
    next_client: bool = option("Take the next client that attaches there, and move none now", default=False)


class WorkspaceGet(OnWorkspace, method="workspace.get"):
    """Show a workspace."""


class WorkspaceFocus(OnWorkspace, method="workspace.focus"):
    """Go to a workspace."""


class WorkspaceCycle(Command, method="workspace.cycle"):
    """Go to the next workspace, or to another so many steps away."""

    step: int = option("How many to go on; -1 is the previous one", default=1)


class WorkspaceRename(Renames, OnWorkspace, method="workspace.rename"):
    """Rename a workspace."""


class WorkspaceClose(OnWorkspace, method="workspace.close"):
    """Close a workspace and end its programs."""

    close_group: bool = option("For a repository's workspace, close those of its worktrees too", default=False)
