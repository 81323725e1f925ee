from herdpy.model.session import Session
from herdpy.protocol.commands import agent as commands
from herdpy.server.caller import Caller
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals


def go_to_next(_command: commands.AgentNext, caller: Caller, session: Session, panes: Panes, signals: Signals) -> None:
    """The blocked come before the done, and among each the one that has waited longest."""
    states = {place.pane.id: state for place in session.locations() if (state := panes[place.pane.id].agent)}
    waiting = [pane_id for pane_id, state in states.items() if state.status in ("blocked", "done")]
    waiting.sort(key=lambda pane_id: (states[pane_id].status != "blocked", states[pane_id].since))
    here = caller.focus.pane.id
    if not waiting:
        signals.tell("No agent needs you")
        return
    following = waiting.index(here) + 1 if here in waiting else 0
    caller.go_to(session.find_pane(waiting[following % len(waiting)]))
