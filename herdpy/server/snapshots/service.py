"""Create, diff, restore and delete. Whatever changes something waits its turn, and then runs to its end."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.records import Workspace
from herdpy.model.session import Session
from herdpy.persist.history_files import SavedHistory
from herdpy.persist.snapshots import rewind, workspaces
from herdpy.persist.snapshots.joining import joined
from herdpy.persist.snapshots.tree import is_within
from herdpy.protocol.command import Json
from herdpy.server.autosave import Autosave
from herdpy.server.panes import Panes
from herdpy.server.restorer import Restorer
from herdpy.server.signals import Signals
from herdpy.server.snapshots.library import Library, on_disk
from herdpy.server.snapshots.worker import Worker
from herdpy.server.tasks import to_the_end
from herdpy.server.undo import Undo
from herdpy.server.watcher import Watcher

MAX_DIFFS_AT_ONCE = 2
NO_PANES = {"restored_panes": 0, "kept_panes": 0, "newer_panes": 0, "layout_changed": False}

log = logging.getLogger(__name__)


class Snapshots:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        signals: Signals,
        config: Config,
        autosave: Autosave,
        watcher: Watcher,
        restorer: Restorer,
        undo: Undo,
        library: Library,
        worker: Worker,
    ) -> None:
        self._session = session
        self._panes = panes
        self._signals = signals
        self._config = config
        self._autosave = autosave
        self._watcher = watcher
        self._restorer = restorer
        self._undo = undo
        self._library = library
        self._shelf = library.shelf
        self._worker = worker
        self._turn = asyncio.Lock()
        self._diffs = asyncio.Semaphore(MAX_DIFFS_AT_ONCE)

    @property
    def progress(self) -> Json | None:
        """None only while nothing is running."""
        return self._worker.progress or ({"phase": "Working", "done": 0, "total": 0} if self._turn.locked() else None)

    async def _queued(self, turn: asyncio.Lock | asyncio.Semaphore, work: Callable[[], Awaitable[Json]]) -> Json:
        """A caller that goes away gives up its place in the queue, but does not stop work that has begun."""

        async def in_turn() -> Json:
            try:
                return await work()
            finally:
                turn.release()

        await turn.acquire()
        return await to_the_end(in_turn())

    async def create(self, workspace_id: str, path: str | None, name: str | None) -> Json:
        """Of the workspace with that stable id."""

        async def work() -> Json:
            key, summary = await self._draft(self._session.find_workspace(workspace_id).workspace)
            summary |= {"stable_workspace_id": workspace_id, "name": name or None, "path": path}
            await self._finish_draft("create", key=key, summary=summary)
            made = self._library.describe(key, await self._library.summary(key))
            log.info("snapshot %s is taken: panes %d, files %d", made["id"], made["pane_count"], made["file_count"])
            return made

        return await self._queued(self._turn, work)

    async def _draft(self, workspace: Workspace | None) -> tuple[str, Json]:
        """Write the workspace as it is now. Returns the draft's key, and the start of its summary."""
        now, histories = time.time(), {}
        for record in workspace.panes if workspace else ():
            if pane := self._panes.get(record.id):
                self._watcher.look(pane)
                if not self._autosave.is_private(pane):
                    histories[pane.id] = SavedHistory.of_terminal(pane.terminal, now)
                await asyncio.sleep(0)
        # It may have changed between those turns.
        workspace = workspace and self._library.live_workspace(workspace.id)
        records = workspace.panes if workspace else []
        histories = {pane.id: histories[pane.id] for pane in records if pane.id in histories and not pane.private}
        document = workspaces.to_document(workspace, not self._config.settings.session.save_history)
        summary = {"workspace": workspace.name} if workspace else {}
        key = await on_disk(self._shelf.begin)
        await on_disk(lambda: workspaces.save(self._shelf, key, document, histories))
        return key, summary | {"created_at": now, "pane_count": len(records)}

    async def _finish_draft(self, job: str, **arguments: object) -> Json:
        try:
            return await self._worker.run(job, **arguments)
        except HerdpyError as error:
            log.warning("a snapshot's %s failed with %s", job, error.code)
            if error.code not in ("not_found", "corrupt_snapshot"):  # Those come before anything is stored.
                await self._worker.tidy("collect")  # This also rolls back what a killed worker left half done.
            await on_disk(self._shelf.sweep)
            raise

    async def diff(self, key: str) -> Json:
        async def work() -> Json:
            summary, saved = await self._library.summary(key), await self._library.workspace(key)
            files = await self._worker.run("diff", key=key)
            panes = rewind.preview(self._session, saved) if saved else NO_PANES
            held = {pane.id for pane in saved.panes} if saved else ()
            working = self.working_agents(summary["stable_workspace_id"], summary["path"], held)
            return files | panes | {"working_agents": working}

        return await self._queued(self._diffs, work)

    def working_agents(self, workspace_id: str, path: str | None, held: Collection[str] = ()) -> list[str]:
        """Those in the workspace or in the `held` panes, and those anywhere whose folder overlaps the path."""
        found = []
        for workspace, _, record in self._session.locations():
            pane = self._panes[record.id]
            near = path and (is_within(pane.cwd, path) or is_within(path, pane.cwd))
            there = near or record.id in held or workspace.id == workspace_id
            if there and pane.agent and pane.agent.status == "working":
                found.append(f"{pane.agent.kind} in {record.runtime_id}")
        return found

    async def restore(self, key: str) -> Json:
        return await self._queued(self._turn, lambda: self._restore(key))

    async def _restore(self, key: str) -> Json:
        summary, saved = await self._library.summary(key), await self._library.workspace(key)
        histories = await on_disk(lambda: workspaces.load_histories(self._shelf.folder(key)))
        undo, present = await self._draft(self._library.live_workspace(summary["stable_workspace_id"]))
        restored_id, undo_id = self._library.id_of(key), self._library.id_of(undo)
        present = summary | present | {"name": f"before restoring {restored_id}", "undoes": restored_id}
        # Files go first, so that returning panes find their folders.
        counts = await self._finish_draft("restore", key=key, undo=undo, summary=present)
        counts |= self._rewind(saved, histories) if saved and self._session.workspaces else NO_PANES
        log.info("snapshot %s is restored: %s", restored_id, counts)
        return counts | {"snapshot_id": restored_id, "undo_snapshot_id": undo_id}

    def _rewind(self, saved: Workspace, histories: workspaces.Histories) -> Json:
        def history_of(pane_id: str) -> SavedHistory | None:
            return joined(histories.get(pane_id), self._autosave.history_of(pane_id))

        counts = rewind.preview(self._session, saved)
        with self._undo.one_step():
            rewind.rewind(self._session, saved, lambda missing: self._restorer.land(missing, history_of))
            self._signals.changed.emit()
        return counts

    async def delete(self, key: str) -> Json:
        done = await self._queued(self._turn, lambda: self._worker.run("delete", key=key))
        return {"snapshot_id": self._library.id_of(key)} | done
