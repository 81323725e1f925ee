from typing import get_args

from herdpy.model import geometry, layout
from herdpy.model.boxes import area_of
from herdpy.model.layout import Direction
from herdpy.model.session import Location
from herdpy.protocol.command import Json
from herdpy.protocol.commands import pane_layout as commands
from herdpy.server.arranger import neighbour_of, outcome
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals
from herdpy.server.undo import Undo
from herdpy.server.workbench import Workbench


def _go(caller: Caller, describe: Describe, place: Location, pane_id: str) -> Json:
    place = place._replace(pane=place.tab.pane(pane_id))
    caller.go_to(place)
    return {"type": "pane_info", "pane": describe.pane(place)}


def _focus_neighbour(caller: Caller, describe: Describe, place: Location, direction: Direction) -> Json:
    if found := neighbour_of(place, direction):
        caller.go_to(place._replace(pane=found))
    result = outcome(describe, place, found is not None, "no_neighbor")
    return {"type": "pane_focus_direction", "focus": result | {"source_pane_id": place.pane.runtime_id}}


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


def neighbor(command: commands.PaneNeighbor, caller: Caller, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    found = neighbour_of(place, command.direction)
    result = {
        "pane_id": place.pane.runtime_id,
        "direction": command.direction,
        "neighbor_pane_id": found and found.runtime_id,
        "layout": describe.layout(place.workspace, place.tab),
    }
    return {"type": "pane_neighbor", "neighbor": result}


def edges(command: commands.PaneEdges, caller: Caller, describe: Describe) -> Json:
    workspace, tab, pane = place = caller.pane(command.pane_id)
    sides = {side: pane.id != tab.floating and not neighbour_of(place, side) for side in get_args(Direction)}
    result = {"pane_id": pane.runtime_id, **sides, "layout": describe.layout(workspace, tab)}
    return {"type": "pane_edges", "edges": result}


def cycle(command: commands.PaneCycle, caller: Caller, describe: Describe) -> Json:
    place = caller.focus
    order = layout.leaves(place.tab.layout)
    index = order.index(place.pane.id) + command.step if place.pane.id in order else 0
    return _go(caller, describe, place, order[index % len(order)])


def last(command: commands.PaneLast, caller: Caller, describe: Describe) -> Json:
    place = caller.focus
    return _go(caller, describe, place, place.tab.last_focus or place.pane.id)


def resize(command: commands.PaneResize, caller: Caller, signals: Signals, undo: Undo, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    tab, before = place.tab, place.tab.layout
    if place.pane.id != tab.floating:
        with undo.one_step(run=("resize", place.pane.id)):
            tab.layout = geometry.resized(before, area_of(tab), place.pane.id, command.direction, command.amount)
            signals.changed.emit()
    result = outcome(describe, place, tab.layout != before, "unchanged")
    return {"type": "pane_resize", "resize": result | {"pane_id": place.pane.runtime_id}}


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
    result = outcome(describe, place, any(changes.values()), reason)
    return {"type": "pane_zoom", "zoom": result | changes | {"pane_id": place.pane.runtime_id, "zoomed": tab.zoomed}}


def float_pane(
    command: commands.PaneFloat, caller: Caller, workbench: Workbench, signals: Signals, describe: Describe
) -> Json:
    place = caller.pane(command.pane_id)
    tab = place.tab
    shown = tab.focus != tab.floating if command.mode == "toggle" else command.mode == "show"
    if shown:
        tab.set_focus(tab.floating or workbench.add_floating(place, workbench.new_pane(place.pane)).pane.id)
    elif tab.focus == tab.floating:
        tab.set_focus(tab.last_focus or layout.leaves(tab.layout)[0])
    signals.changed.emit()
    pane = describe.pane(place._replace(pane=tab.pane(tab.floating))) if tab.floating else None
    return {"type": "pane_float", "shown": shown, "pane": pane}
