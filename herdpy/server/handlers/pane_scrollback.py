from herdpy.protocol.commands.pane_scrollback import PaneCopyMode
from herdpy.server.caller import Caller
from herdpy.server.panes import Panes
from herdpy.server.scrollback import Scrollback


def copy_mode(command: PaneCopyMode, caller: Caller, panes: Panes) -> None:
    place = caller.pane(command.pane_id)
    caller.attached().modes[place.pane.id] = Scrollback(panes[place.pane.id], by_keyboard=True)
    caller.go_to(place)
