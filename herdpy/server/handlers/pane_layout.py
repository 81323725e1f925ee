from herdpy.model import geometry, layout
from herdpy.model.boxes import area_of
from herdpy.model.layout import Direction
from herdpy.model.session import Location
from herdpy.protocol.command import Json
from herdpy.protocol.commands import pane_layout as commands
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals


def _outcome(describe: Describe, place: Location, changed: bool, reason: str) -> Json:
    """The fields that every reply to a layout change has."""
    layout = describe.layout(place.workspace, place.tab)
    return {
        "changed": changed,
        "reason": None if changed else reason,
        "focused_pane_id": layout["focused_pane_id"],
        "layout": layout,
    }


def _go(caller: Caller, describe: Describe, place: Location, pane_id: str) -> Json:
    place = place._replace(pane=place.tab.pane(pane_id))
    caller.go_to(place)
    return {"type": "pane_info", "pane": describe.pane(place)}


def _focus_neighbour(caller: Caller, describe: Describe, place: Location, direction: Direction) -> Json:
    tab = place.tab
    rects = geometry.tiles(tab.layout, area_of(tab))
    found = geometry.neighbour(rects, place.pane.id, direction, tab.last_focus) if place.pane.id in rects else None
    if found:
        caller.go_to(place._replace(pane=tab.pane(found)))
    outcome = _outcome(describe, place, found is not None, "no_neighbor")
    return {"type": "pane_focus_direction", "focus": outcome | {"source_pane_id": place.pane.runtime_id}}


def show(command: commands.PaneLayout, caller: Caller, describe: Describe) -> Json:
    workspace, tab, _ = caller.pane(command.pane_id)
    return {"type": "pane_layout", "layout": describe.layout(workspace, tab)}


def focus(command: commands.PaneFocus, caller: Caller, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    if command.direction:
        return _focus_neighbour(caller, describe, place, command.direction)
    return _go(caller, describe, place, place.pane.id)


def focus_direction(command: commands.PaneFocusDirection, caller: Caller, describe: Describe) -> Json:
    return _focus_neighbour(caller, describe, caller.pane(command.pane_id), command.direction)


def cycle(command: commands.PaneCycle, caller: Caller, describe: Describe) -> Json:
    place = caller.focus
    order = layout.leaves(place.tab.layout)
    index = order.index(place.pane.id) + command.step if place.pane.id in order else 0
    return _go(caller, describe, place, order[index % len(order)])


def last(command: commands.PaneLast, caller: Caller, describe: Describe) -> Json:
    place = caller.focus
    return _go(caller, describe, place, place.tab.last_focus or place.pane.id)


def resize(command: commands.PaneResize, caller: Caller, signals: Signals, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    tab, before = place.tab, place.tab.layout
    if place.pane.id != tab.floating:
        tab.layout = geometry.resized(before, area_of(tab), place.pane.id, command.direction, command.amount)
        signals.changed.emit()
    outcome = _outcome(describe, place, tab.layout != before, "unchanged")
    return {"type": "pane_resize", "resize": outcome | {"pane_id": place.pane.runtime_id}}


def zoom(command: commands.PaneZoom, caller: Caller, signals: Signals, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    tab, was_zoomed, had_focus = place.tab, place.tab.zoomed, place.tab.focus
    is_zoomed = was_zoomed and had_focus == place.pane.id
    alone = len(tab.panes) == 1
    if alone or command.mode == "off" or (command.mode == "toggle" and is_zoomed):
        tab.zoomed = False
    else:
        tab.set_focus(place.pane.id)
        tab.zoomed = True
    signals.changed.emit()
    changes = {"zoom_changed": tab.zoomed != was_zoomed, "focus_changed": tab.focus != had_focus}
    reason = "single_pane" if alone else "already_zoomed" if tab.zoomed else "already_unzoomed"
    outcome = _outcome(describe, place, any(changes.values()), reason)
    return {"type": "pane_zoom", "zoom": outcome | changes | {"pane_id": place.pane.runtime_id, "zoomed": tab.zoomed}}
