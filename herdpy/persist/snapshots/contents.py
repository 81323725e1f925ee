"""Reading files, except those whose status shows that they are as they were when last read."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.persist import files
from herdpy.persist.snapshots.packs import PIECE_BYTES, Packs, digest_of
from herdpy.persist.snapshots.shelf import Shelf, read_record, write_record

SECOND_NS = 10**9
#: A file may be written twice in one tick of its file system's clock, so a status that young proves nothing.
FINE_TICK_NS, COARSE_TICK_NS = SECOND_NS // 10, 3 * SECOND_NS


def changed_meanwhile(path: str) -> HerdpyError:
    return HerdpyError("backend_error", f"{path} changed meanwhile; stop what writes to it, and try again")


def _read(path: str, descriptor: int, size: int, offset: int) -> bytes:
    try:
        return os.pread(descriptor, size, offset)
    except OSError as error:
        error.filename = path
        raise


def _pieces(path: str, descriptor: int) -> Iterator[bytes]:
    offset = 0
    while piece := _read(path, descriptor, PIECE_BYTES, offset):
        offset += len(piece)
        yield piece


def read_content(path: str, store: Packs | None = None, folder: int | None = None) -> tuple[int, str]:
    """A file's size and digest. Whatever has taken its place is neither followed nor waited for."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY, dir_fd=folder)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise changed_meanwhile(path)
        size = status.st_size
        if size < PIECE_BYTES and len(whole := _read(path, descriptor, size + 1, 0)) == size:
            return store.add(lambda: (whole,)) if store else digest_of((whole,))
        return store.add(partial(_pieces, path, descriptor)) if store else digest_of(_pieces(path, descriptor))
    finally:
        os.close(descriptor)


def cache_file(shelf: Shelf, root: str) -> Path:
    return shelf.root / "statuses" / sha256(os.fsencode(root)).hexdigest()[:32]


class Contents:
    def __init__(self, shelf: Shelf, root: str, store: Packs | None) -> None:
        """With no `store`, files are only hashed."""
        self._file = cache_file(shelf, root)
        self._store = store
        self._began = time.time_ns()
        self._before: dict[str, list[Any]] = {}
        self._now: dict[str, list[Any]] = {}
        with suppress(HerdpyError):
            self._before = read_record(self._file)

    def of(self, path: str, status: os.stat_result) -> tuple[int, str]:
        signature = f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        known, size, digest = self._before.get(path) or ("", 0, "")
        if known != signature or (self._store and digest not in self._store.known):
            size, digest = read_content(path, self._store)
        tick = FINE_TICK_NS if status.st_mtime_ns % SECOND_NS else COARSE_TICK_NS
        if max(status.st_mtime_ns, status.st_ctime_ns) + tick < self._began:
            self._now[path] = [signature, size, digest]
        return size, digest

    def remember(self) -> None:
        if self._now != self._before:
            files.make_folder(self._file.parent)
            write_record(self._file, self._now)
