from herdpy.errors import HerdpyError
from herdpy.model.session import Item, reordered
from herdpy.protocol.command import Json
from herdpy.protocol.commands import tab_order as commands
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.signals import Signals


def moved(command: commands.Reorders, items: list[Item], item: Item) -> list[Item]:
    """A step past one end comes in at the other."""
    gap = command.insert_index
    if (gap is None) == (command.step is None):
        raise HerdpyError("invalid_params", f"{command.method} needs one of insert_index and step")
    if gap is None:
        index = items.index(item)
        wanted = (index + (command.step or 0)) % len(items)
        gap = wanted + (wanted > index)
    if gap > len(items):
        raise HerdpyError("invalid_params", f"{command.method}: insert_index can be at most {len(items)}")
    return reordered(items, [item], gap)


def move(command: commands.TabMove, caller: Caller, signals: Signals, describe: Describe) -> Json:
    workspace, tab, _ = caller.tab(command.tab_id)
    workspace.tabs = moved(command, workspace.tabs, tab)
    signals.changed.emit()
    return {"type": "tab_list", "tabs": [describe.tab(workspace, each) for each in workspace.tabs]}


def synchronize(command: commands.TabSynchronize, caller: Caller, signals: Signals, describe: Describe) -> Json:
    workspace, tab, _ = caller.tab(command.tab_id)
    tab.synchronized = not tab.synchronized if command.mode == "toggle" else command.mode == "on"
    signals.changed.emit()
    return {"type": "tab_info", "tab": describe.tab(workspace, tab) | {"synchronized": tab.synchronized}}
