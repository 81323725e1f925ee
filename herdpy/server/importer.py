"""Landing an import: all of it, saved, or none.

Its scrollback is on the disk before any save names its panes, and one save names them all. So a
kill at any moment leaves either the whole import, or history that nothing names, which is removed.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.records import Pane, Workspace
from herdpy.model.session import Session
from herdpy.persist import files
from herdpy.persist.bundles.bundle import panes_of
from herdpy.persist.bundles.planning import Directories, Plan, plan_import
from herdpy.persist.bundles.staging import Stage
from herdpy.persist.history_files import SavedHistory
from herdpy.server.autosave import Autosave
from herdpy.server.builder import discard
from herdpy.server.panes import Panes
from herdpy.server.restorer import Restorer
from herdpy.server.signals import Signals
from herdpy.system.paths import SessionPaths


class Importer:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        signals: Signals,
        config: Config,
        paths: SessionPaths,
        autosave: Autosave,
        restorer: Restorer,
    ) -> None:
        self._session = session
        self._panes = panes
        self._signals = signals
        self._config = config
        self._state = Path(paths.state)
        self._autosave = autosave
        self._restorer = restorer
        self._has_imported = False

    async def land(
        self, bundled: list[Workspace], directories: Directories, stage_name: str, staged: set[int], new_session: bool
    ) -> Plan:
        """`staged` are the positions of the panes that have scrollback. A `new_session` was started for this."""
        stage, history = Stage(self._state, stage_name), self._autosave.store.history
        saves_history = self._config.settings.session.save_history
        private = {at for at, pane in enumerate(panes_of(bundled)) if pane.private or not saves_history}
        await self._autosave.save()
        in_memory = await asyncio.to_thread(lambda: {at: stage.read(at) for at in staged & private})
        # Nothing else runs from here until the panes have landed, so no id or name is taken meanwhile.
        spare = self._unused_first_pane() if new_session else None
        self._has_imported = True
        staying = replace(self._session, workspaces=[]) if spare else self._session
        plan = plan_import(bundled, staying, history.pane_ids(), directories)
        unsaved = {plan.pane_ids[at]: text for at, text in in_memory.items()}
        try:
            for at in staged - private:
                stage.move_in(at, plan.pane_ids[at])
            self._add(plan, lambda pane_id: unsaved.get(pane_id) or history.load(pane_id))
            await asyncio.to_thread(stage.make_durable)
            await self._autosave.save()
        except (OSError, HerdpyError) as error:
            await self._take_back(plan)
            raise HerdpyError("save_failed", f"nothing was imported: {files.cause(error)}") from None
        if spare and not self._has_had_input(spare):
            discard(self._session, self._panes, {spare.id})
            self._signals.changed.emit()
            with suppress(HerdpyError):  # The import itself is saved.
                await self._autosave.save()
        return plan

    def _unused_first_pane(self) -> Pane | None:
        """The shell that a session with nothing to restore starts with, while that is all it has."""
        panes = panes_of(self._session.workspaces)
        is_as_started = len(panes) == 1 and not (self._restorer.report or self._has_imported)
        return panes[0] if is_as_started and not self._has_had_input(panes[0]) else None

    def _has_had_input(self, record: Pane) -> bool:
        pane = self._panes.get(record.id)
        return pane is None or pane.last_key_at > 0

    def _add(self, plan: Plan, histories: Callable[[str], SavedHistory | None]) -> None:
        self._restorer.land(plan.workspaces, histories)
        for pane in panes_of(plan.workspaces):
            # The next save takes charge of its history, even if it has printed nothing by then.
            self._panes[pane.id].touch()

    async def _take_back(self, plan: Plan) -> None:
        pane_ids = {pane.id for pane in panes_of(plan.workspaces)}
        discard(self._session, self._panes, pane_ids)
        self._signals.changed.emit()
        for pane_id in pane_ids:
            await asyncio.to_thread(self._autosave.store.history.delete, pane_id)
