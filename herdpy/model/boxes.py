"""What a tab shows: its layout, with zoom, stacks and the floating pane taken into account."""

from typing import NamedTuple

from herdpy.model import geometry
from herdpy.model.geometry import Rect, Size
from herdpy.model.layout import Stack, walk
from herdpy.model.records import Tab

FLOATING_SHARE = 0.8


class Box(NamedTuple):
    """A pane's rectangle with its border, and without. With no border, the two are the same."""

    outer: Rect
    inner: Rect


def area_of(tab: Tab) -> Rect:
    return Rect(0, 0, *tab.size)


def _bordered(rect: Rect) -> Box:
    return Box(rect, rect.inside_border())


def _floating(area: Rect) -> Box:
    width, height = round(area.width * FLOATING_SHARE), round(area.height * FLOATING_SHARE)
    return _bordered(Rect((area.width - width) // 2, (area.height - height) // 2, width, height))


def _tiled(tab: Tab) -> dict[str, Box]:
    area = area_of(tab)
    if isinstance(tab.layout, str):
        return {tab.layout: Box(area, area)}
    return {pane: _bordered(rect) for pane, rect in geometry.tiles(tab.layout, area).items()}


def visible_boxes(tab: Tab) -> dict[str, Box]:
    """From the bottom up."""
    area = area_of(tab)
    if tab.zoomed:
        return {tab.focus: Box(area, area)}
    return _tiled(tab) | ({tab.focus: _floating(area)} if tab.focus == tab.floating else {})


def terminal_sizes(tab: Tab) -> dict[str, Size]:
    """The size of every pane's terminal. A hidden one has the size that it would show at."""
    boxes = _tiled(tab)
    for _, node in walk(tab.layout):
        if isinstance(node, Stack):
            boxes |= dict.fromkeys(node.panes, boxes[node.open])
    if tab.floating:
        boxes[tab.floating] = _floating(area_of(tab))
    if tab.zoomed:
        boxes |= visible_boxes(tab)
    return {pane: (max(2, box.inner.width), max(1, box.inner.height)) for pane, box in boxes.items()}
