"""A session's state folder: what is written in which order, and when history may be removed."""

from collections.abc import Callable, Mapping
from pathlib import Path

from herdpy.persist import schema
from herdpy.persist.history_files import HistoryFiles, SavedHistory
from herdpy.persist.session_file import Loaded, SessionFile
from herdpy.protocol.command import Json


class Store:
    """Use it from one thread at a time."""

    def __init__(self, state: Path, on_damage: Callable[[str], None]) -> None:
        self.session_file = SessionFile(state)
        self.history = HistoryFiles(state, on_damage)
        #: The layout that is on the disk.
        self.document: Json | None = None
        self._has_saved = False
        self._private: set[str] = set()
        self._on_disk = self.history.pane_ids()
        #: History that the loaded session does not name, but an older or a damaged save may.
        self._spared: set[str] = set()

    def load(self) -> Loaded:
        loaded = self.session_file.load()
        self.document = loaded.saved.model_dump() if loaded.saved else None
        return loaded

    def spare_unnamed(self, named: set[str]) -> None:
        """Call once, with the ids of the panes that were loaded."""
        unnamed = self._on_disk - named
        if unnamed and not self.session_file.was_ever_damaged():
            older = b"".join(file.read_bytes() for file in self.session_file.generations())
            unnamed = {pane_id for pane_id in unnamed if pane_id.encode() in older}
        self._spared = unnamed

    def save(self, document: Json, histories: Mapping[str, SavedHistory], all_private: bool) -> None:
        """The layout goes first: it is small, and no history is of use without it."""
        records = list(schema.pane_records(document))
        named = {pane["id"] for pane in records}
        private = {pane["id"] for pane in records if all_private or pane["private"]}
        for pane_id in self._on_disk if all_private else self._on_disk & private:
            self._delete(pane_id)
        if document != self.document or not self._has_saved:
            self.session_file.save(document)
            self.document, self._has_saved = document, True
        unnamed = self._on_disk - named - self._spared
        if unnamed or private - self._private:
            self.session_file.forget_older()
        self._private = private
        for pane_id in unnamed:
            self._delete(pane_id)
        for pane_id, history in histories.items():
            if pane_id in named and pane_id not in private:
                self._on_disk = self._on_disk | {pane_id}
                self.history.save(pane_id, history)

    def _delete(self, pane_id: str) -> None:
        self.history.delete(pane_id)
        self._on_disk = self._on_disk - {pane_id}
