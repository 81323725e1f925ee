"""Which events a subscription, or a wait, is for."""

from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands.events import Filter
from herdpy.server.describe import Describe
from herdpy.server.events.changes import pane_event, status_event

_FIELDS = ("workspace_id", "tab_id", "pane_id", "label", "agent", "agent_status")


class Interest:
    def __init__(self, kind: str, wanted: Filter, session: Session) -> None:
        self.kind = kind
        self._min_revision = wanted.get("min_revision")
        self._fields = {name: value for name in _FIELDS if (value := wanted.get(name)) is not None}
        finders = {"workspace": session.find_workspace, "tab": session.find_tab, "pane": session.find_pane}
        for noun, find in finders.items():
            if (given := self._fields.get(f"{noun}_id")) is not None and kind != f"{noun}_created":
                self._fields[f"{noun}_id"] = getattr(find(str(given)), noun).runtime_id

    def matches(self, event: Json) -> bool:
        if event["type"] != self.kind:
            return False
        facts = event.get(self.kind.partition("_")[0], {}) | event
        if self.kind.startswith("worktree_"):
            facts = event.get("workspace", {}) | event
        if facts.get("revision", 0) < (self._min_revision or 0) or (facts.get("released") and "agent" in self._fields):
            return False
        return all(facts.get(name) == value for name, value in self._fields.items())

    def ended_by(self, event: Json) -> str | None:
        """What this is about, if the event is its closing."""
        noun = event["type"].removesuffix("_closed")
        subject = self._fields.get(f"{noun}_id")
        # A worktree's removal is told after its workspace has closed.
        return noun if subject and subject == event[f"{noun}_id"] and self.kind != "worktree_removed" else None

    def already(self, session: Session, describe: Describe) -> Json | None:
        """The event, if it is about a state of one pane and the pane is in it. So to ask late is to miss nothing."""
        if "pane_id" not in self._fields or self.kind == "pane_created":
            return None
        pane = describe.pane(session.find_pane(str(self._fields["pane_id"])))
        states = [
            "agent_status" in self._fields and status_event(pane),
            pane["agent"] and pane_event("pane_agent_detected", pane, "agent"),
            pane["exited"] and pane_event("pane_exited", pane),
            self._min_revision is not None and pane_event("pane_output_changed", pane, "revision"),
        ]
        return next((event for event in states if event and self.matches(event)), None)
