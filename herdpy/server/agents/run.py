"""One agent's stay in a pane, from its launch to its end."""

from dataclasses import asdict, dataclass, field

from herdpy.agents.attribution import Turn
from herdpy.agents.evidence import NONE, Evidence
from herdpy.agents.manifest import Manifest
from herdpy.agents.recognition import Sighting
from herdpy.agents.status import Status
from herdpy.protocol.command import Json
from herdpy.system import processes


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
    #: Whether its screen last showed a conversation under way, as against a new one.
    looked_used: bool = False

    @property
    def pids(self) -> list[int]:
        return [process.pid for process in self.sighting.processes] if self.sighting else []

    @property
    def is_alive(self) -> bool:
        return self.pid is not None and bool(processes.command_line(self.pid))

    @property
    def can_show_state(self) -> bool:
        return self.status.was_ready or bool(self.manifest and self.manifest.rules)

    def to_json(self) -> Json:
        """What the next server cannot find out for itself."""
        kept = {name: getattr(self, name) for name in ("kind", "pid", "report", "reporter")}
        return kept | {"status": asdict(self.status), "named": dict(self.named)}

    @classmethod
    def from_json(cls, kept: Json) -> "Run":
        report = Evidence(*kept["report"]) if kept["report"] else None
        fields: Json = {**kept, "status": Status(**kept["status"]), "report": report, "named": dict(kept["named"])}
        return cls(**fields)
