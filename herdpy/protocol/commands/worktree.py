"""git worktrees, each in a workspace of its own."""

from herdpy.protocol.command import Command, Json, option
from herdpy.protocol.commands._shared import TakesLabel, whereabouts

MAX_REF_LENGTH = 1024


class InRepository(Command):
    workspace_id: str | None = option("A workspace in the repository; by default the calling pane's", default=None)
    cwd: str | None = option("A directory in the repository, instead of a workspace", default=None, path=True)


class OpensCheckout(TakesLabel, InRepository):
    focus: bool = option("Go there", default=False)

    def show(self, result: Json) -> str | None:
        return whereabouts(result)


class WorktreeList(InRepository, method="worktree.list"):
    """List a repository's worktrees."""

    columns = ("branch", "open_workspace_id", "path")


class WorktreeCreate(OpensCheckout, method="worktree.create"):
    """Check a branch out in a new worktree, and make it a workspace."""

    branch: str | None = option("The branch, which is made if there is none", default=None, max_length=MAX_REF_LENGTH)
    base: str | None = option("Where a new branch starts; by default HEAD", default=None, max_length=MAX_REF_LENGTH)
    path: str | None = option("Where the checkout goes", default=None, path=True)


class WorktreeOpen(OpensCheckout, method="worktree.open"):
    """Find a worktree's workspace, which is made if there is none."""

    branch: str | None = option("The worktree's branch", default=None, max_length=MAX_REF_LENGTH)
    path: str | None = option("The worktree's directory, instead of its branch", default=None, path=True)


class WorktreeRemove(Command, method="worktree.remove"):
    """Delete a worktree and close its workspace. The branch stays."""

    workspace_id: str | None = option("The worktree's workspace", default=None, needed=True)
    force: bool = option("Discard uncommitted work", default=False)

    def show(self, result: Json) -> str:
        return f"removed {result['path']!r}"
