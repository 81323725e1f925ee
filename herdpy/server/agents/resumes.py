"""Launching the agents of restored panes a few at a time, and noticing those that fail."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from herdpy.agents.evidence import one_line
from herdpy.model.session import Session
from herdpy.server.agents.conversations import conversation_of
from herdpy.server.agents.keeping import Keeping
from herdpy.server.agents.presence import Presence
from herdpy.server.agents.run import Run
from herdpy.server.agents.service import AgentService
from herdpy.server.agents.states import States, screen_lines
from herdpy.server.pane import LivePane, Question
from herdpy.server.panes import Panes
from herdpy.server.problems import Problems
from herdpy.server.signals import Signals
from herdpy.system import job_end

AT_ONCE = 3
#: An agent that has not shown by then that it is up no longer keeps the next waiting.
TURN_S = 3.0
#: An agent that ends later than this did resume.
FAILS_WITHIN_S = 60.0


class Launch(NamedTuple):
    #: Starts the pane's shell with the agent, and says whether that worked.
    spawn: Callable[[], bool]
    at: float


class Resumes:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        presence: Presence,
        service: AgentService,
        states: States,
        keeping: Keeping,
        problems: Problems,
        signals: Signals,
    ) -> None:
        self._session = session
        self._panes = panes
        self._presence = presence
        self._service = service
        self._keeping = keeping
        self._problems = problems
        self._signals = signals
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[LivePane, Callable[[], bool]] = {}
        self._starting: dict[LivePane, asyncio.TimerHandle] = {}
        self._launches: dict[LivePane, Launch] = {}
        self._came_up: set[LivePane] = set()
        states.changed.connect(self._status_changed)
        signals.pane_starting.connect(self._listen_for_end)
        signals.pane_ended.connect(lambda pane, _code: self._forget(pane))
        signals.pane_removed.connect(self._forget)

    def holder(self, pane: LivePane) -> LivePane | None:
        """Another pane in which this pane's conversation is open."""
        wanted = conversation_of(pane)
        others = (other for other in self._panes if other is not pane and self._presence.holds(other))
        return next((other for other in others if wanted and conversation_of(other) == wanted), None)

    def queue(self, pane: LivePane, spawn: Callable[[], bool]) -> None:
        self._presence.expected.add(pane)
        self._waiting[pane] = spawn
        pane.question = Question("waiting to resume", {"enter": ("resume now", partial(self.launch, pane, spawn))})
        self._launch_next()

    def launch(self, pane: LivePane, spawn: Callable[[], bool]) -> None:
        self._forget(pane)
        self._launches[pane], pane.question = Launch(spawn, time.monotonic()), None
        self._presence.expected.add(pane)
        if spawn():
            self._starting[pane] = self._loop.call_later(TURN_S, self._make_way, pane)
        else:
            self._presence.expected.discard(pane)

    def _launch_next(self) -> None:
        while self._waiting and len(self._starting) < AT_ONCE and self._session.workspaces:
            in_sight = {record.id for record in self._session.focus.tab.panes}
            pane = min(self._waiting, key=lambda pane: pane.id not in in_sight)
            self.launch(pane, self._waiting[pane])

    def _make_way(self, pane: LivePane) -> None:
        if timer := self._starting.pop(pane, None):
            timer.cancel()
            self._loop.call_soon(self._launch_next)

    def _forget(self, pane: LivePane) -> None:
        self._waiting.pop(pane, None)
        self._launches.pop(pane, None)
        self._came_up.discard(pane)
        self._make_way(pane)

    def _status_changed(self, pane: LivePane, run: Run) -> None:
        if pane in self._launches and run.status.was_ready:
            self._came_up.add(pane)
            self._make_way(pane)

    def _listen_for_end(self, pane: LivePane, environment: dict[str, str]) -> None:
        if pane in self._launches:
            job_end.announce_end(environment)
            pane.terminal.commands.handlers[job_end.OSC] = partial(self._job_ended, pane)

    def _job_ended(self, pane: LivePane, outcome: str) -> None:
        """The prompt is not printed yet, so the last lines are the agent's last words."""
        if launch := self._launches.get(pane):
            last_words = one_line(" ".join(screen_lines(pane, own_only=True)[-3:]))
            self._loop.call_soon(self._judge_end, pane, launch, outcome == job_end.FAILED, last_words)

    def _judge_end(self, pane: LivePane, launch: Launch, failed: bool, last_words: str) -> None:
        if self._launches.get(pane) is not launch or self._service.refresh(pane):
            return
        wished = pane in self._came_up and pane.just_had_a_key
        self._forget(pane)
        self._presence.expected.discard(pane)
        self._signals.redraw.emit()
        agent, in_time = pane.record.agent, time.monotonic() - launch.at < FAILS_WITHIN_S
        if not (failed and in_time and agent and agent.conversation) or wished or self._presence.holds(pane):
            return
        self._keeping.undo_quit(pane)
        why = last_words or "it ended without a word"
        self._problems.report(f"{agent.kind} did not resume {agent.conversation} in {pane.record.runtime_id}: {why}")
        if not pane.just_had_a_key:  # Else the next Enter ends a line that the user is typing.
            retry = partial(self.launch, pane, launch.spawn)
            pane.question = Question("resume failed", {"enter": ("try again", retry)})
            self._signals.redraw.emit()
