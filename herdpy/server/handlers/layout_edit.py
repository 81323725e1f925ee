from herdpy.errors import HerdpyError
from herdpy.model import edits, layout
from herdpy.model.layout import Node, Split
from herdpy.model.records import Tab
from herdpy.model.session import Location
from herdpy.persist import layout_tree
from herdpy.protocol.command import Json
from herdpy.protocol.commands import layout_edit as commands
from herdpy.server.arranger import Arranger, outcome
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals
from herdpy.server.undo import Travel, Undo
from herdpy.server.workbench import has_room, tiled


def _place(command: commands.OnLayout, caller: Caller) -> Location:
    return caller.pane(command.pane_id) if command.tab_id is None else caller.tab(command.tab_id)


def _edit(place: Location, tree: Node, arranger: Arranger, describe: Describe) -> Json:
    return {"type": "layout_edited", **outcome(describe, place, arranger.set_layout(place.tab, tree))}


def flip(command: commands.LayoutFlip, caller: Caller, arranger: Arranger, describe: Describe) -> Json:
    place = caller.pane(command.pane_id)
    return _edit(place, edits.flipped(place.tab.layout, tiled(place)), arranger, describe)


def even(command: commands.LayoutEven, caller: Caller, arranger: Arranger, describe: Describe) -> Json:
    place = _place(command, caller)
    return _edit(place, edits.evened(place.tab.layout), arranger, describe)


def _next_preset(tab: Tab) -> Node:
    """Those that do not fit are passed over, and so are those that come out the same as an earlier one."""
    trees = [tree for tree in dict.fromkeys(edits.presets(tab.layout).values()) if has_room(tab, tree)]
    later = trees[trees.index(tab.layout) + 1 :] if tab.layout in trees else []
    return (*later, *trees, tab.layout)[0]


def preset(command: commands.LayoutPreset, caller: Caller, arranger: Arranger, describe: Describe) -> Json:
    place = _place(command, caller)
    presets = edits.presets(place.tab.layout)
    tree = _next_preset(place.tab) if command.name == "next" else presets[command.name]
    name = next((name for name, each in presets.items() if each == tree and command.name in ("next", name)), None)
    return _edit(place, tree, arranger, describe) | {"preset": name}


def set_split_ratio(command: commands.LayoutSetSplitRatio, caller: Caller, signals: Signals) -> Json:
    workspace, tab, _ = _place(command, caller)
    path = tuple(command.path)
    if not isinstance(dict(layout.walk(tab.layout)).get(path), Split):
        raise HerdpyError("split_not_found", f"tab {tab.runtime_id} has no split at that path")
    tab.layout = layout.with_ratio(tab.layout, path, command.ratio)
    signals.changed.emit()
    return {"type": "layout_split_ratio_set", "layout": layout_tree.description(workspace, tab, {})}


def _arrive(travel: Travel, focus: bool, caller: Caller, signals: Signals, describe: Describe) -> Json:
    place, spared = travel.place, [pane.runtime_id for pane in travel.spared]
    if focus:
        caller.go_to(place)
    if spared:
        signals.tell(f"Left open, as a program is running there: {', '.join(spared)}")
    return {"type": "layout_edited", **outcome(describe, place, True), "kept_pane_ids": spared}


def undo(command: commands.LayoutUndo, caller: Caller, steps: Undo, signals: Signals, describe: Describe) -> Json:
    return _arrive(steps.undo(), command.focus, caller, signals, describe)


def redo(command: commands.LayoutRedo, caller: Caller, steps: Undo, signals: Signals, describe: Describe) -> Json:
    return _arrive(steps.redo(), command.focus, caller, signals, describe)
