"""Telling the user when an agent out of sight blocks or finishes."""

from herdpy.model.boxes import visible_boxes
from herdpy.model.session import Session
from herdpy.protocol.view import Level, Notice
from herdpy.server.agents.run import Run
from herdpy.server.agents.states import States
from herdpy.server.clients import Clients
from herdpy.server.frames import Frames
from herdpy.server.pane import LivePane
from herdpy.server.signals import Signals
from herdpy.vt.alerts import Alert
from herdpy.vt.line import printable


class Notices:
    def __init__(self, session: Session, clients: Clients, frames: Frames, states: States, signals: Signals) -> None:
        self._session = session
        self._clients = clients
        self._frames = frames
        self._signals = signals
        states.changed.connect(self._changed)

    def _changed(self, pane: LivePane, run: Run) -> None:
        clients, blocked = list(self._clients), run.status.value == "blocked"
        if not (clients and pane.agent and (blocked or run.status.value == "done")):
            return
        if any(each.has_focus and pane.id in visible_boxes(self._clients.focus_of(each).tab) for each in clients):
            return
        workspace, _, record = self._session.find_pane(pane.id)
        name = (record.agent and record.agent.name) or record.label or run.kind
        title = printable(f"{name} needs you" if blocked else f"{name} is done")
        text = printable(": ".join(filter(None, (f"{workspace.name}, {record.runtime_id}", pane.agent.asks))))
        level: Level = "warning" if blocked else "information"
        self._signals.notice.emit(Notice(text=text, title=title, level=level, about=(pane.id, run.status.value)))
        self._frames.alert(Alert("notification", text, title))
