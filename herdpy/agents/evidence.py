"""What an agent's title and screen say of its state."""

from collections.abc import Sequence
from typing import NamedTuple

from herdpy.agents.manifest import Manifest, search
from herdpy.protocol.view import AgentStatus
from herdpy.vt.line import printable

MAX_ASKS_LENGTH = 200
ASKS_LINES = 30


class Evidence(NamedTuple):
    state: AgentStatus
    #: "report", "osc7501", "title", "screen" or "none".
    source: str
    detail: str
    asks: str = ""


NONE = Evidence("unknown", "none", "no report, and no rule matches")


def one_line(text: str) -> str:
    return printable(" ".join(text[: 8 * MAX_ASKS_LENGTH].split()))[:MAX_ASKS_LENGTH]


def by_rules(manifest: Manifest, title: str, lines: Sequence[str]) -> Evidence:
    """`lines` are those of the screen that are not blank."""
    for number, rule in enumerate(manifest.rules, 1):
        if not search(rule.title, title):
            continue
        if on_screen := search(rule.screen, "\n".join(lines[-rule.lines :])):
            seen = f"the screen shows {one_line(on_screen[0])!r}" if rule.screen else f"the title is {title.strip()!r}"
            return Evidence(rule.state, "screen" if rule.screen else "title", f"rule {number}: {seen}")
    return NONE


def question_on(manifest: Manifest, lines: Sequence[str]) -> str:
    text = "\n".join(lines[-ASKS_LINES:])
    matches = (search(pattern, text) for pattern in manifest.asks)
    return next((one_line(match[match.lastindex or 0]) for match in matches if match), "")
