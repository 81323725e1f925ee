"""termsprawl's bundles. Its terminals lie on a canvas, so they are tiled in the order of their positions."""

from functools import partial, reduce
from math import ceil, sqrt

from pydantic import BaseModel, Field, FiniteFloat

from herdpy.errors import HerdpyError
from herdpy.model.edits import evened
from herdpy.model.layout import Axis, Node, Split
from herdpy.model.records import Job, Pane, Tab, Workspace
from herdpy.persist.bundles.bundle import MAX_PANES, Bundle, check_version, invalid, moment, no_pane_list
from herdpy.persist.checking import checked, limit
from herdpy.protocol.command import Json

FORMAT = "termsprawl-workspace"
VERSION = 1
#: The most panes across a tab, and down it.
MAX_IN_LINE = 4
MAX_GROUP_DEPTH = 100


class _Position(BaseModel):
    x: FiniteFloat
    y: FiniteFloat


class _Data(BaseModel):
    title: str | None = None
    cwd: str | None = None
    command: str | None = None


class _Node(BaseModel):
    id: str
    position: _Position
    #: The group that it is in. Its position is then from that group's corner.
    parent: str | None = Field(None, alias="parentId")
    height: FiniteFloat | None = None
    data: _Data = _Data()


class _Project(BaseModel):
    id: str
    name: str | None = None
    cwd: str | None = None


class _Index(BaseModel):
    projects: list[_Project]


class _Canvases(BaseModel):
    index: _Index
    projects: dict[str, list[Json] | None] = {}
    revs: dict[str, int] = {}


class _File(BaseModel):
    workspace: _Canvases
    scrollbacks: dict[str, str] = {}


def _kind(node: Json) -> str:
    return str(node.get("type")).strip().lower()[:40]


def _node(node: Json) -> _Node:
    try:
        return checked(_Node, node)
    except HerdpyError as error:
        raise invalid(f"{_kind(node)} {str(node.get('id'))[:80]!r}: {error.message}") from None


def _on_canvas(terminal: _Node, nodes: dict[str, Json]) -> _Node:
    parent = terminal.parent
    for _ in range(MAX_GROUP_DEPTH):
        if parent is None or parent not in nodes:
            return terminal
        group = _node(nodes[parent])
        terminal.position.x += group.position.x
        terminal.position.y += group.position.y
        parent = group.parent
    raise invalid(f"terminal {terminal.id[:80]!r} is in groups that are nested too deeply")


def _rows(terminals: list[_Node]) -> list[list[_Node]]:
    """As they are read. A terminal that starts in the upper half of a row's highest is in that row."""
    rows: list[list[_Node]] = []
    for terminal in sorted(terminals, key=lambda terminal: terminal.position.y):
        if not rows or terminal.position.y > rows[-1][0].position.y + (rows[-1][0].height or 0) / 2:
            rows.append([])
        rows[-1].append(terminal)
    return [sorted(row, key=lambda terminal: terminal.position.x) for row in rows]


def _line(nodes: list[Node], axis: Axis) -> Node:
    return reduce(partial(Split, axis, 0.5), nodes)


def _tab(rows: list[list[Pane]]) -> Tab:
    tree = evened(_line([_line([pane.id for pane in row], "right") for row in rows], "down"))
    return Tab(layout=tree, panes=[pane for row in rows for pane in row], focus=rows[0][0].id)


def _tabs(rows: list[list[Pane]]) -> list[Tab]:
    """The canvas's own rows if they fit a tab, else a grid."""
    if max([len(rows), *map(len, rows)]) > MAX_IN_LINE:
        panes = [pane for row in rows for pane in row]
        across = min(MAX_IN_LINE, ceil(sqrt(len(panes))))
        rows = [panes[at : at + across] for at in range(0, len(panes), across)]
    return [_tab(rows[at : at + MAX_IN_LINE]) for at in range(0, len(rows), MAX_IN_LINE)]


def read(document: Json) -> Bundle:
    header = document["bundle"]
    check_version(header.get("version"), VERSION, "termsprawl")
    file = checked(_File, document)
    bundle, count = Bundle(source="termsprawl", workspaces=[], saved_at=moment(header.get("savedAt"))), 0

    def pane(terminal: _Node, project: _Project) -> Pane:
        data = terminal.data
        job = Job(("sh", "-c", data.command)) if data.command else None
        record = Pane(label=data.title or None, cwd=data.cwd or project.cwd or "", job=job)
        bundle.scrollback[record] = file.scrollbacks.pop(terminal.id, "")
        return record

    for index, project in enumerate(file.workspace.index.projects):
        nodes = file.workspace.projects.get(project.id)
        if nodes is None:
            raise no_pane_list(index, project.name)
        terminals = [node for node in nodes if _kind(node) == "terminal"]
        limit(count := count + (len(terminals) or 1), MAX_PANES, "panes or more")
        bundle.left_out.update(kind for kind in map(_kind, nodes) if kind != "terminal")
        by_id = {str(node.get("id")): node for node in nodes}
        rows = _rows([_on_canvas(_node(terminal), by_id) for terminal in terminals])
        tabs = _tabs([[pane(terminal, project) for terminal in row] for row in rows])
        revision = file.workspace.revs.get(project.id, 0)
        bundle.workspaces.append(Workspace(label=project.name, cwd=project.cwd or "", tabs=tabs, revision=revision))
    return bundle
