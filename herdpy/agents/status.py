"""From evidence, which may flicker, to a status that does not."""

from dataclasses import dataclass

from herdpy.agents.evidence import Evidence
from herdpy.protocol.view import AgentStatus

#: How long a title or a screen must go on saying that an agent has come to rest: it may be between two drawings.
SETTLE_S = 0.4

AT_REST: tuple[AgentStatus, ...] = ("idle", "done")


@dataclass
class Status:
    value: AgentStatus = "unknown"
    since: float = 0
    #: How many turns have begun, and how many have finished.
    begun: int = 0
    finished: int = 0
    in_turn: bool = False
    #: Whether it has ever shown that it is up and waiting for the user.
    was_ready: bool = False
    #: When the evidence began to differ, while it is not yet believed.
    doubted_at: float | None = None

    def take(self, evidence: Evidence, now: float) -> None:
        state = evidence.state
        if state == self.value or (state in AT_REST and self.value in AT_REST):
            self.doubted_at = None
            return
        if evidence.source in ("title", "screen", "none") and state not in ("working", "blocked"):
            self.doubted_at = now if self.doubted_at is None else self.doubted_at
            if now - self.doubted_at < SETTLE_S:
                return
        if state == "working" and not self.in_turn:
            self.begun, self.in_turn = self.begun + 1, True
        elif state in AT_REST:
            # OSC 7501 says "done" itself; its "idle" after a turn means that the user broke in.
            finished = state == "done" or (self.in_turn and evidence.source != "osc7501")
            state, self.finished, self.in_turn = "done" if finished else "idle", self.finished + finished, False
        self.value, self.since, self.doubted_at = state, now, None
        self.was_ready |= state not in ("working", "unknown")

    def look(self) -> None:
        """The user has seen it."""
        if self.value == "done":
            self.value = "idle"
