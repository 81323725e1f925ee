"""Looking snapshots up, and describing them. The disk is read in a thread."""

import asyncio
import os
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from herdpy.errors import HerdpyError
from herdpy.model.records import Workspace
from herdpy.model.session import Session
from herdpy.persist.snapshots import references, workspaces
from herdpy.persist.snapshots.shelf import Shelf, explain
from herdpy.protocol.command import Json
from herdpy.system.paths import SessionPaths

Result = TypeVar("Result")


async def on_disk(work: Callable[[], Result]) -> Result:
    try:
        return await asyncio.to_thread(work)
    except OSError as error:
        raise HerdpyError("backend_error", explain(error)) from None


def normalised(path: str, base: str) -> str:
    try:
        if path and b"\0" not in os.fsencode(path):
            return "/" + os.path.normpath(os.path.join(base, os.path.expanduser(path))).lstrip("/")
    except UnicodeEncodeError:
        pass
    raise HerdpyError("invalid_params", f"{path[:80]!r} is not a path")


class Library:
    def __init__(self, paths: SessionPaths, session: Session) -> None:
        self.shelf = Shelf(paths.state)
        self._name = paths.name
        self._session = session

    def key_of(self, reference: object) -> str:
        return references.key_of(self._name, reference)

    def id_of(self, key: str) -> str:
        return references.snapshot_id(self._name, key)

    def live_workspace(self, stable_id: str) -> Workspace | None:
        return next((workspace for workspace in self._session.workspaces if workspace.id == stable_id), None)

    def describe(self, key: str, summary: Json) -> Json:
        """This is also its reference."""
        stable_id = summary.get("stable_workspace_id", "")
        workspace = self.live_workspace(stable_id)
        shown = {name: value for name, value in summary.items() if name not in ("tree", "version")}
        workspace_id = workspace.runtime_id if workspace else stable_id
        return {"id": self.id_of(key), "session": self._name, "workspace_id": workspace_id} | shown

    async def summary(self, key: str) -> Json:
        return await on_disk(lambda: self.shelf.summary(key))

    async def workspace(self, key: str) -> Workspace | None:
        """None in the undo snapshot of a restore whose workspace had been closed."""
        return await on_disk(lambda: workspaces.load(self.shelf.folder(key)))

    async def page(self, path: str | None, limit: int, cursor: str | None) -> Json:
        after = None if cursor is None else references.key_in_cursor(self._name, path, cursor)
        found = await on_disk(lambda: self._find(path, after, limit + 1))
        page: Json = {"snapshots": [self.describe(key, summary) for key, summary in found[:limit]]}
        if len(found) > limit:
            page["cursor"] = references.cursor_after(self._name, path, found[limit - 1][0])
        return page

    def _find(self, path: str | None, after: str | None, count: int) -> list[tuple[str, Json]]:
        listed = ((key, self._listed(key)) for key in self.shelf.newest_first() if after is None or key < after)
        return list(islice(((key, each) for key, each in listed if each and path in (None, each["path"])), count))

    def _listed(self, key: str) -> Json | None:
        """A damaged one is listed too, so that it can be deleted."""
        try:
            return self.shelf.summary(key)
        except HerdpyError as error:
            return None if error.code == "not_found" else {"name": "(unreadable)", "path": None, "error": error.message}
