"""Which agent runs in each pane."""

import time
from dataclasses import replace

from herdpy.agents import arguments
from herdpy.agents.catalog import manifest_of
from herdpy.agents.evidence import by_rules
from herdpy.agents.recognition import Sighting, may_start_agent, recognise, record_of
from herdpy.agents.status import Status
from herdpy.server.agents.keeping import Keeping, standing
from herdpy.server.agents.run import Run
from herdpy.server.pane import AgentState, LivePane
from herdpy.server.signals import Signal, Signals
from herdpy.system import processes
from herdpy.system.processes import Process
from herdpy.system.shells import is_interactive_shell

#: The keys in `LivePane.carried` of its run, and of its OSC 7501 records.
RUN, RECORDS = "agent_run", "agent_records"


class Presence:
    def __init__(self, keeping: Keeping, signals: Signals) -> None:
        self.runs: dict[LivePane, Run] = {}
        #: The panes in which herdpy has launched an agent, or soon will, that has not appeared yet.
        self.expected: set[LivePane] = set()
        self.began: Signal[[LivePane]] = Signal()
        self._keeping = keeping
        self._signals = signals
        #: Runs that live on out of the foreground, as after Ctrl+Z.
        self._away: dict[LivePane, Run] = {}
        signals.foreground_changed.connect(lambda pane: self._follow(pane, pane.foreground or self._job(pane)))
        signals.pane_starting.connect(lambda pane, _environment: self.forget(pane))
        signals.pane_ended.connect(lambda pane, _code: self._shell_gone(pane))
        signals.pane_removed.connect(self._shell_gone)

    def look(self, pane: LivePane) -> Run | None:
        """The watcher misses an agent that a wrapper starts late, or that has taken the shell's place."""
        if pane.pty:
            self._follow(pane, self._job(pane))
        return self.runs.get(pane)

    def holds(self, pane: LivePane) -> bool:
        """Whether the agent of the pane's record is running or about to."""
        return pane in self.runs or pane in self._away or pane in self.expected

    def leader(self, pane: LivePane) -> Process | None:
        """That of the foreground job; none at a prompt."""
        leader = processes.describe(pane.pty.foreground_group()) if pane.pty else None
        return leader if leader and not is_interactive_shell(leader.argv) else None

    def _job(self, pane: LivePane) -> list[Process]:
        """Listing a job's members is dear, so a leader that tells enough stands for them."""
        if not pane.pty:
            return []
        group, run = pane.pty.foreground_group(), self.runs.get(pane)
        argv = processes.command_line(group)
        known = pane.foreground if pane.foreground and pane.foreground[0].pid == group else []
        if is_interactive_shell(argv):
            return known
        if run and run.pid == group and run.sighting and run.status.was_ready:
            return run.sighting.processes
        return processes.group_members(group) if run or not argv or may_start_agent(argv) else known

    def _follow(self, pane: LivePane, job: list[Process]) -> None:
        if pane not in self.runs and pane not in self._away and RUN in pane.carried:
            self._enter(pane, Run.from_json(pane.carried[RUN]))
        pids = {process.pid for process in job}
        run = self.runs.get(pane)
        if run and run.pid is not None and run.pid not in pids:
            self._away[pane] = self.runs.pop(pane)
            self._show_none(pane)
        if away := self._away.get(pane):
            if away.pid in pids:
                self._enter(pane, away)
            elif not away.is_alive:
                self.end(pane, wished=away.was_quit(pane))
        if sighting := recognise(job):
            self._see(pane, sighting)

    def _see(self, pane: LivePane, sighting: Sighting) -> None:
        run, manifest, launcher = self.runs.get(pane), sighting.manifest, sighting.processes[0]
        goes_on = bool(run and run.kind == manifest.kind and run.pid is not None)
        if run is None or not goes_on:
            run = Run(manifest.kind, launcher.pid, Status(since=time.time()))
        known = run.sighting
        run.pid, run.manifest, run.sighting = launcher.pid, manifest, sighting
        if known is None or known.processes[-1].pid != sighting.processes[-1].pid:
            run.folder = manifest.home.folder(processes.environment_of(sighting.processes[-1].pid), launcher.cwd)
        if known is None:
            self._record(pane, sighting, goes_on)
            self._enter(pane, run)

    def _record(self, pane: LivePane, sighting: Sighting, goes_on: bool) -> None:
        new = record_of(sighting, processes.environment_of(sighting.processes[0].pid))
        old = standing(pane.record.agent)
        old = old if old and old.kind == new.kind else None
        named = arguments.conversation_in(sighting.manifest, sighting.arguments)
        if old and (goes_on or pane in self.expected or (named and named == old.conversation)):
            new = replace(new, name=old.name)
        conversation, source = (old.conversation, old.source) if old and goes_on else (named, "argv")
        pane.record.job = None  # A wrapper's command line holds the prompt too.
        self._keeping.put(pane, new)
        self._keeping.set_conversation(pane, new.kind, conversation, source)

    def assume(self, pane: LivePane, kind: str, pid: int | None) -> Run:
        """Take a program's word that it is an agent."""
        run = Run(kind, pid, Status(since=time.time()))
        self._enter(pane, run)
        return run

    def _enter(self, pane: LivePane, run: Run) -> None:
        run.manifest = run.manifest or manifest_of(run.kind)
        self.runs[pane] = run
        self._away.pop(pane, None)
        self.expected.discard(pane)
        pane.agent = AgentState(run.kind, run.status.value, run.status.since)
        self.began.emit(pane)
        self._signals.redraw.emit()

    def end(self, pane: LivePane, wished: bool) -> None:
        """An end that the user did not wish for leaves the record, so that the agent returns at the next start."""
        run, screen, agent = self.runs.get(pane) or self._away.get(pane), pane.terminal.screen, pane.record.agent
        if run and run.manifest and by_rules(run.manifest, screen.title, []).source == "title":
            screen.set_title("")  # It would pass for the state of the next.
        self.forget(pane)
        self._signals.redraw.emit()
        if wished and run and agent and agent.kind == run.kind:
            self._keeping.quit(pane)

    def forget(self, pane: LivePane) -> None:
        self.runs.pop(pane, None)
        self._away.pop(pane, None)
        pane.carried.pop(RUN, None)
        pane.carried.pop(RECORDS, None)
        self._show_none(pane)

    def _shell_gone(self, pane: LivePane) -> None:
        self.expected.discard(pane)
        self.forget(pane)

    def _show_none(self, pane: LivePane) -> None:
        if pane.agent:
            pane.agent = None
            self._signals.redraw.emit()
