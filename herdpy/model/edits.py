"""Rearranging a layout tree. No edit here loses a pane."""

from dataclasses import replace
from math import ceil, sqrt
from typing import Literal

from herdpy.model import layout
from herdpy.model.layout import Axis, Direction, Node, Split

Preset = Literal["columns", "rows", "main", "grid"]

MAIN_SHARE = 0.6


def without(tree: Node, pane: str) -> Node | None:
    return layout.keep(tree, set(layout.leaves(tree)) - {pane})


def _span(node: Node, axis: Axis) -> int:
    """The most panes that lie in a line along an axis."""
    if not isinstance(node, Split):
        return 1
    spans = _span(node.first, axis), _span(node.second, axis)
    return sum(spans) if node.direction == axis else max(spans)


def _fair_split(axis: Axis, first: Node, second: Node) -> Split:
    share = _span(first, axis)
    return Split(axis, layout.clamp_ratio(share / (share + _span(second, axis))), first, second)


def evened(tree: Node) -> Node:
    return _fair_split(tree.direction, evened(tree.first), evened(tree.second)) if isinstance(tree, Split) else tree


def at_edge(tree: Node, pane: str, side: Direction) -> Node:
    """The tree in which a pane, which need not be in it yet, takes the whole of one side."""
    rest = without(tree, pane)
    if rest is None:
        return tree
    return _fair_split(layout.axis_of(side), *((pane, rest) if side in ("left", "up") else (rest, pane)))


def flipped(tree: Node, pane: str) -> Node:
    """The split that holds a pane turns from side by side to one above the other, or back."""

    def flip(old: Node) -> Node:
        if not isinstance(old, Split):
            return old
        return replace(old, direction="down" if old.direction == "right" else "right")

    return layout.edit_at(tree, layout.path_to(tree, pane)[:-1], flip)


def _line(nodes: list[Node], axis: Axis) -> Node:
    if len(nodes) == 1:
        return nodes[0]
    half = len(nodes) // 2
    return Split(axis, half / len(nodes), _line(nodes[:half], axis), _line(nodes[half:], axis))


def presets(tree: Node) -> dict[Preset, Node]:
    """Each keeps the order of the panes, and keeps a stack together."""
    nodes: list[Node] = [node for _, node in layout.walk(tree) if not isinstance(node, Split)]
    across = ceil(sqrt(len(nodes)))
    return {
        "columns": _line(nodes, "right"),
        "rows": _line(nodes, "down"),
        "main": Split("right", MAIN_SHARE, nodes[0], _line(nodes[1:], "down")) if nodes[1:] else tree,
        "grid": _line([_line(nodes[at : at + across], "right") for at in range(0, len(nodes), across)], "down"),
    }
