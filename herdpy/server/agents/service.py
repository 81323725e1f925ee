"""When to look at each pane for its agent. It looks only after output, so an idle pane costs nothing."""

import asyncio
import os
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial

from herdpy.agents import reports
from herdpy.agents.catalog import catalog, kind_named
from herdpy.agents.evidence import Evidence, by_rules
from herdpy.agents.manifest import is_safe_id
from herdpy.server.agents.conversations import Conversations
from herdpy.server.agents.keeping import Keeping
from herdpy.server.agents.notices import Notices
from herdpy.server.agents.presence import RECORDS, Presence
from herdpy.server.agents.run import Run
from herdpy.server.agents.states import States
from herdpy.server.pane import LivePane
from herdpy.server.problems import Problems
from herdpy.server.signals import Signals

JUDGE_AFTER_S = 0.15
#: Processes and pid files change around output, not with it: they get a look this long after.
SEARCH_AFTER_S = 0.5
MAX_GLIMPSES = 8
TOKEN = "osc7577_token"


@dataclass
class Watch:
    """What has happened in a pane since it was last looked at."""

    judging: asyncio.TimerHandle | None = None
    searching: asyncio.TimerHandle | None = None
    #: Whether there has been output since the coming search was planned.
    search_again: bool = False
    #: States that it showed in passing, so that no turn is too short to be seen.
    glimpses: deque[Evidence] = field(default_factory=partial(deque, maxlen=MAX_GLIMPSES))
    resume_report: reports.ResumeReport | None = None
    title: str = ""
    lines: list[str] = field(default_factory=list)


class AgentService:
    def __init__(
        self,
        presence: Presence,
        states: States,
        conversations: Conversations,
        keeping: Keeping,
        problems: Problems,
        signals: Signals,
        _notices: Notices,
    ) -> None:
        self._presence = presence
        self._states = states
        self._conversations = conversations
        self._keeping = keeping
        self._problems = problems
        self._loop = asyncio.get_running_loop()
        self._watches: dict[LivePane, Watch] = {}
        self._known_problems: list[str] = []
        signals.pane_added.connect(self._added)
        signals.pane_starting.connect(self._give_token)
        signals.output.connect(self._output)
        signals.pane_removed.connect(self._removed)
        signals.last_look.connect(self._last_look)
        signals.settings_changed.connect(self._report_bad_manifests)
        signals.foreground_changed.connect(lambda _pane: self._report_bad_manifests())
        presence.began.connect(self._judge_soon)

    def refresh(self, pane: LivePane) -> Run | None:
        """Take now every look that was coming."""
        self._presence.look(pane)
        self._judge(pane)
        return self._presence.runs.get(pane)

    def _added(self, pane: LivePane) -> None:
        self._watches[pane] = Watch()
        pane.terminal.commands.handlers["7501"] = partial(self._status_report, pane)
        pane.terminal.commands.handlers["7577"] = partial(self._resume_report, pane)

    def _removed(self, pane: LivePane) -> None:
        watch = self._watches.pop(pane)
        for timer in filter(None, (watch.judging, watch.searching)):
            timer.cancel()

    def _give_token(self, pane: LivePane, environment: dict[str, str]) -> None:
        pane.carried[TOKEN] = environment[reports.TOKEN_VARIABLE] = os.urandom(16).hex()

    def _status_report(self, pane: LivePane, body: str) -> None:
        if body == reports.PROBE:
            pane.terminal.reply(reports.PROBE_ANSWER)
        elif watch := self._watches.get(pane):
            records = pane.carried.setdefault(RECORDS, {})
            reports.note_status(records, body)
            if evidence := reports.status_evidence(records):
                watch.glimpses.append(evidence)
            self._judge_soon(pane)

    def _resume_report(self, pane: LivePane, body: str) -> None:
        report = reports.read_resume(body, pane.carried.get(TOKEN, ""), time.time())
        if report and (watch := self._watches.get(pane)):
            watch.resume_report = report
            self._judge_soon(pane)

    def _output(self, pane: LivePane) -> None:
        if not (watch := self._watches.get(pane)):
            return
        if watch.searching:
            watch.search_again = True
        else:
            watch.searching = self._loop.call_later(SEARCH_AFTER_S, self._search, pane, watch)
        if run := self._presence.runs.get(pane):
            title = pane.terminal.screen.title
            if title != watch.title and run.manifest and not pane.carried.get(RECORDS):
                watch.title, evidence = title, by_rules(run.manifest, title, [])
                watch.glimpses.extend([evidence] * (evidence.state == "working"))
            self._judge_soon(pane)

    def _search(self, pane: LivePane, watch: Watch) -> None:
        again, watch.search_again = watch.search_again, False
        watch.searching = self._loop.call_later(SEARCH_AFTER_S, self._search, pane, watch) if again else None
        if run := self._presence.look(pane):
            self._conversations.read_pid_file(pane, run)

    def _judge_soon(self, pane: LivePane) -> None:
        if (watch := self._watches.get(pane)) and not watch.judging:
            watch.judging = self._loop.call_later(JUDGE_AFTER_S, self._judge, pane)

    def _judge(self, pane: LivePane) -> None:
        watch = self._watches[pane]
        if watch.judging:
            watch.judging.cancel()
        glimpses, report = list(watch.glimpses), watch.resume_report
        watch.judging, watch.resume_report = None, None
        watch.glimpses.clear()
        run = self._presence.runs.get(pane)
        if run is None or report:
            run = self._presence.look(pane) or self._self_declared(pane)
        if run is None:
            return
        if report:
            self._conversations.take_resume_report(pane, run, report)
        begun, before = run.status.begun, watch.lines
        watch.lines = self._states.judge(pane, run, glimpses)
        self._conversations.read_pid_file(pane, run)
        self._conversations.follow_screen(pane, run, watch.lines, before, run.status.begun != begun)
        if run.status.doubted_at is not None:
            self._judge_soon(pane)

    def _self_declared(self, pane: LivePane) -> Run | None:
        """A program that reports its state counts as an agent, even one behind ssh."""
        records = pane.carried.get(RECORDS)
        if records and (leader := self._presence.leader(pane)):
            app = next(iter(records.values()))["app"]
            return self._presence.assume(pane, kind_named(app if is_safe_id(app) else leader.name), leader.pid)
        if not self._presence.holds(pane):
            pane.carried.pop(RECORDS, None)
        return None

    def _last_look(self, settle: bool) -> None:
        for pane in list(self._watches):
            self.refresh(pane)
        if settle:
            self._keeping.confirm_quits()

    def _report_bad_manifests(self) -> None:
        known, self._known_problems = self._known_problems, catalog().problems
        for problem in self._known_problems:
            if problem not in known:
                self._problems.report(problem)
