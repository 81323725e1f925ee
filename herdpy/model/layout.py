"""The layout tree of a tab. It is immutable: every edit returns a new tree."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Axis = Literal["right", "down"]
Direction = Literal["left", "right", "up", "down"]
#: The way from the root to a node: False for a first child, True for a second.
Path = tuple[bool, ...]

MAX_DEPTH = 100
MIN_RATIO, MAX_RATIO = 0.01, 0.99


@dataclass(frozen=True)
class Split:
    """`second` lies in `direction` of `first`, whose share is `ratio`."""

    direction: Axis
    ratio: float
    first: "Node"
    second: "Node"


@dataclass(frozen=True)
class Stack:
    """Panes that share one place: the open one, and a title line for each of the others."""

    panes: tuple[str, ...]
    open: str


#: A leaf is a pane's stable id.
Node: TypeAlias = str | Split | Stack


def axis_of(direction: Direction) -> Axis:
    return "right" if direction in ("left", "right") else "down"


def clamp_ratio(ratio: float) -> float:
    return min(MAX_RATIO, ratio) if ratio > MIN_RATIO else MIN_RATIO


def leaves(node: Node) -> list[str]:
    if isinstance(node, Split):
        return leaves(node.first) + leaves(node.second)
    return [node] if isinstance(node, str) else list(node.panes)


def depth(node: Node) -> int:
    return 1 + max(depth(node.first), depth(node.second)) if isinstance(node, Split) else 0


def walk(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every node, parents first."""
    yield path, node
    if isinstance(node, Split):
        yield from walk(node.first, (*path, False))
        yield from walk(node.second, (*path, True))


def path_to(node: Node, pane: str) -> Path:
    """The way to a pane, or to the stack that holds it."""
    return next(path for path, found in walk(node) if not isinstance(found, Split) and pane in leaves(found))


def node_at(node: Node, path: Path) -> Node:
    for second in path:
        assert isinstance(node, Split)
        node = node.second if second else node.first
    return node


def edit_at(node: Node, path: Path, edit: Callable[[Node], Node]) -> Node:
    if not path:
        return edit(node)
    assert isinstance(node, Split)
    if path[0]:
        return replace(node, second=edit_at(node.second, path[1:], edit))
    return replace(node, first=edit_at(node.first, path[1:], edit))


def split(node: Node, pane: str, new: Node, direction: Axis, ratio: float = 0.5) -> Node:
    return edit_at(node, path_to(node, pane), lambda old: Split(direction, clamp_ratio(ratio), old, new))


def with_ratio(node: Node, path: Path, ratio: float) -> Node:
    def edit(old: Node) -> Node:
        return replace(old, ratio=clamp_ratio(ratio)) if isinstance(old, Split) else old

    return edit_at(node, path, edit)


def opened(node: Node, pane: str) -> Node:
    """The tree in which a pane is the open one of its stack, if it is in one."""
    return edit_at(node, path_to(node, pane), lambda old: replace(old, open=pane) if isinstance(old, Stack) else old)


def stack_on(node: Node, pane: str, new: str) -> Node:
    """Put a new pane just below another, in that one's stack, and leave open the one that was."""

    def edit(old: Node) -> Node:
        panes = leaves(old)
        panes.insert(panes.index(pane) + 1, new)
        return Stack(tuple(panes), old.open if isinstance(old, Stack) else pane)

    return edit_at(node, path_to(node, pane), edit)


def shape(node: Node) -> Node:
    """The tree without regard to which pane of a stack is open."""
    if isinstance(node, Split):
        return Split(node.direction, node.ratio, shape(node.first), shape(node.second))
    return Stack(node.panes, node.panes[0]) if isinstance(node, Stack) else node


def map_leaves(node: Node, change: Callable[[str], str | None]) -> Node | None:
    """Rename each leaf, in order, or drop it for None. A split that loses a child becomes the other."""
    if isinstance(node, str):
        return change(node)
    if isinstance(node, Stack):
        kept = {old: new for old in dict.fromkeys(node.panes) if (new := change(old))}
        panes = tuple(kept.values())
        return Stack(panes, kept.get(node.open, panes[0])) if len(panes) > 1 else next(iter(panes), None)
    first, second = map_leaves(node.first, change), map_leaves(node.second, change)
    if first is None or second is None:
        return second if first is None else first
    return Split(node.direction, clamp_ratio(node.ratio), first, second)


def keep(node: Node, panes: Collection[str]) -> Node | None:
    return map_leaves(node, lambda pane: pane if pane in panes else None)


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    return map_leaves(node, lambda pane: names.get(pane, pane)) or node


def put_back(node: Node, pane: str, before: Node) -> Node:
    """Return a pane to the place that it had in an earlier tree, or as near as the tree now allows."""
    present = leaves(node)
    before = keep(before, {*present, pane}) or pane
    if (rest := keep(before, present)) and shape(rest) == shape(node):
        return before
    path = path_to(before, pane)
    if mates := [mate for mate in leaves(node_at(before, path)) if mate != pane]:
        return stack_on(node, mates[-1], pane)
    parent = node_at(before, path[:-1])
    if not isinstance(parent, Split):
        return Split("right", 0.5, node, pane)
    siblings = set(leaves(parent)) - {pane}
    around = max((at for at, found in walk(node) if siblings <= set(leaves(found))), key=len)
    return edit_at(node, around, lambda old: Split(parent.direction, parent.ratio, *_ordered(old, pane, path[-1])))


def _ordered(old: Node, new: Node, new_is_second: bool) -> tuple[Node, Node]:
    return (old, new) if new_is_second else (new, old)
