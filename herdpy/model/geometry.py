"""Where the panes of a layout tree lie. Their rectangles, borders included, tile the area exactly."""

from collections.abc import Iterator
from typing import NamedTuple

from herdpy.model import layout
from herdpy.model.layout import Direction, Node, Path, Split, Stack

Size = tuple[int, int]

#: Room for a border and one wide character.
MIN_WIDTH, MIN_HEIGHT = 4, 3
MAX_SIDE = 2000


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inside_border(self) -> "Rect":
        return Rect(self.x + 1, self.y + 1, max(0, self.width - 2), max(0, self.height - 2))


class Border(NamedTuple):
    """The border in a split, as the mouse holds it: by the last cell of the first side, or the first of the second."""

    path: Path
    by_first: bool


def minimum_size(node: Node) -> Size:
    if not isinstance(node, Split):
        return MIN_WIDTH, MIN_HEIGHT + len(layout.leaves(node)) - 1
    (width, height), (other_width, other_height) = minimum_size(node.first), minimum_size(node.second)
    if node.direction == "right":
        return width + other_width, max(height, other_height)
    return max(width, other_width), height + other_height


def halves(node: Split, area: Rect) -> tuple[Rect, Rect]:
    """The ratio gives way to what each side needs, as long as the area has room for both."""
    down = node.direction == "down"
    length = area.height if down else area.width
    least, other_least = minimum_size(node.first)[down], minimum_size(node.second)[down]
    if least + other_least <= length:
        first = min(max(round(length * node.ratio), least), length - other_least)
    else:
        first = length * least // (least + other_least)
    if down:
        return area._replace(height=first), area._replace(y=area.y + first, height=length - first)
    return area._replace(width=first), area._replace(x=area.x + first, width=length - first)


def arrange(node: Node, area: Rect, path: Path = ()) -> Iterator[tuple[Path, Node, Rect]]:
    """Every node with its rectangle, parents first."""
    yield path, node, area
    if isinstance(node, Split):
        first, second = halves(node, area)
        yield from arrange(node.first, first, (*path, False))
        yield from arrange(node.second, second, (*path, True))


def stacked(stack: Stack, area: Rect) -> Iterator[tuple[str, Rect]]:
    open_height = min(area.height, max(1, area.height - len(stack.panes) + 1))
    y, spare = area.y, area.height - open_height
    for pane in stack.panes:
        height = open_height if pane == stack.open else min(1, spare)
        spare -= 0 if pane == stack.open else height
        yield pane, area._replace(y=y, height=height)
        y += height


def tiles(node: Node, area: Rect) -> dict[str, Rect]:
    """Each pane's rectangle, in layout order."""
    found: dict[str, Rect] = {}
    for _, child, rect in arrange(node, area):
        if isinstance(child, str):
            found[child] = rect
        elif isinstance(child, Stack):
            found.update(stacked(child, rect))
    return found


def neighbour(rects: dict[str, Rect], pane: str, direction: Direction, prefer: str | None = None) -> str | None:
    """The pane across a border: the preferred one if it is there, else the one that shares most of it."""
    own = rects[pane]

    def shared(other: Rect) -> int:
        edges = {
            "left": other.right == own.x,
            "right": other.x == own.right,
            "up": other.bottom == own.y,
            "down": other.y == own.bottom,
        }
        if not edges[direction]:
            return 0
        if layout.axis_of(direction) == "right":
            return min(own.bottom, other.bottom) - max(own.y, other.y)
        return min(own.right, other.right) - max(own.x, other.x)

    touching = {other: length for other, rect in rects.items() if other != pane and (length := shared(rect)) > 0}
    return prefer if prefer in touching else max(touching, key=touching.__getitem__, default=None)


def resized(node: Node, area: Rect, pane: str, direction: Direction, amount: float) -> Node:
    """Move the pane's border on that side, or else its opposite one, by a share of the split."""
    forward = direction in ("right", "down")
    own = layout.path_to(node, pane)
    around = [
        (own[len(path)] != forward, len(path), path, found, rect)
        for path, found, rect in arrange(node, area)
        if isinstance(found, Split) and found.direction == layout.axis_of(direction) and path == own[: len(path)]
    ]
    if not around:
        return node
    _, _, path, split, rect = max(around, key=lambda candidate: candidate[:2])
    side = 3 if split.direction == "down" else 2
    length = max(1, rect[side])
    ratio = halves(split, rect)[0][side] / length + max(amount, 1 / length) * (1 if forward else -1)
    edited = layout.with_ratio(node, path, round(ratio, 4))
    return node if tiles(edited, area) == tiles(node, area) else edited


def borders_at(node: Node, area: Rect, x: int, y: int) -> list[Border]:
    """The borders that a cell is part of; a corner can be part of two."""
    found = []
    for path, split, rect in arrange(node, area):
        if isinstance(split, Split) and rect.contains(x, y):
            second = halves(split, rect)[1]
            distance = second.y - y if split.direction == "down" else second.x - x
            if distance in (0, 1):
                found.append(Border(path, by_first=distance == 1))
    return found


def dragged(node: Node, area: Rect, border: Border, x: int, y: int) -> Node:
    """The tree with a border at a cell, or as near as it can get. That is the same tree if the border stays."""
    split, rect = next((found, rect) for path, found, rect in arrange(node, area) if path == border.path)
    assert isinstance(split, Split)
    first, length = (y - rect.y, rect.height) if split.direction == "down" else (x - rect.x, rect.width)
    edited = layout.with_ratio(node, border.path, round((first + border.by_first) / max(1, length), 4))
    return node if tiles(edited, area) == tiles(node, area) else edited
