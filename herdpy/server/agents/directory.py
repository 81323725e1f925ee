"""Finding agents by pane or by name, and describing them in the shape of the API's replies."""

import re

from herdpy.errors import HerdpyError
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.server.agents.keeping import Keeping, standing
from herdpy.server.agents.presence import Presence
from herdpy.server.agents.service import AgentService
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes

_is_name = re.compile(r"(?!p\d+\Z)\w[\w.-]{0,63}", re.IGNORECASE).fullmatch


def name_of(pane: LivePane) -> str | None:
    agent = standing(pane.record.agent)
    return agent.name if agent else None


def kind_of(pane: LivePane) -> str:
    """That of the agent which runs there or is about to."""
    agent = pane.agent or pane.record.agent
    return agent.kind if agent else ""


class Directory:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        presence: Presence,
        keeping: Keeping,
        service: AgentService,
        describe: Describe,
    ) -> None:
        self._session = session
        self._panes = panes
        self._presence = presence
        self._keeping = keeping
        self._service = service
        self._describe = describe

    def is_agent(self, pane: LivePane) -> bool:
        return bool(self._service.refresh(pane)) or pane in self._presence.expected

    def all(self) -> list[LivePane]:
        panes = (self._panes[place.pane.id] for place in self._session.locations())
        return [pane for pane in panes if self.is_agent(pane)]

    def place(self, pane: LivePane) -> Location:
        return self._session.find_pane(pane.id)

    def _named(self, name: str) -> list[LivePane]:
        """One that runs comes first."""
        panes = [pane for pane in self._panes if (name_of(pane) or "").casefold() == name.casefold()]
        return sorted(panes, key=lambda pane: not self._presence.holds(pane))

    def find(self, target: str | None, caller: Caller) -> LivePane:
        named = self._named(target.strip()) if target and target.strip() else []
        try:
            pane = named[0] if named else self._panes[caller.pane(target).pane.id]
        except HerdpyError:
            problem = f"no agent or pane is called {(target or '')[:80]!r}; `herdpy agent list` shows them"
            raise HerdpyError("agent_not_found", problem) from None
        if not self.is_agent(pane):
            raise HerdpyError("agent_not_found", f"no agent is running in pane {pane.record.runtime_id}")
        return pane

    def check_name(self, name: str, pane: LivePane) -> None:
        if not _is_name(name):
            rule = "use up to 64 letters, digits, '_', '.' and '-', and nothing like a pane's id"
            raise HerdpyError("invalid_agent_name", f"{name[:80]!r} cannot name an agent: {rule}")
        for other in self._named(name):
            if other is not pane and self._presence.holds(other):
                raise HerdpyError("agent_name_taken", f"the agent in pane {other.record.runtime_id} is called {name}")

    def rename(self, pane: LivePane, name: str | None) -> None:
        if name:
            self.check_name(name, pane)
        self._keeping.change(pane, kind_of(pane), name=name or None)

    def info(self, pane: LivePane) -> Json:
        run, state = self._presence.runs.get(pane), pane.agent
        return self._describe.pane(self.place(pane)) | {
            "agent": kind_of(pane),
            "name": name_of(pane),
            "interactive_ready": bool(run and run.status.was_ready),
            "launch_pending": pane in self._presence.expected,
            "since": state and state.since,
            "asks": (state and state.asks) or None,
        }
