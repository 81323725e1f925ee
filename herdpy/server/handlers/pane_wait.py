from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.commands.pane_wait import PaneWaitForOutput
from herdpy.server.caller import Caller
from herdpy.server.describe import read_result
from herdpy.server.matching import wait_for_match
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals


async def wait_for_output(command: PaneWaitForOutput, caller: Caller, panes: Panes, signals: Signals) -> Json:
    place = caller.pane(command.pane_id)
    pane = panes[place.pane.id]
    found = await wait_for_match(pane, signals, command.match, command.source, command.lines, command.seconds)
    if found is None:
        raise HerdpyError("timeout", f"nothing in pane {place.pane.runtime_id} matched in {command.timeout_ms} ms")
    return {
        "type": "output_matched",
        "pane_id": place.pane.runtime_id,
        "revision": pane.revision,
        "matched_line": found.line,
        "read": read_result(place, pane, command.source, found.text),
    }
