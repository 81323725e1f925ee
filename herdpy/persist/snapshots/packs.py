"""Contents by their SHA-256, each stored once. Thousands share one file, and so one fsync.

A pack is zlib streams, then an index of them, then the index's length and CRC-32. It never changes.
Its name starts with its modification time: a pack whose time differs has been written to or found
damaged, so it is still read, but no new snapshot relies on it.
"""

import os
import struct
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from isal import isal_zlib

from herdpy.persist import files
from herdpy.persist.snapshots.shelf import corrupt

PIECE_BYTES = 1 << 20
#: Bounds what a deletion has to copy.
FULL_PACK_BYTES = 64 << 20
UNSOUND = "the stored copy of a file is missing or has a wrong checksum"

_ROW = struct.Struct(">32sQQ")
_FOOT = struct.Struct(">QI")


class Place(NamedTuple):
    pack: Path
    offset: int
    length: int


def _index(pack: Path) -> dict[str, Place]:
    """Empty if it is damaged."""
    with pack.open("rb") as stream:
        end = stream.seek(0, os.SEEK_END) - _FOOT.size
        length, checksum = _FOOT.unpack(os.pread(stream.fileno(), _FOOT.size, end)) if end > 0 else (0, 0)
        rows = os.pread(stream.fileno(), length, end - length) if 0 < length <= end else b""
    if zlib.crc32(rows) != checksum:
        return {}
    return {digest.hex(): Place(pack, offset, size) for digest, offset, size in _ROW.iter_unpack(rows)}


def _is_trusted(pack: Path) -> bool:
    return pack.name.startswith(f"{int(pack.stat().st_mtime)}-")


def _stored(place: Place) -> Iterator[bytes]:
    with place.pack.open("rb", buffering=0) as stream:
        end = place.offset + place.length
        for offset in range(place.offset, end, PIECE_BYTES):
            yield os.pread(stream.fileno(), min(PIECE_BYTES, end - offset), offset)


def _unpacked(place: Place) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    for data in _stored(place):
        while piece := stream.decompress(data, PIECE_BYTES):
            yield piece
            data = stream.unconsumed_tail


def digest_of(pieces: Iterable[bytes]) -> tuple[int, str]:
    """With their size."""
    size, digest = 0, sha256()
    for piece in pieces:
        size += len(piece)
        digest.update(piece)
    return size, digest.hexdigest()


class _Draft:
    def __init__(self, folder: Path) -> None:
        files.make_folder(folder)
        # In the past, so that any later write shows.
        self._time = int(time.time()) // 2 * 2 - 2
        self._file = folder / f"{self._time}-{os.urandom(8).hex()}.draft"
        self.stream = open(os.open(self._file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb", PIECE_BYTES)  # noqa: SIM115
        self.size = 0
        self._rows: list[bytes] = []

    def note(self, digest: str) -> None:
        """Name what has been written since the last."""
        start, self.size = self.size, self.stream.tell()
        self._rows.append(_ROW.pack(bytes.fromhex(digest), start, self.size - start))

    def seal(self) -> Path:
        rows = b"".join(self._rows)
        with self.stream:
            self.stream.write(rows + _FOOT.pack(len(rows), zlib.crc32(rows)))
            self.stream.flush()
            os.utime(self._file, (self._time, self._time))
            os.fsync(self.stream.fileno())
        pack = self._file.rename(self._file.with_suffix(".pack"))
        files.sync_folder(pack.parent)
        return pack


class Packs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._indexes = {pack: _index(pack) for pack in folder.glob("*.pack")}
        self._draft: _Draft | None = None
        self._survey()

    def _survey(self) -> None:
        self._trusted = {pack for pack in self._indexes if _is_trusted(pack)}
        #: What need not be stored again.
        self.known: set[str] = set().union(*(self._indexes[pack] for pack in self._trusted))

    def add(self, read: Callable[[], Iterable[bytes]]) -> tuple[int, str]:
        """Returns the size and digest of what was stored. It is durable after `seal`."""
        size, digest = digest_of(read())
        if digest not in self.known:
            # The source may have changed since, so the name comes from what is written.
            size, digest = digest_of(self._written(read()))
            self._finish(digest)
        return size, digest

    def _open_draft(self) -> _Draft:
        self._draft = self._draft or _Draft(self._folder)
        return self._draft

    def _written(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        write, stream = self._open_draft().stream.write, isal_zlib.compressobj()
        for piece in pieces:
            write(stream.compress(piece))
            yield piece
        write(stream.flush())

    def _finish(self, digest: str) -> None:
        draft = self._open_draft()
        draft.note(digest)
        self.known.add(digest)
        if draft.size >= FULL_PACK_BYTES:
            self.seal()

    def seal(self) -> None:
        if self._draft:
            pack, self._draft = self._draft.seal(), None
            self._indexes[pack] = _index(pack)
            self._trusted.add(pack)

    def find(self, digest: str) -> Place | None:
        """A copy that has just been read and found sound."""
        for place in [index[digest] for index in self._indexes.values() if digest in index]:
            with suppress(zlib.error):
                if digest_of(_unpacked(place))[1] == digest:
                    return place
            if place.pack in self._trusted:
                os.utime(place.pack)
                self._survey()
        return None

    def read(self, digest: str) -> Iterator[bytes]:
        if place := self.find(digest):
            return _unpacked(place)
        raise corrupt(UNSOUND)

    def keep_only(self, wanted: Collection[str]) -> None:
        """Free all else. Whole packs go first, which makes room to rewrite the others on a full disk."""
        for draft in self._folder.glob("*.draft"):
            draft.unlink()
        for pack, index in list(self._indexes.items()):
            # One whose index is damaged may yet be salvaged by hand, while any snapshot has files.
            if not any(digest in wanted for digest in index) and (index or not wanted):
                self._remove(pack)
        for pack, index in list(self._indexes.items()):
            if not all(digest in wanted for digest in index):
                self._rewrite(pack, [digest for digest in index if digest in wanted])

    def _rewrite(self, pack: Path, digests: list[str]) -> None:
        for digest in digests:
            if place := self._indexes[pack][digest] if pack in self._trusted else self.find(digest):
                self._open_draft().stream.writelines(_stored(place))
                self._finish(digest)
        self.seal()
        self._remove(pack)

    def _remove(self, pack: Path) -> None:
        pack.unlink()
        del self._indexes[pack]
