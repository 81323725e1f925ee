"""A session's snapshots on disk. Each is a folder, which one rename makes appear or vanish whole.

snapshots/KEY/summary      what `list` shows, and the digest of its tree of files
snapshots/KEY/workspace    the workspace, in the format of session.json
snapshots/KEY/history/     its panes' scrollback
snapshots/packs/           the contents of files, shared by all
"""

import json
import os
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.persist import files
from herdpy.persist.snapshots.references import is_key

VERSION = 1
MAX_RECORD_BYTES = 1 << 30


def corrupt(problem: str) -> HerdpyError:
    return HerdpyError("corrupt_snapshot", f"the snapshot is damaged, so nothing was changed: {problem}")


def explain(error: OSError | HerdpyError) -> str:
    file = f"{error.filename}: " if isinstance(error, OSError) and error.filename else ""
    return file + files.cause(error)


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)


def write_record(file: Path, value: object) -> None:
    body = json.dumps(value).encode()
    files.write_durably(file, _checksum(body) + b"\n" + body)


def read_record(file: Path) -> Any:
    try:
        checksum, _, body = files.read_file(file, MAX_RECORD_BYTES).partition(b"\n")
    except (FileNotFoundError, HerdpyError):
        raise corrupt(f"its {file.name} is missing") from None
    if not body or checksum != _checksum(body):
        raise corrupt(f"its {file.name} has a wrong checksum")
    return json.loads(body)


class Shelf:
    def __init__(self, state: str) -> None:
        self.root = Path(state, "snapshots")
        self.packs = self.root / "packs"
        #: Exists while a restore is changing files.
        self.journal = self.root / "journal"

    def newest_first(self) -> list[str]:
        """Their keys."""
        return sorted(filter(is_key, os.listdir(self.root)), reverse=True) if self.root.is_dir() else []

    def folder(self, key: str) -> Path:
        if not (self.root / key).is_dir():
            raise HerdpyError("not_found", "there is no such snapshot; `herdpy snapshot list` shows them")
        return self.root / key

    def summary(self, key: str) -> dict[str, Any]:
        summary: dict[str, Any] = read_record(self.folder(key) / "summary")
        if summary["version"] > VERSION:
            raise HerdpyError("backend_error", "a snapshot here is from a newer herdpy, so upgrade")
        return summary

    def draft(self, key: str) -> Path:
        return self.root / f"{key}.draft"

    def begin(self) -> str:
        """Make a draft. Its key sorts after all others, even if the clock has been set back."""
        self.sweep()
        newest = max((int(key, 16) for key in self.newest_first()), default=0)
        key = f"{max(time.time_ns() // 1000, newest + 1):014x}"
        files.make_folder(self.draft(key))
        return key

    def commit(self, key: str, summary: dict[str, Any]) -> None:
        write_record(self.draft(key) / "summary", summary | {"version": VERSION})
        self.draft(key).rename(self.root / key)
        files.sync_folder(self.root)

    def remove(self, key: str) -> bool:
        """False if it had gone already."""
        try:
            _discard(self.root / key)
        except FileNotFoundError:
            return False
        return True

    def sweep(self) -> None:
        """Clear away what a failure or a kill left behind."""
        for pattern in ("*.trash", "*.draft"):
            for folder in list(self.root.glob(pattern)):
                with suppress(OSError):
                    _discard(folder)


def _discard(folder: Path) -> None:
    trash = folder.rename(folder.with_suffix(".trash"))
    files.sync_folder(folder.parent)
    shutil.rmtree(trash, ignore_errors=True)
