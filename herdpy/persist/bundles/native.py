"""Our own format: a header, the workspaces in the saved schema, and scrollback by stable pane id."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel

from herdpy.model.records import Workspace
from herdpy.persist import schema
from herdpy.persist.bundles.bundle import MAX_PANES, Bundle, check_version, moment, no_pane_list, panes_of
from herdpy.persist.checking import checked, limit
from herdpy.protocol.command import Json

FORMAT = "herdpy-workspace"

#: The fields that leave this machine. One that is added to a record stays here until it is listed.
_AGENT = {"kind", "conversation", "conversation_kind", "source", "name", "cwd"}
_PANE = dict.fromkeys(["id", "label", "cwd", "private"], True) | {"agent": _AGENT}
_TAB = dict.fromkeys(["id", "label", "layout", "focus", "last_focus", "zoomed", "floating"], True)
_WORKSPACE = dict.fromkeys(["id", "label", "cwd", "revision", "active_tab"], True)
_EXPORTED: Any = {"workspaces": {"__all__": _WORKSPACE | {"tabs": {"__all__": _TAB | {"panes": {"__all__": _PANE}}}}}}


class _File(BaseModel):
    workspaces: list[Json]
    scrollback: dict[str, str] = {}


def _encoded(value: object) -> bytes:
    # A lone surrogate, which stands for a byte of a name that is not UTF-8, becomes its JSON escape.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def write(workspaces: list[Workspace], scrollback: Iterable[tuple[str, str]] | None) -> Iterator[bytes]:
    """The file, in pieces. Each workspace and each pane's scrollback has a line."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    header = {"format": FORMAT, "version": schema.VERSION, "saved_at": now, "history": scrollback is not None}
    records = schema.SavedSession.model_construct(workspaces=workspaces).model_dump(include=_EXPORTED)["workspaces"]
    yield b'{"bundle": %b,\n"workspaces": [\n%b\n],\n' % (_encoded(header), b",\n".join(map(_encoded, records)))
    yield b'"scrollback": {'
    for index, (pane_id, text) in enumerate(scrollback or ()):
        yield b"%b\n%b: %b" % (b"," * (index > 0), _encoded(pane_id), _encoded(text))
    yield b"\n}}\n"


def _tabs_with_panes(index: int, workspace: Json) -> list[Json]:
    tabs = workspace.get("tabs")
    if not isinstance(tabs, list) or not all(isinstance(t, dict) and isinstance(t.get("panes"), list) for t in tabs):
        raise no_pane_list(index, workspace.get("label"))
    return [tab for tab in tabs if tab["panes"]]


def read(document: Json) -> Bundle:
    header = document["bundle"]
    check_version(header.get("version"), schema.VERSION, "herdpy")
    file = checked(_File, document)
    records = [record | {"tabs": _tabs_with_panes(index, record)} for index, record in enumerate(file.workspaces)]
    limit(sum(sum(len(tab["panes"]) for tab in record["tabs"]) or 1 for record in records), MAX_PANES, "panes")
    workspaces = schema.parse({"version": int(header["version"]), "workspaces": records}).workspaces
    scrollback = {pane: text for pane in panes_of(workspaces) if (text := file.scrollback.pop(pane.id, ""))}
    return Bundle(
        source="herdpy", workspaces=workspaces, scrollback=scrollback, saved_at=moment(header.get("saved_at"))
    )
