"""Saving soon after every change: gathered on the event loop in short turns, and written in a thread."""

import asyncio
import logging
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.session import Session
from herdpy.persist import files, schema
from herdpy.persist.history_files import SavedHistory
from herdpy.persist.store import Store
from herdpy.protocol.command import Json
from herdpy.server.kept_history import KeptHistory
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.problems import Problems
from herdpy.server.signals import Signals
from herdpy.server.takeover import Takeover
from herdpy.server.tasks import in_background
from herdpy.server.temporary import lasting
from herdpy.system.paths import SessionPaths

AFTER_OUTPUT_S = 0.35
AFTER_CHANGE_S = 0.05
RETRY_S = 2.0

log = logging.getLogger(__name__)


class Autosave:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        signals: Signals,
        config: Config,
        paths: SessionPaths,
        problems: Problems,
        takeover: Takeover,
        kept: KeptHistory,
    ) -> None:
        self.store = Store(Path(paths.state), problems.report)
        self.saved_at: float | None = None
        self.error: str | None = None
        self._session = session
        self._panes = panes
        self._signals = signals
        self._config = config
        self._takeover = takeover
        self._kept = kept
        self._ended = False
        self._dirty: set[str] = set()
        #: What is known to be on the disk: each pane's fingerprint, and the layout.
        self._fingerprints: dict[str, object] = {}
        self._document: Json | None = None
        self._layout_changed = True
        #: The last text of closed panes, which may not be on the disk yet, or ever.
        self._closed: dict[str, SavedHistory] = {}
        self._wanted, self._wanted_soon = asyncio.Event(), asyncio.Event()
        self._saving = asyncio.Lock()
        #: Its own, so that no search or closing pane keeps a save waiting.
        self._writer = ThreadPoolExecutor(1)
        signals.output.connect(self._output)
        signals.changed.connect(self._changed)
        signals.settings_changed.connect(self.privacy_changed)

    def start(self) -> None:
        self._task = in_background(self._run())

    def stop(self) -> None:
        self._task.cancel()

    def _output(self, pane: LivePane) -> None:
        self._dirty.add(pane.id)
        self._wanted.set()

    def _changed(self) -> None:
        self._layout_changed = True
        self._wanted.set()
        self._wanted_soon.set()

    def mark_ended(self) -> None:
        self._ended = True
        self._changed()

    def privacy_changed(self) -> None:
        self._dirty |= {pane.id for pane in self._panes} | self._closed.keys()
        self._changed()

    def is_private(self, pane: LivePane) -> bool:
        return pane.record.private or not self._config.settings.session.save_history

    def keep_closed(self, pane: LivePane) -> None:
        self._closed[pane.id] = SavedHistory.of_terminal(pane.terminal, time.time())
        self._dirty.add(pane.id)

    def history_of(self, pane_id: str) -> SavedHistory | None:
        """For a pane that is coming back."""
        return self._closed.pop(pane_id, None) or self.store.history.load(pane_id)

    async def _run(self) -> None:
        while True:
            await self._wanted.wait()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted_soon.wait(), AFTER_OUTPUT_S)
                await asyncio.sleep(AFTER_CHANGE_S)
            try:
                await self.save()
            except HerdpyError:
                await asyncio.sleep(RETRY_S)

    async def save(self) -> None:
        """Write what has changed. Nothing is forgotten if that fails."""
        async with self._saving:
            self._wanted.clear()
            self._wanted_soon.clear()
            dirty, self._dirty = self._dirty, set()
            try:
                with ExitStack() as afterwards:
                    await self._write(await self._gather(dirty, afterwards))
            except Exception as error:  # noqa: BLE001 - logged by _failed
                self._dirty |= dirty
                self._changed()
                raise self._failed(error) from None
            if self.error:
                self._signals.tell("Saving works again")
            self.saved_at, self.error = time.time(), None

    def _failed(self, error: Exception) -> HerdpyError:
        message = f"cannot save: {files.cause(error) if isinstance(error, OSError) else repr(error)}"
        if message != self.error:
            log.error("%s", message, exc_info=error)
            self._signals.tell(message, "error")
        self.error = message
        return HerdpyError("save_failed", message)

    async def _gather(self, dirty: set[str], afterwards: ExitStack) -> dict[str, SavedHistory]:
        """The histories that the disk lacks."""
        histories = {}
        for pane_id in dirty:
            pane = self._panes.get(pane_id)
            history = SavedHistory.of_terminal(pane.terminal, time.time()) if pane else self._closed.get(pane_id)
            if pane:
                afterwards.callback(self._takeover.prepare(pane))
                await asyncio.sleep(0)
            if history and (self.is_private(pane) if pane else not self._config.settings.session.save_history):
                self._fingerprints.pop(pane_id, None)
                await self._kept.keep(pane_id, history)
                for chunk in history.chunks:
                    chunk.keep_in_memory()
            elif history and _fingerprint(history) != self._fingerprints.get(pane_id):
                histories[pane_id] = history
        return histories

    async def _write(self, histories: dict[str, SavedHistory]) -> None:
        fingerprints = {pane_id: _fingerprint(history) for pane_id, history in histories.items()}
        # A mistake in the settings may stop the saving of history, but deletes none.
        all_private = not self._config.settings.session.save_history
        erasing = all_private and not self._config.problems
        if self._layout_changed or self._document is None:
            self._layout_changed = False
            document = schema.to_document(lasting(self._session, self._panes))
            schema.without_secrets(document, all_private, spared=None if erasing else self.store.document)
            self._document = self._with_revisions(document | {"ended": self._ended})
            self._forget_unnamed(self._document)
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._writer, self.store.save, self._document, histories, erasing
            )
        except OSError:
            for pane_id, history in histories.items():
                await self._kept.keep(pane_id, history)
            raise
        for pane_id in histories:
            self._kept.drop(pane_id)
        self._fingerprints |= fingerprints

    def _with_revisions(self, document: Json) -> Json:
        before = {saved["id"]: saved for saved in self._document["workspaces"]} if self._document else {}
        for workspace, saved in zip(self._session.workspaces, document["workspaces"], strict=True):
            if before.get(workspace.id, saved) != saved:
                saved["revision"] = workspace.revision = workspace.revision + 1
        return document

    def _forget_unnamed(self, document: Json) -> None:
        named = {pane["id"] for pane in schema.pane_records(document)}
        self._closed = {pane_id: history for pane_id, history in self._closed.items() if pane_id in named}
        self._fingerprints = {pane_id: value for pane_id, value in self._fingerprints.items() if pane_id in named}


def _fingerprint(history: SavedHistory) -> object:
    """Output that leaves the text as it was, like all on the alternate screen, is not written again."""
    *sealed, tail = history.chunks
    return sealed and (sealed[0].name, sealed[-1].name), tail.first, tail.size, zlib.crc32(tail.raw())
