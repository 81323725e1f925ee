"""Noticing that an agent has gone to another of its conversations, of which its log says nothing until a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from herdpy.agents.manifest import Switch, search

MAX_FAMILIAR_LINES = 1000
#: How long the chosen conversation may take to appear.
LOADS_WITHIN_S = 10.0


def _words(line: str) -> str:
    """The same whatever its frame, its clocks and its counters show."""
    return "".join(filter(str.isalpha, line))


def is_choosing(spec: Switch, lines: Sequence[str]) -> bool:
    return bool(search(spec.screen, "\n".join(lines)))


@dataclass
class SwitchWatch:
    """A picker that is cancelled gives way to what was there before; after a choice there is unfamiliar text."""

    #: Lines and titles that the agent has shown outside its picker, oldest first.
    familiar: dict[str, None] = field(default_factory=dict)
    choosing: bool = False
    closed_at: float | None = None
    title: str = ""
    resting_since: float | None = None

    def has_switched(
        self, spec: Switch, title: str, lines: Sequence[str], state: str, key_at: float, now: float
    ) -> bool:
        """Take a look at the agent. `state` is what its screen shows, and `key_at` when it last had a key."""
        if is_choosing(spec, lines) or (self.choosing and state == "unknown"):
            self.choosing = True
            return False
        # A title that changes with no key since the turn is the agent's own naming of the conversation.
        retitled = spec.title and title != self.title and key_at > (self.resting_since or now)
        if self.choosing or retitled:
            self.closed_at = now
        elif self.closed_at and (key_at > self.closed_at or now > self.closed_at + LOADS_WITHIN_S):
            self.closed_at = None
        shown = [*lines, title] if self.choosing and spec.title else lines
        switched = bool(self.closed_at and set(map(_words, shown)) - {"", *map(_words, self.familiar)})
        self.choosing, self.title = False, title
        self.resting_since = None if state == "working" else self.resting_since or now
        if switched:
            self.familiar, self.closed_at = {}, None
        self._remember([*lines, title])
        return switched

    def _remember(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.familiar[line] = self.familiar.pop(line, None)
        for line in list(islice(self.familiar, max(0, len(self.familiar) - MAX_FAMILIAR_LINES))):
            del self.familiar[line]
