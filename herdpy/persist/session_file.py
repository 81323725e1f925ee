"""session.json, and the generations that stand in for it when it is damaged."""

import json
import os
import time
from pathlib import Path
from typing import NamedTuple

from herdpy.errors import HerdpyError
from herdpy.persist import files, schema
from herdpy.persist.schema import SavedSession
from herdpy.protocol.command import Json

MAX_BYTES = 64 << 20
GENERATIONS = 10


class Loaded(NamedTuple):
    saved: SavedSession | None
    problems: list[str]


class SessionFile:
    def __init__(self, state: Path) -> None:
        self._state = state
        self._file = state / "session.json"
        self._folder = state / "generations"

    def generations(self) -> list[Path]:
        """Newest first."""
        return sorted(self._folder.glob("[0-9]" * 10 + ".json"), reverse=True)

    def load(self, set_aside: bool = True) -> Loaded:
        """The newest good save. One from a newer herdpy is refused, and left alone."""
        problems = []
        for file in [self._file] * os.path.lexists(self._file) + self.generations():
            try:
                saved = schema.parse(files.parse_json(files.read_file(file, MAX_BYTES)))
            except (OSError, HerdpyError) as error:
                if isinstance(error, HerdpyError) and error.code == "newer_format":
                    raise HerdpyError(error.code, f"{file} was left untouched: {error.message}") from None
                kept = f"; it is kept as {files.set_aside(file, self._state, file.name)}" if set_aside else ""
                problems.append(f"{file.name} is damaged: {files.cause(error)}{kept}")
                continue
            if file != self._file:
                problems.append(f"the newest good save, {self._folder.name}/{file.name}, stood in for session.json")
            return Loaded(saved, problems)
        return Loaded(None, problems)

    def was_ever_damaged(self) -> bool:
        return any((self._state / files.DAMAGED).glob("*.json"))

    def save(self, document: Json) -> None:
        data = json.dumps(document | {"saved_at": time.time()}).encode()
        older = self.generations()
        files.make_folder(self._folder)
        files.write_durably(self._folder / f"{int(older[0].stem) + 1 if older else 1:010}.json", data)
        for file in older[GENERATIONS - 1 :]:
            file.unlink()
        files.write_durably(self._file, data)

    def forget_older(self) -> None:
        for file in self.generations()[1:]:
            file.unlink()
