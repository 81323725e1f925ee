"""Private files that are written whole or not at all, and read within a limit."""

import json
import os
import stat
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from herdpy.errors import HerdpyError

DAMAGED = "damaged"
MAX_DAMAGED_FILES = 50


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_file(file: Path, data: bytes) -> None:
    """Replace a file, or what it links to. Its name is durable only once its folder is synced."""
    file = Path(os.path.realpath(file))
    draft = file.with_name(f".{file.name}.new")
    draft.unlink(missing_ok=True)
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def write_durably(file: Path, data: bytes) -> None:
    write_file(file, data)
    sync_folder(file.resolve().parent)


def read_file(file: Path, limit: int) -> bytes:
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise HerdpyError("invalid_file", "it is not a regular file")
    if status.st_size > limit:
        raise HerdpyError("invalid_file", f"it is larger than the limit of {limit >> 20} MiB")
    return file.read_bytes()


def parse_json(data: bytes) -> Any:
    if not data.strip():
        raise HerdpyError("invalid_file", "it is empty")
    try:
        return json.loads(data)
    except RecursionError:
        raise HerdpyError("invalid_file", "it is nested too deeply") from None
    except ValueError as error:
        raise HerdpyError("invalid_file", f"it is cut short or is not JSON ({error})") from None


def set_aside(file: Path, state: Path, name: str) -> Path:
    """Move a damaged file out of the way. It is never written over."""
    folder = state / DAMAGED
    make_folder(folder)
    kept = file.rename(folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}-{name}")
    same_kind = sorted(other for other in folder.iterdir() if other.suffix == kept.suffix)
    for old in same_kind[:-MAX_DAMAGED_FILES]:
        with suppress(OSError):
            old.unlink()
    return kept


def cause(error: OSError | HerdpyError) -> str:
    return error.message if isinstance(error, HerdpyError) else error.strerror or str(error)
