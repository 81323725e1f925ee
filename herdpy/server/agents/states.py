"""Each agent's status: from its own report, else its title, else its screen."""

import time

from herdpy.agents import reports
from herdpy.agents.evidence import NONE, Evidence, by_rules, question_on
from herdpy.server.agents.presence import RECORDS, RUN, Presence
from herdpy.server.agents.run import Run
from herdpy.server.attention import Attention
from herdpy.server.pane import AgentState, LivePane
from herdpy.server.signals import Signal, Signals
from herdpy.server.takeover import Takeover
from herdpy.vt.line import plain


def screen_lines(pane: LivePane, own_only: bool = False) -> list[str]:
    """Those that are not blank. With `own_only`, none that was there before the foreground job."""
    screen = pane.terminal.screen
    rows = screen.picture().rows
    if own_only and not screen.alternate and screen.cursor_line() >= pane.job_start:
        line_ends = [y + 1 for y, row in enumerate(screen.rows) if not row.wrapped]
        earlier = min(pane.job_start - pane.terminal.history.end, len(line_ends))
        rows = rows[line_ends[earlier - 1] :] if earlier > 0 else rows
    return [text for row in rows if (text := plain(row.text).rstrip())]


def all_evidence(pane: LivePane, run: Run, lines: list[str]) -> list[Evidence]:
    """The first decides."""
    by_sight = by_rules(run.manifest, pane.terminal.screen.title, lines) if run.manifest else NONE
    return [*filter(None, (run.report, reports.status_evidence(pane.carried.get(RECORDS, {})))), by_sight]


class States:
    def __init__(self, presence: Presence, attention: Attention, takeover: Takeover, signals: Signals) -> None:
        self.changed: Signal[[LivePane, Run]] = Signal()
        self._presence = presence
        self._attention = attention
        self._takeover = takeover
        self._signals = signals
        attention.moved.connect(self._attention_moved)

    def judge(self, pane: LivePane, run: Run, glimpses: list[Evidence]) -> list[str]:
        """`glimpses` are what it has said since it was last judged. Returns the lines of its screen."""
        lines = screen_lines(pane, own_only=not run.status.was_ready)
        for evidence in [*([] if run.report else glimpses), all_evidence(pane, run, lines)[0]]:
            run.note_key(pane, evidence)
            run.status.take(evidence, time.time())
            if run.status.doubted_at is None:
                run.evidence = evidence
            self._show(pane, run, lines)
        return lines

    def mark_seen(self, pane: LivePane) -> None:
        if (run := self._presence.runs.get(pane)) and run.status.value == "done":
            run.status.look()
            self._show(pane, run, [])

    def _attention_moved(self) -> None:
        for pane in [pane for pane in self._presence.runs if pane.id in self._attention.focused]:
            self.mark_seen(pane)

    def _show(self, pane: LivePane, run: Run, lines: list[str]) -> None:
        status, asks = run.status, ""
        if pane.id in self._attention.focused:
            status.look()
        if status.value == "blocked":
            asks = run.evidence.asks or (question_on(run.manifest, lines) if run.manifest else "")
            asks = asks or (pane.agent.asks if pane.agent else "")
        before, pane.agent = pane.agent, AgentState(run.kind, status.value, status.since, asks)
        if (kept := run.to_json()) != pane.carried.get(RUN) and status.doubted_at is None:
            pane.carried[RUN] = kept
            self._takeover.leave(pane)
        if before != pane.agent:
            self._signals.redraw.emit()
        if before is None or before.status != status.value:
            self.changed.emit(pane, run)
