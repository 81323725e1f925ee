"""A tab as the tree of `layout.export` and `layout.apply`, and what that has in common with layout files."""

import os
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat

from herdpy.errors import HerdpyError
from herdpy.model import edits
from herdpy.model.layout import Axis, Node, Split, clamp_ratio
from herdpy.model.records import Job, Pane, Tab, Workspace
from herdpy.persist.checking import checked
from herdpy.protocol.command import Json
from herdpy.protocol.commands._shared import MAX_LABEL_LENGTH

MAX_PANES = 100

#: The commands to write down, by pane.
Jobs = Mapping[str, Job]
Label = Annotated[str, Field(max_length=MAX_LABEL_LENGTH)]


class _PaneNode(BaseModel):
    type: Literal["pane"]
    label: Label | None = None
    cwd: str | None = None
    command: tuple[str, ...] | None = None
    env: dict[str, str] | None = None


class _SplitNode(BaseModel):
    type: Literal["split"]
    direction: Axis
    ratio: FiniteFloat
    first: "_PaneNode | _SplitNode" = Field(discriminator="type")
    second: "_PaneNode | _SplitNode" = Field(discriminator="type")


class _Tree(BaseModel):
    root: _PaneNode | _SplitNode = Field(discriminator="type")


def resolved(path: str | None, base: str) -> str:
    try:
        return os.path.normpath(os.path.join(base, os.path.expanduser(path or "")))
    except ValueError:
        raise HerdpyError("invalid_cwd", f"{path!r} cannot name a directory") from None


def to_tab(root: Json, label: str | None, cwd: str) -> Tab:
    panes: list[Pane] = []

    def tree(node: _PaneNode | _SplitNode) -> Node:
        if isinstance(node, _SplitNode):
            return Split(node.direction, clamp_ratio(node.ratio), tree(node.first), tree(node.second))
        job = Job(node.command) if node.command else None
        panes.append(Pane(label=node.label or None, cwd=resolved(node.cwd, cwd), env=node.env or {}, job=job))
        return panes[-1].id

    layout = tree(checked(_Tree, {"root": root}, "invalid_layout").root)
    return Tab(label=label or None, layout=layout, panes=panes, focus=panes[0].id)


def _node(node: Node, tab: Tab, jobs: Jobs) -> Json:
    if isinstance(node, str):
        pane = tab.pane(node)
        fields = {"type": "pane", "pane_id": pane.runtime_id, "label": pane.label, "cwd": pane.cwd}
        return fields | {"command": list(jobs[node].argv)} if node in jobs else fields
    if not isinstance(node, Split):  # This shape has no stacks, so their panes lie one above another.
        node = Split("down", 1 / len(node.panes), node.panes[0], edits.without(node, node.panes[0]) or "")
    sides = {"first": _node(node.first, tab, jobs), "second": _node(node.second, tab, jobs)}
    return {"type": "split", "direction": node.direction, "ratio": node.ratio, **sides}


def description(workspace: Workspace, tab: Tab, jobs: Jobs) -> Json:
    return {
        "workspace_id": workspace.runtime_id,
        "tab_id": tab.runtime_id,
        "zoomed": tab.zoomed,
        "focused_pane_id": tab.pane(tab.focus).runtime_id,
        "root": _node(tab.layout, tab, jobs),
    }
