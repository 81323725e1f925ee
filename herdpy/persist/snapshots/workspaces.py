"""The half of a snapshot that is not the user's files: a workspace in the saved format, and its panes' history."""

import os
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from herdpy.errors import HerdpyError
from herdpy.model.records import Workspace
from herdpy.model.session import Session
from herdpy.persist import files, schema
from herdpy.persist.history_files import HistoryFiles, SavedHistory
from herdpy.persist.repair import repair
from herdpy.persist.snapshots.shelf import Shelf, corrupt, read_record, write_record
from herdpy.protocol.command import Json
from herdpy.vt.chunk import Chunk

Histories = dict[str, SavedHistory]

_takes_snapshot = re.compile(r"\bherdpy .*\bsnapshot (create|restore)\b").search


def to_document(workspace: Workspace | None, all_private: bool) -> Json:
    document = schema.to_document(Session(workspaces=[workspace] if workspace else []))
    document = schema.without_secrets(document, all_private)
    for pane in schema.pane_records(document):
        # The command that asks for the snapshot is not one to come back to.
        if pane["job"] and _takes_snapshot(" ".join(pane["job"]["argv"])):
            pane["job"] = None
    return document


def save(shelf: Shelf, key: str, document: Json, histories: Histories) -> None:
    """Into a draft."""
    draft, keys = shelf.draft(key), shelf.newest_first()
    for pane_id, history in histories.items():
        folders = (shelf.root / other / "history" / pane_id for other in keys)
        if earlier := next(filter(Path.is_dir, folders), None):
            _share_chunks(earlier, draft / "history" / pane_id)
        HistoryFiles(draft).save(pane_id, history._replace(chunks=[_with_content(chunk) for chunk in history.chunks]))
    write_record(draft / "workspace", [document, {pane_id: len(each.chunks) for pane_id, each in histories.items()}])


def _share_chunks(earlier: Path, folder: Path) -> None:
    """A chunk's name stands for its content, so sound ones are linked. Saving drops those that it does not need."""
    history = HistoryFiles(earlier.parent.parent).load(earlier.name)
    files.make_folder(folder)
    if history and all(chunk.packed() for chunk in history.chunks):
        for file in earlier.glob("*.chunk"):
            with suppress(OSError):
                os.link(file, folder / file.name)


def _with_content(chunk: Chunk) -> Chunk:
    """One that the session has lost already is saved empty, so that it does not pass for damage here."""
    return chunk if chunk.packed() else replace(chunk, content=("packed", zlib.compress(b"")))


def load(folder: Path) -> Workspace | None:
    try:
        saved = schema.parse(read_record(folder / "workspace")[0])
    except HerdpyError as error:
        raise error if error.code == "corrupt_snapshot" else HerdpyError("backend_error", error.message) from None
    return next(iter(repair(saved.workspaces, set())), None)


def load_histories(folder: Path) -> Histories:
    """Checked, and in memory, so that deleting the snapshot takes nothing from a pane."""
    histories = {}
    for pane_id, count in read_record(folder / "workspace")[1].items():
        history = HistoryFiles(folder).load(pane_id)
        for chunk in history.chunks if history else ():
            chunk.keep_in_memory()
        if history is None or sum(bool(chunk.packed()) for chunk in history.chunks) != count:
            raise corrupt("part of a pane's history is missing or has a wrong checksum")
        histories[pane_id] = history
    return histories
