from herdpy.errors import HerdpyError
from herdpy.model import edits, layout
from herdpy.model.records import Pane
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands import pane_move as commands
from herdpy.protocol.validation import validated
from herdpy.server.arranger import Arranger, neighbour_of, outcome
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.workbench import Workbench, tiled


def _partner(command: commands.PaneSwap, place: Location, caller: Caller) -> Pane | None:
    if [command.direction, command.target_pane_id, command.step].count(None) != 2:
        raise HerdpyError("invalid_params", "pane.swap needs one of direction, target_pane_id and step")
    if command.direction:
        return neighbour_of(place, command.direction)
    if command.step is None:
        return caller.pane(command.target_pane_id).pane
    order = layout.leaves(place.tab.layout)
    return place.tab.pane(order[(order.index(tiled(place)) + command.step) % len(order)])


def swap(command: commands.PaneSwap, caller: Caller, arranger: Arranger, describe: Describe) -> Json:
    _, tab, pane = place = caller.pane(command.source_pane_id or command.pane_id)
    other, reason = _partner(command, place, caller), ""
    if other is None:
        reason = "no_neighbor"
    elif other is pane:
        reason = "same_pane"
    elif other not in tab.panes:
        reason = "cross_tab"
    else:
        arranger.swap(tab, pane.id, other.id)
    ids = {"source_pane_id": pane.runtime_id, "target_pane_id": other and other.runtime_id}
    return {"type": "pane_swap", "swap": outcome(describe, place, not reason, reason) | ids}


def _flat(command: commands.PaneMove) -> commands.PaneMove:
    """The command with its `destination` spelled as the other parameters, and checked."""
    if command.destination is not None:
        kind = command.destination.get("type")
        if kind not in ("tab", "new_tab", "new_workspace"):
            raise HerdpyError("invalid_params", "pane.move: destination.type must be tab, new_tab or new_workspace")
        if kind == "tab" and not command.destination.get("tab_id"):
            raise HerdpyError("invalid_params", "pane.move: destination.tab_id is missing")
        given = {name: value for name, value in command.destination.items() if name != "type"}
        command = validated(commands.PaneMove, command.params() | given | ({} if kind == "tab" else {str(kind): True}))
    kinds = (command.tab_id or command.target_pane_id, command.new_tab or command.workspace_id, command.new_workspace)
    if sum(map(bool, kinds)) > 1:
        raise HerdpyError("invalid_params", "pane.move takes one destination: a tab, a new tab or a new workspace")
    return command


def _target(command: commands.PaneMove, session: Session) -> Location:
    if command.target_pane_id:
        target = session.find_pane(command.target_pane_id)
        if command.tab_id and session.find_tab(command.tab_id).tab is not target.tab:
            raise HerdpyError("pane_not_found", f"pane {target.pane.runtime_id} is not in that tab")
        return target
    workspace, tab, pane = session.find_tab(command.tab_id or "")
    return Location(workspace, tab, tab.pane(layout.leaves(tab.layout)[-1]) if pane.id == tab.floating else pane)


def _carry(command: commands.PaneMove, place: Location, session: Session, arranger: Arranger) -> Location:
    if command.new_workspace:
        return arranger.to_new_workspace(place, command.label, command.tab_label)
    if command.tab_id is None and command.target_pane_id is None:
        workspace = (place if command.workspace_id is None else session.find_workspace(command.workspace_id)).workspace
        has_own_tab = workspace is place.workspace and len(place.tab.panes) == 1 and not command.label
        return place if has_own_tab else arranger.to_new_tab(place, workspace, command.label)
    target = _target(command, session)
    if target.tab is place.tab:
        return place
    beside, pane = tiled(target), place.pane.id
    return arranger.join(place, target, lambda tree: layout.split(tree, beside, pane, command.split, command.ratio))


def move(command: commands.PaneMove, caller: Caller, session: Session, arranger: Arranger, describe: Describe) -> Json:
    old, workspaces, tabs = caller.pane(command.pane_id), session.workspaces[:], list(session.tabs())
    new = _carry(_flat(command), old, session, arranger)
    if command.focus:
        caller.go_to(new)
    changed = new.tab is not old.tab
    result = outcome(describe, new, changed, "same_tab")
    result["target_layout"] = result.pop("layout")
    result |= {
        "pane": describe.pane(new),
        "previous_pane_id": old.pane.runtime_id,
        "previous_tab_id": old.tab.runtime_id,
        "previous_workspace_id": old.workspace.runtime_id,
        "source_layout": describe.layout(old.workspace, old.tab) if old.tab.panes else None,
        "closed_tab_id": None if old.tab.panes else old.tab.runtime_id,
        "closed_workspace_id": None if old.workspace.tabs else old.workspace.runtime_id,
        "created_tab": None if (new.workspace, new.tab) in tabs else describe.tab(new.workspace, new.tab),
        "created_workspace": None if new.workspace in workspaces else describe.workspace(new.workspace),
    }
    return {"type": "pane_move", "move_result": result}


def move_to_edge(command: commands.PaneMoveToEdge, caller: Caller, arranger: Arranger, describe: Describe) -> Json:
    _, tab, pane = place = caller.pane(command.pane_id)
    changed = arranger.set_layout(tab, edits.at_edge(tab.layout, pane.id, command.direction))
    return {"type": "layout_edited", **outcome(describe, place, changed)}


def _stack_target(command: commands.PaneStack, place: Location, caller: Caller) -> Location:
    if command.direction is None:
        return caller.pane(command.target_pane_id)
    if found := neighbour_of(place, command.direction):
        return place._replace(pane=found)
    raise HerdpyError("no_neighbor", f"pane {place.pane.runtime_id} has no neighbour on that side")


def stack(
    command: commands.PaneStack, caller: Caller, workbench: Workbench, arranger: Arranger, describe: Describe
) -> Json:
    place = caller.pane(command.pane_id)
    if command.target_pane_id is None and command.direction is None:
        onto, pane = tiled(place), workbench.new_pane(place.pane, command.cwd, command.env)
        place = workbench.add_pane(place, pane, lambda tree: layout.stack_on(tree, onto, pane.id))
    else:
        target = _stack_target(command, place, caller)
        onto, pane = tiled(target), place.pane
        if onto == pane.id:
            raise HerdpyError("invalid_params", "a pane cannot be stacked on itself")
        place = arranger.join(place, target, lambda tree: layout.stack_on(tree, onto, pane.id))
    if command.focus:
        caller.go_to(place)
    return {"type": "pane_info", "pane": describe.pane(place)}
