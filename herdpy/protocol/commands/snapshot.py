"""Snapshots."""

from herdpy.protocol.command import Command, Json, argument, option
from herdpy.protocol.commands._shared import MAX_LABEL_LENGTH, InWorkspace


class _OnSnapshot(Command):
    snapshot_id: str | Json = argument("The snapshot's id, or the JSON that `snapshot create` gave")


class SnapshotCreate(InWorkspace, method="snapshot.create"):
    """Keep a copy of a workspace's layout and scrollback, and of some files."""

    path: str | None = option("A file or a folder to hold too", default=None, path=True)
    name: str | None = option("A name to know it by", default=None, max_length=MAX_LABEL_LENGTH)


class SnapshotList(Command, method="snapshot.list"):
    """List the snapshots, newest first."""

    columns = ("id", "created_at", "name", "workspace", "pane_count", "file_count", "path")

    path: str | None = option("Only those of exactly this path", default=None, path=True)
    limit: int = option("How many at most, from 1 to 100; 50 by default", default=50, ge=1, le=100)
    cursor: str | None = option("Go on from the page that gave this", default=None)


class SnapshotGet(_OnSnapshot, method="snapshot.get"):
    """Show a snapshot, with its tabs."""


class SnapshotDiff(_OnSnapshot, method="snapshot.diff"):
    """Say what restoring a snapshot would change."""

    columns = ("action", "kind", "path")


class SnapshotRestore(_OnSnapshot, method="snapshot.restore"):
    """Put a snapshot's files and panes back, after taking a snapshot of what they replace."""


class SnapshotDelete(_OnSnapshot, method="snapshot.delete"):
    """Delete a snapshot, and free its storage."""


class SnapshotProgress(Command, method="snapshot.progress"):
    """Show how far the running create, restore or delete has come."""


class SnapshotSuggest(InWorkspace, method="snapshot.suggest", cli=""):
    """The repository that a workspace is in, as the path for a snapshot."""


def progress_text(result: Json) -> str:
    """The reply to `snapshot.progress` in words; empty if nothing is running."""
    if not (progress := result["progress"]):
        return ""
    phase, done, total = progress["phase"], progress["done"], progress["total"]
    return f"{phase}: {100 * done // total}%" if total else f"{phase}: {done:,}" if done else f"{phase}…"
