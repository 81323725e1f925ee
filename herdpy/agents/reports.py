"""What programs say of themselves: their state in OSC 7501, and how to resume them in OSC 7577."""

import base64
import hashlib
import hmac
from typing import NamedTuple

from herdpy.agents.evidence import Evidence, one_line
from herdpy.protocol.view import AgentStatus

PROBE = "?"
PROBE_ANSWER = "\x1b]7501;?\x1b\\"
TOKEN_VARIABLE = "OSC7577_TOKEN"
MAX_REPORT_LENGTH = 16384
MAX_RECORDS = 16
MAX_AGE_S = 60

#: Most urgent first. An error ends a turn, and wants a look.
_STATES: dict[str, AgentStatus] = {
    "blocked": "blocked",
    "working": "working",
    "error": "done",
    "done": "done",
    "idle": "idle",
}

#: The fields of a program's latest reports, by their `id`.
Records = dict[str, dict[str, str]]


def _fields(body: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in body[:MAX_REPORT_LENGTH].split(":"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _decoded(text: str) -> str:
    try:
        return base64.b64decode(text + "==").decode(errors="replace")
    except ValueError:
        return ""


def note_status(records: Records, body: str) -> None:
    """Clearing a record clears those below it: `a/b` is below `a`, and all are below the one with no id."""
    fields = _fields(body)
    state, key = fields.get("state"), fields.get("id", "")[:128]
    if state == "clear":
        for other in [other for other in records if not key or other == key or other.startswith(key + "/")]:
            del records[other]
    elif state in _STATES and (key in records or not key or len(records) < MAX_RECORDS):
        message = one_line(_decoded(fields.get("msg", "")))
        records[key] = {"state": state, "app": one_line(fields.get("app", "")), "message": message}


def status_evidence(records: Records) -> Evidence | None:
    """A part of the program that is blocked blocks it; otherwise it speaks for itself."""
    urgent = min(records.values(), key=lambda record: list(_STATES).index(record["state"]), default=None)
    if urgent is None:
        return None
    record = urgent if urgent["state"] == "blocked" else records.get("", urgent)
    return Evidence(_STATES[record["state"]], "osc7501", f"it reported {record['state']}", record["message"])


class ResumeReport(NamedTuple):
    pid: int
    #: Empty if it has nothing to resume any more.
    argv: list[str]


def read_resume(body: str, token: str, now: float) -> ResumeReport | None:
    """None unless it is recent and signed with the pane's token."""
    signed, _, mac = body.rpartition(":mac=")
    expected = hashlib.sha256(f"{signed}:{token}".encode(errors="replace")).hexdigest()
    if not (token and mac.isascii() and hmac.compare_digest(mac, expected)):
        return None
    fields = _fields(signed)
    try:
        argv = [] if fields.get("clear") else [_decoded(word) for word in fields["argv"].split(",")]
        return ResumeReport(int(fields["pid"]), argv) if abs(now - int(fields["time"])) <= MAX_AGE_S else None
    except (KeyError, ValueError, OverflowError):
        return None
