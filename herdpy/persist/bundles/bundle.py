"""What a bundle holds, whatever its format, and how much it may hold."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.model import layout
from herdpy.model.records import Pane, Workspace
from herdpy.persist.checking import limit
from herdpy.protocol.commands._shared import MAX_LABEL_LENGTH

MAX_BYTES = 256 << 20
MAX_PANES = 500
MAX_PANES_IN_TAB = 100
MAX_TEXT_LENGTH = 4096


@dataclass(kw_only=True)
class Bundle:
    #: The program that wrote it.
    source: str
    workspaces: list[Workspace]
    #: By record, because the ids in a file may be anything, and may repeat.
    scrollback: dict[Pane, str] = field(default_factory=dict)
    saved_at: float | None = None
    #: How many things of each kind were not terminals.
    left_out: Counter[str] = field(default_factory=Counter)
    #: Whether its directories are this machine's.
    local: bool = False


def panes_of(workspaces: list[Workspace]) -> list[Pane]:
    """In the order of their records, which needs no sound layout."""
    return [pane for workspace in workspaces for tab in workspace.tabs for pane in tab.panes]


def invalid(cause: str) -> HerdpyError:
    return HerdpyError("invalid_file", cause)


def no_pane_list(index: int, name: object) -> HerdpyError:
    named = f" ({name[:80]!r})" if isinstance(name, str) and name else ""
    return invalid(f"workspace {index + 1}{named} has no pane list")


def check_version(version: Any, newest: int, program: str) -> None:
    if version is None:
        raise invalid("it has no version number")
    if type(version) not in (int, float) or version % 1 or version < 1:
        raise invalid(f"its version is {json.dumps(version)[:80]}, which is not a whole number from 1 up")
    if version > newest:
        raise HerdpyError("newer_format", f"it is version {version}, from a newer {program}; up to {newest} is read")


def moment(text: object) -> float | None:
    """An ISO 8601 time. It only dates the scrollback, so a bad one is no reason to refuse a file."""
    try:
        return datetime.fromisoformat(str(text)).timestamp()
    except (ValueError, OverflowError):
        return None


def _texts(pane: Pane) -> Iterator[str]:
    yield pane.cwd
    if pane.job:
        yield " ".join(pane.job.argv)
    if agent := pane.agent:
        yield from (agent.kind, agent.conversation or "", agent.source, agent.name or "")


def check_limits(workspaces: list[Workspace]) -> None:
    tabs, panes = [tab for workspace in workspaces for tab in workspace.tabs], panes_of(workspaces)
    limit(len(panes) + sum(not panes_of([workspace]) for workspace in workspaces), MAX_PANES, "panes")
    for tab in tabs:
        limit(layout.depth(tab.layout), layout.MAX_DEPTH, "splits inside one another")
        limit(max(len(tab.panes), len(layout.leaves(tab.layout))), MAX_PANES_IN_TAB, "panes in one tab")
    for items in (workspaces, tabs, panes):
        for item in items:
            limit(len(item.label or ""), MAX_LABEL_LENGTH, "characters in one name")
    for text in [workspace.cwd for workspace in workspaces] + [text for pane in panes for text in _texts(pane)]:
        limit(len(text), MAX_TEXT_LENGTH, "characters in one path or command")
