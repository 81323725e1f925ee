"""Each pane's history: a file for each sealed chunk, written once, and a small tail that is replaced.

Every file is `MAGIC`, a CRC-32 of the rest, a line of JSON, and the chunk's compressed bytes. The
tail's line lists the chunks before it. A chunk's file name says as much, should the tail be lost.
"""

import errno
import json
import re
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from herdpy.errors import HerdpyError
from herdpy.persist import files
from herdpy.protocol.command import Json
from herdpy.vt.chunk import MAX_CHUNK_BYTES, Chunk
from herdpy.vt.history import lines_block
from herdpy.vt.terminal import Terminal

MAGIC = b"herdpy history 1\n"
TAIL = "tail"
#: These say nothing about the file.
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM)

_parse_name = re.compile(r"([0-9]{1,18})-([0-9]{1,6})-([0-9]{1,8})-([0-9a-f]{16})\.chunk").fullmatch


class SavedHistory(NamedTuple):
    """A pane's text at one moment. The last chunk is the tail: the unsealed lines and the primary screen."""

    chunks: list[Chunk]
    saved_at: float

    @classmethod
    def of_terminal(cls, terminal: Terminal, now: float) -> "SavedHistory":
        unsealed, screen = terminal.history.unsealed(), terminal.screen.primary_lines()
        data = unsealed.raw() + lines_block(screen)
        tail = Chunk(unsealed.first, unsealed.count + len(screen), len(data), ("raw", data))
        return cls([*terminal.history.chunks, tail], now)

    @property
    def line_count(self) -> int:
        return sum(chunk.count for chunk in self.chunks)


def _file_name(chunk: Chunk) -> str:
    return f"{chunk.first:012}-{chunk.count}-{chunk.size}-{chunk.name}.chunk"


def _framed(header: Json, chunk: Chunk) -> bytes:
    body = json.dumps(header).encode() + b"\n" + chunk.packed()
    return MAGIC + zlib.crc32(body).to_bytes(4) + body


def _read(file: Path) -> tuple[Json, bytes]:
    data = files.read_file(file, MAX_CHUNK_BYTES)
    body = data[len(MAGIC) + 4 :]
    if not body or data[: len(MAGIC) + 4] != MAGIC + zlib.crc32(body).to_bytes(4):
        raise HerdpyError("invalid_file", "its checksum is wrong")
    header, _, packed = body.partition(b"\n")
    return files.parse_json(header), packed


class HistoryFiles:
    def __init__(self, state: Path, on_damage: Callable[[str], None] | None = None) -> None:
        """With no `on_damage` to tell, damaged files are left where they are."""
        self._state = state
        self._root = state / "history"
        self._on_damage = on_damage

    def pane_ids(self) -> set[str]:
        return {folder.name for folder in self._root.glob("*/")}

    def save(self, pane_id: str, history: SavedHistory) -> None:
        folder = self._root / pane_id
        files.make_folder(folder)
        present = {file.name for file in folder.iterdir()}
        *sealed, tail = history.chunks
        names = [_file_name(chunk) for chunk in sealed]
        new = [(name, chunk) for name, chunk in zip(names, sealed, strict=True) if name not in present]
        for name, chunk in new:
            files.write_file(folder / name, _framed({}, chunk))
        if new:
            files.sync_folder(folder)
        header = {"saved_at": history.saved_at, "chunks": names, "tail": _file_name(tail)}
        files.write_durably(folder / TAIL, _framed(header, tail))
        for name in present - {TAIL, *names}:
            (folder / name).unlink(missing_ok=True)

    def load(self, pane_id: str) -> SavedHistory | None:
        """Only the tail is read now; a chunk is read when somebody looks at it."""
        folder = self._root / pane_id
        try:
            header, packed = _read(folder / TAIL)
            sealed = [self._chunk(folder, name) for name in header["chunks"]]
            tail = self._chunk(folder, header["tail"])
            tail.content = ("packed", packed)
            return SavedHistory([*sealed, tail], float(header["saved_at"]))
        except FileNotFoundError:
            pass
        except (OSError, HerdpyError) as error:
            self._damaged(folder / TAIL, error)
        except (KeyError, TypeError, ValueError):
            self._damaged(folder / TAIL, HerdpyError("invalid_file", "its header is not one of ours"))
        return self._without_tail(folder)

    def _without_tail(self, folder: Path) -> SavedHistory | None:
        chunks: list[Chunk] = []
        for file in sorted(folder.glob("*.chunk")):
            if _parse_name(file.name):
                chunk = self._chunk(folder, file.name)
                if not chunks or chunks[-1].end <= chunk.first:
                    chunks.append(chunk)
        return SavedHistory(chunks, folder.stat().st_mtime) if chunks else None

    def _chunk(self, folder: Path, file_name: str) -> Chunk:
        parts = _parse_name(file_name)
        if parts is None:
            raise ValueError(file_name)
        return Chunk(int(parts[1]), int(parts[2]), int(parts[3]), partial(self._fetch, folder / file_name), parts[4])

    def _fetch(self, file: Path) -> bytes:
        try:
            return _read(file)[1]
        except FileNotFoundError:
            return b""
        except (OSError, HerdpyError) as error:
            self._damaged(file, error)
            return b""

    def _damaged(self, file: Path, error: OSError | HerdpyError) -> None:
        if not self._on_damage:
            return
        if isinstance(error, OSError) and error.errno in _SHORTAGES:
            self._on_damage(f"part of a pane's history cannot be read now: {files.cause(error)}")
            return
        with suppress(OSError):  # On a full or read-only disk it stays where it is.
            file = files.set_aside(file, self._state, f"{file.parent.name}-{file.stem}.history")
        self._on_damage(f"part of a pane's history is damaged: {files.cause(error)}; it is kept as {file}")

    def delete(self, pane_id: str) -> None:
        shutil.rmtree(self._root / pane_id, ignore_errors=True)
        for file in (self._state / files.DAMAGED).glob(f"*-{pane_id}-*.history"):
            file.unlink()
