"""History that may not or cannot go to the disk is left with the keeper, so that it outlives the server."""

import asyncio
import json

from herdpy.persist.history_files import SavedHistory
from herdpy.server import trail
from herdpy.server.keeper_link import KeeperLink
from herdpy.vt.chunk import Chunk

#: The names of a pane's parts, besides those of its chunks and its trail.
STATE, INDEX = "state", "index"


class KeptHistory:
    def __init__(self, keeper: KeeperLink) -> None:
        self._keeper = keeper

    async def keep(self, pane_id: str, history: SavedHistory) -> None:
        if pane_id not in self._keeper.held:
            return
        for chunk in history.chunks:
            if chunk.name not in self._keeper.parts(pane_id):
                self._keeper.put_part(pane_id, chunk.name, chunk.packed())
                await asyncio.sleep(0)
        index = [(chunk.first, chunk.count, chunk.size, chunk.name) for chunk in history.chunks]
        self._keeper.put_part(pane_id, INDEX, json.dumps(index).encode())
        self._drop_all_but(pane_id, {INDEX, *(chunk.name for chunk in history.chunks)})

    def drop(self, pane_id: str) -> None:
        self._drop_all_but(pane_id, set())

    def _drop_all_but(self, pane_id: str, names: set[str]) -> None:
        for name in self._keeper.parts(pane_id).keys() - names - {STATE}:
            if not name.startswith(trail.PREFIX):
                self._keeper.put_part(pane_id, name, b"")

    def load(self, pane_id: str) -> list[Chunk] | None:
        parts = self._keeper.parts(pane_id)
        if INDEX not in parts:
            return None
        index = json.loads(parts[INDEX])
        return [Chunk(first, count, size, ("packed", parts.get(name, b"")), name) for first, count, size, name in index]
