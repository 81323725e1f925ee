"""Titles and tokens that tools report. They are for display, and end with the server."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from herdpy.errors import HerdpyError
from herdpy.model.records import Pane, Workspace
from herdpy.protocol.command import Json
from herdpy.protocol.commands.pane_metadata import Reports
from herdpy.server.signals import Signals

MAX_TEXT_LENGTH = 80
MAX_TOKENS = 32
MAX_SOURCES = 32

#: A field of a reply, and the name within that field if it holds several values.
Key = tuple[str, str | None]


def one_line(text: str, limit: int = MAX_TEXT_LENGTH) -> str:
    words = " ".join(text[: 100 * limit].split())
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "", words).strip()[:limit]


class Guard(NamedTuple):
    """The agent, and the source that reports it. None stands for any."""

    agent: str | None = None
    source: str | None = None

    def allows(self, actual: "Guard") -> bool:
        return self.agent in (None, actual.agent) and self.source in (None, actual.source)


ALWAYS = Guard()


class _Value(NamedTuple):
    text: str
    guard: Guard
    expiry: asyncio.TimerHandle | None


@dataclass
class _Sheet:
    values: dict[Key, _Value] = field(default_factory=dict)
    #: The highest number from each source.
    numbers: dict[str, int] = field(default_factory=dict)

    def check_room(self, report: Reports, tokens: Mapping[Key, str]) -> None:
        if bad := [name for name in report.tokens if not re.fullmatch(r"[A-Za-z0-9_-]{1,32}", name)]:
            raise HerdpyError("invalid_params", f"{bad[0][:80]!r} is not 1 to 32 letters, digits, '_' and '-'")
        kept = {key for key in self.values if key[0] == "tokens"} - tokens.keys()
        if len(kept) + sum(map(bool, tokens.values())) > MAX_TOKENS:
            raise HerdpyError("invalid_params", f"a pane or a workspace holds at most {MAX_TOKENS} tokens")
        if report.seq is not None and len({*self.numbers, report.source}) > MAX_SOURCES:
            raise HerdpyError("invalid_params", f"at most {MAX_SOURCES} sources may number their reports")


class Metadata:
    def __init__(self, signals: Signals) -> None:
        self._signals = signals
        self._sheets: WeakKeyDictionary[Pane | Workspace, _Sheet] = WeakKeyDictionary()

    def of(self, owner: Pane | Workspace, actual: Guard = ALWAYS) -> Json:
        fields: Json = {}
        for (group, name), value in self._sheets[owner].values.items() if owner in self._sheets else ():
            if value.guard.allows(actual):
                fields[group] = value.text if name is None else fields.get(group, {}) | {name: value.text}
        return fields

    def report(self, owner: Pane | Workspace, report: Reports, texts: Mapping[Key, str], guard: Guard = ALWAYS) -> None:
        """Take the report's tokens, and other texts under a guard. An empty one is forgotten."""
        sheet = self._sheets.setdefault(owner, _Sheet())
        tokens: dict[Key, str] = {("tokens", name): one_line(text or "") for name, text in report.tokens.items()}
        sheet.check_room(report, tokens)
        if report.seq is not None:
            if report.seq <= sheet.numbers.get(report.source, -1):
                return
            sheet.numbers[report.source] = report.seq
        for key, text in (tokens | dict(texts)).items():
            self._set(sheet, key, one_line(text), ALWAYS if key in tokens else guard, report.ttl_ms)

    def _set(self, sheet: _Sheet, key: Key, text: str = "", guard: Guard = ALWAYS, ttl_ms: int | None = None) -> None:
        if (old := sheet.values.pop(key, None)) and old.expiry:
            old.expiry.cancel()
        if text:
            expiry = asyncio.get_running_loop().call_later(ttl_ms / 1000, self._set, sheet, key) if ttl_ms else None
            sheet.values[key] = _Value(text, guard, expiry)
        self._signals.redraw.emit()
