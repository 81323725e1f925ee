"""How scrollback reaches the server: the CLI writes it in the state folder, and the server moves it into place.

A stage is laid out as a state folder is. A pane's history there is named for the pane's position in the bundle.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from herdpy.errors import HerdpyError
from herdpy.model.ids import new_id
from herdpy.persist import files
from herdpy.persist.history_files import HistoryFiles, SavedHistory
from herdpy.system import lock

STAGES = "importing"


def sweep(state: Path) -> None:
    """Remove what killed imports have left."""
    for file in (state / STAGES).glob("*.lock"):
        with suppress(OSError):
            if not lock.is_held(str(file)):
                _remove(file)


def _remove(lock_file: Path) -> None:
    doomed = lock_file.with_suffix(".doomed")
    with suppress(OSError):  # At one stroke, so that a server which is still at work never finds half a history.
        lock_file.with_suffix("").rename(doomed)
    shutil.rmtree(doomed, ignore_errors=True)
    lock_file.unlink(missing_ok=True)


class Stage:
    def __init__(self, state: Path, name: str) -> None:
        self.name = name
        self._state = state
        self._folder = state / STAGES / name
        self._files = HistoryFiles(self._folder)

    @classmethod
    @contextmanager
    def temporary(cls, state: Path) -> Iterator[Self]:
        sweep(state)
        stage = cls(state, new_id())
        files.make_folder(stage._folder.parent)
        lock_file = stage._folder.with_suffix(".lock")
        held = lock.acquire(str(lock_file))
        try:
            yield stage
        finally:
            _remove(lock_file)
            if held is not None:
                os.close(held)

    def put(self, position: int, history: SavedHistory) -> None:
        self._files.save(str(position), history)

    def read(self, position: int) -> SavedHistory:
        """The whole of it, for a pane that keeps no history on the disk."""
        history = self._files.load(str(position))
        for chunk in history.chunks if history else ():
            chunk.keep_in_memory()
        if history is None or not self._folder.exists():
            raise HerdpyError("import_abandoned", "nothing was imported: its scrollback has been removed")
        return history

    def move_in(self, position: int, pane_id: str) -> None:
        files.make_folder(self._state / "history")
        (self._folder / "history" / str(position)).rename(self._state / "history" / pane_id)

    def make_durable(self) -> None:
        """The moves, that is."""
        with suppress(FileNotFoundError):
            files.sync_folder(self._state / "history")
