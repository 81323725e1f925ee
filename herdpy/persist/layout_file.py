"""Reading a layout file: a workspace in TOML, as people write it. `layout_text.py` writes one."""

import shlex
import tomllib
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from herdpy.errors import HerdpyError
from herdpy.model.layout import Axis, Node, Split, Stack, clamp_ratio
from herdpy.model.records import Job, Pane, Tab, Workspace
from herdpy.persist.checking import checked, limit
from herdpy.persist.layout_tree import MAX_PANES, Label, resolved

MAX_BYTES = 256 << 10
INVALID = "invalid_layout"


def _as_typed(value: object) -> object:
    return value.strip().lower().removesuffix("%") if isinstance(value, str) else value


def _as_written(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


class _Scope(BaseModel):
    """Its directory and its variables pass to all that is inside it."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    name: Label | None = None
    cwd: str | None = None
    env: dict[str, Annotated[str, BeforeValidator(_as_written)]] = {}

    @model_validator(mode="before")
    @classmethod
    def _as_table(cls, value: Any) -> Any:
        """A string is short for a pane with that command."""
        if isinstance(value, dict):
            return {key.lower(): inner for key, inner in value.items()}
        if isinstance(value, str):
            return {"command": value}
        raise ValueError("this must be a table, or a command in quotes")

    def inside(self, outer: Pane) -> Pane:
        return Pane(cwd=resolved(self.cwd, outer.cwd), env=outer.env | self.env)


class _Part(_Scope):
    """A pane, or a group of parts."""

    command: str | tuple[str, ...] = ""
    focus: bool = False
    size: Annotated[float, BeforeValidator(_as_typed), Field(gt=0, le=100)] | None = None
    split: Annotated[Literal[Axis, "stack"], BeforeValidator(_as_typed)] = "right"
    panes: list["_Part"] = Field(default=[], max_length=MAX_PANES)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.panes and self.command:
            raise ValueError("give a command or panes, not both")
        if self.split == "stack" and any(part.panes for part in self.panes):
            raise ValueError("a stack holds single panes only")
        if any(part.size and part.size < 1 for part in self.panes):
            raise ValueError("a size is in percent, from 1 to 100")
        if (total := sum(part.size or 0 for part in self.panes)) >= 100 and not all(p.size for p in self.panes):
            raise ValueError(f"sizes add up to {total:g}%, which leaves nothing for the panes that have none")
        return self

    def shares(self) -> list[float]:
        sizes = [part.size for part in self.panes]
        return [size or (100 - sum(filter(None, sizes))) / sizes.count(None) for size in sizes]


class _Tab(_Part):
    floating: _Part | None = None

    @model_validator(mode="after")
    def _floats_one_pane(self) -> Self:
        if self.floating and self.floating.panes:
            raise ValueError("only a single pane can float")
        return self


class _File(_Scope):
    tabs: list[_Tab] = Field(min_length=1, max_length=MAX_PANES)


def _job(command: str | tuple[str, ...]) -> Job | None:
    """Plain words need no `sh`, and without it a restore knows the program."""
    if isinstance(command, tuple) or not (command := command.strip()):
        return Job(tuple(command)) if command else None
    with suppress(ValueError):
        if shlex.join(words := shlex.split(command)) == command and "=" not in words[0]:
            return Job(tuple(words))
    return Job(("sh", "-c", command))


def _line(direction: Axis, nodes: list[Node], shares: list[float]) -> Node:
    if len(nodes) == 1:
        return nodes[0]
    ratio = clamp_ratio(round(shares[0] / sum(shares), 6))
    return Split(direction, ratio, nodes[0], _line(direction, nodes[1:], shares[1:]))


def _tab(wanted: _Tab, outer: Pane) -> Tab:
    panes: list[Pane] = []
    focused: list[str] = []

    def tree(part: _Part, outer: Pane) -> Node:
        pane = part.inside(outer)
        if not part.panes:
            pane.job, pane.label = _job(part.command), None if part is wanted else part.name or None
            panes.append(pane)
            focused.extend([pane.id] * (part.focus and part is not wanted))
            return pane.id
        nodes = [tree(inner, pane) for inner in part.panes]
        if part.split != "stack":
            return _line(part.split, nodes, part.shares())
        return Stack(tuple(map(str, nodes)), str(nodes[0])) if nodes[1:] else nodes[0]

    tab = Tab(label=wanted.name or None, layout=tree(wanted, outer), panes=panes, focus=panes[0].id)
    if wanted.floating:
        tab.floating = str(tree(wanted.floating, wanted.inside(outer)))
    limit(len(panes), MAX_PANES, "panes")
    if focused:
        tab.set_focus(focused[0])
    return tab


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HerdpyError(INVALID, "it is not in UTF-8, as TOML must be") from None


def parse(text: str, folder: str) -> Workspace:
    """Relative directories start from `folder`."""
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise HerdpyError(INVALID, "it is nested too deeply") from None
    except ValueError as error:
        raise HerdpyError(INVALID, f"it is not TOML: {error}") from None
    if not document:
        raise HerdpyError(INVALID, "it is empty; a layout needs at least one [[tabs]]")
    file = checked(_File, document, INVALID)
    outer = file.inside(Pane(cwd=folder))
    tabs = [_tab(tab, outer) for tab in file.tabs]
    active = next((tab for tab, wanted in zip(tabs, file.tabs, strict=True) if wanted.focus), tabs[0])
    return Workspace(label=file.name or None, cwd=outer.cwd, tabs=tabs, active_tab=active.id)
