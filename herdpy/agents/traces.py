"""What an agent leaves on the disk that names its conversation. These files are another program's: any may be amiss."""

import glob
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from herdpy.agents.manifest import PidFile, PromptLog
from herdpy.system.processes import Process

MAX_READ_BYTES = 1 << 20
MAX_ROWS = 200
_START_TIME_AFTER_NAME = 19


class Prompt(NamedTuple):
    conversation: str
    at: float
    text: str


def _json_object(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _start_ticks(pid: int) -> str | None:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[_START_TIME_AFTER_NAME].decode()
    except (OSError, IndexError):
        return None


def in_pid_file(spec: PidFile, folder: str, process: Process) -> str | None:
    """A killed agent leaves its file behind, and another process may get its pid."""
    file = Path(folder, spec.path.replace("{pid}", str(process.pid)))
    try:
        if not file.is_file() or file.stat().st_size > MAX_READ_BYTES:
            return None
        fields, written = _json_object(file.read_bytes()), file.stat().st_mtime
    except OSError:
        return None
    ticks = _start_ticks(process.pid) if spec.started in fields else None
    is_its_own = str(fields[spec.started]) == ticks if ticks else written > process.started - 2
    value = fields.get(spec.id)
    return value if is_its_own and isinstance(value, str) else None


def in_open_files(pattern: str, processes: Sequence[Process]) -> str | None:
    """None if there are several: old conversations stay open."""
    found = set()
    for process in processes:
        with suppress(psutil.Error):
            matches = (re.search(pattern, file.path) for file in psutil.Process(process.pid).open_files())
            found |= {match[match.lastindex or 0] for match in matches if match}
    return found.pop() if len(found) == 1 else None


def written_since(pattern: str, folder: str, since: float) -> Iterator[Path]:
    for name in glob.iglob(pattern, root_dir=folder):
        file = Path(folder, name)
        with suppress(OSError):
            if file.stat().st_mtime >= since and file.is_file():
                yield file


def prompts_since(log: PromptLog, folder: str, since: float) -> list[Prompt]:
    rows = _rows_of_database(log, folder) if log.query else _rows_of_files(log, folder, since)
    prompts = [Prompt(str(name), _seconds(at), _text(text)) for name, at, text in rows if name]
    return [
        each for each in prompts if each.at >= since and each.text and not (log.skip and re.match(log.skip, each.text))
    ]


def _rows_of_database(log: PromptLog, folder: str) -> list[tuple[Any, ...]]:
    import sqlite3

    rows: list[tuple[Any, ...]] = []
    for file in written_since(log.path, folder, 0):
        read_only = f"{file.as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(read_only, timeout=1, uri=True)) as database:
            rows += [row for row in database.execute(log.query).fetchmany(MAX_ROWS) if len(row) == 3]
    return rows


def _rows_of_files(log: PromptLog, folder: str, since: float) -> list[tuple[Any, ...]]:
    """A line with no id has that of its file's first line."""
    rows = []
    for file in written_since(log.path, folder, since):
        with suppress(OSError), file.open("rb") as stream:
            header = _json_object(stream.readline(MAX_READ_BYTES))
            stream.seek(max(0, file.stat().st_size - MAX_READ_BYTES))
            for line in map(_json_object, stream.read(MAX_READ_BYTES).splitlines()[-MAX_ROWS:]):
                if all(line.get(key) == value for key, value in log.only.items()):
                    rows.append((line.get(log.id) or header.get(log.id), line.get(log.time), line.get(log.text)))
    return rows


def _seconds(value: object) -> float:
    try:
        return float(value) if isinstance(value, int | float) else datetime.fromisoformat(str(value)).timestamp()
    except (ValueError, OverflowError):
        return 0


def _text(value: object) -> str:
    """A string, or a list of parts that have a "text"."""
    if isinstance(value, list):
        return "".join(str(part.get("text", "")) for part in value if isinstance(part, dict))
    return value if isinstance(value, str) else ""
