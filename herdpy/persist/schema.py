"""The format of session.json: the model's records under a version number."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from herdpy.errors import HerdpyError
from herdpy.model.records import Closed, Workspace
from herdpy.model.session import Session
from herdpy.persist.checking import checked
from herdpy.protocol.command import Json

VERSION = 1


class SavedSession(BaseModel):
    version: int = VERSION
    saved_at: float = 0
    #: Whether the session ended because its last pane closed.
    ended: bool = False
    active_workspace: str = ""
    numbers: dict[str, int] = {}
    workspaces: list[Workspace]
    closed: list[Closed] = []

    def session(self) -> Session:
        return Session(
            workspaces=self.workspaces, active_workspace=self.active_workspace, closed=self.closed, numbers=self.numbers
        )


def parse(document: Any) -> SavedSession:
    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise HerdpyError("invalid_file", "it has no version number")
    if version > VERSION:
        raise HerdpyError(
            "newer_format",
            f"it is in format {version}, from a newer herdpy; this one reads up to {VERSION}, so upgrade",
        )
    return checked(SavedSession, document)


def pane_records(document: Json) -> Iterator[Json]:
    """Those of closed panes too."""
    for workspace in (*document["workspaces"], *(closed["workspace"] for closed in document["closed"])):
        for tab in workspace["tabs"]:
            yield from tab["panes"]


def to_document(session: Session) -> Json:
    """A copy of the session that another thread may write."""
    return SavedSession.model_construct(**vars(session)).model_dump()


def without_secrets(document: Json, all_private: bool, spared: Json | None = None) -> Json:
    """Strip the command lines of private panes, in place. `all_private` leaves those that are in `spared` too."""
    known = {pane["id"]: pane for pane in pane_records(spared)} if spared else {}
    for pane in pane_records(document):
        if all_private or pane["private"]:
            before = {} if pane["private"] else known.get(pane["id"], {})
            if pane["job"] != before.get("job"):
                pane["job"] = None
            if pane["agent"] and pane["agent"]["options"] not in ((), (before.get("agent") or {}).get("options")):
                # The options that are lost may have restrained it, so it must not start by itself.
                pane["agent"] |= {"options": (), "offered": True}
    return document
