"""One agent's stay in a pane, from its launch to its end."""

import time
from dataclasses import asdict, dataclass, field

from herdpy.agents.attribution import Turn
from herdpy.agents.evidence import NONE, Evidence
from herdpy.agents.manifest import Manifest
from herdpy.agents.recognition import Sighting
from herdpy.agents.status import Status
from herdpy.agents.switching import SwitchWatch
from herdpy.protocol.command import Json
from herdpy.server.pane import LivePane
from herdpy.system import processes

#: How long an agent may live on once it has been told to quit. Codex takes 5 s.
PARTING_S = 15.0


@dataclass(eq=False)
class Run:
    kind: str
    #: The process that it ends with; none if it was reported at a prompt, and lasts until it is released.
    pid: int | None
    status: Status
    manifest: Manifest | None = None
    #: None for an agent that is known only from reports.
    sighting: Sighting | None = None
    #: Where it keeps its files.
    folder: str = ""
    evidence: Evidence = NONE
    #: What `pane report-agent` last said, and who said it.
    report: Evidence | None = None
    reporter: str = ""
    #: The conversation that each source last named.
    named: dict[str, str | None] = field(default_factory=dict)
    turn: Turn | None = None
    #: Since when its screen has shown a conversation under way, as against a new one.
    used_since: float | None = None
    switch: SwitchWatch = field(default_factory=SwitchWatch)
    #: When the key came that last set it to work, and the one after which it has shown no state.
    work_key_at: float | None = None
    parting_key_at: float | None = None

    @property
    def pids(self) -> list[int]:
        return [process.pid for process in self.sighting.processes] if self.sighting else []

    @property
    def is_alive(self) -> bool:
        return self.pid is not None and bool(processes.command_line(self.pid))

    @property
    def can_show_state(self) -> bool:
        return self.status.was_ready or bool(self.manifest and self.manifest.rules)

    def note_key(self, pane: LivePane, evidence: Evidence) -> None:
        """What the pane's last key has led to."""
        if evidence.state == "working" and self.status.value != "working":
            self.work_key_at = pane.last_key_at
        if evidence.state != "unknown":
            self.parting_key_at = None
        elif self.status.was_ready and pane.just_had_a_key:
            self.parting_key_at = pane.last_key_at

    def was_quit(self, pane: LivePane) -> bool:
        """Whether its end, just now, is the user's wish. A prompt is none, and some take seconds to go."""
        lingered = self.parting_key_at is not None and time.monotonic() < self.parting_key_at + PARTING_S
        return lingered or (pane.just_had_a_key and pane.last_key_at != self.work_key_at)

    def to_json(self) -> Json:
        """What the next server cannot find out for itself."""
        kept = {name: getattr(self, name) for name in ("kind", "pid", "report", "reporter")}
        return kept | {"status": asdict(self.status), "named": dict(self.named)}

    @classmethod
    def from_json(cls, kept: Json) -> "Run":
        report = Evidence(*kept["report"]) if kept["report"] else None
        fields: Json = {**kept, "status": Status(**kept["status"]), "report": report, "named": dict(kept["named"])}
        return cls(**fields)
