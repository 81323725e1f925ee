"""What hooks and scripts report of the agent in a pane."""

import os

import psutil

from herdpy.agents.catalog import kind_named, manifest_of
from herdpy.agents.evidence import Evidence, one_line
from herdpy.agents.manifest import is_safe_id
from herdpy.agents.recognition import identify
from herdpy.errors import HerdpyError
from herdpy.protocol.commands import pane_agent as commands
from herdpy.server.agents.conversations import PID_FILE, Conversations
from herdpy.server.agents.keeping import Keeping
from herdpy.server.agents.presence import Presence
from herdpy.server.agents.run import Run
from herdpy.server.agents.service import AgentService
from herdpy.server.pane import LivePane
from herdpy.system import processes

MAX_SOURCES = 32


def _is_stray(pane: LivePane, run: Run | None, pid: int) -> bool:
    """Whether a hook ran for an agent that only inherited the pane's variables: a nested one, or a shared daemon."""
    try:
        ancestors = [parent.pid for parent in psutil.Process(pid).parents()]
    except psutil.Error:
        return False
    agent = next((each for each in ancestors if identify(processes.command_line(each))), None)
    if agent is None or (run and agent in run.pids):
        return False
    return processes.environment_of(agent).get("HERDPY_PANE") == pane.id


def _is_in_order(pane: LivePane, source: str, number: int | None) -> bool:
    if number is None:
        return True
    latest: dict[str, int] = pane.carried.setdefault("report_numbers", {})
    if number <= latest.get(source, -1):
        return False
    latest[source] = number
    if len(latest) > MAX_SOURCES:
        del latest[next(iter(latest))]
    return True


def _conversation(command: commands.ReportsSession, kind: str) -> str | None:
    manifest = manifest_of(kind)
    path = command.agent_session_path if manifest and manifest.conversation.paths else None
    value = path or command.agent_session_id
    if value and not (manifest.accepts(value) if manifest else is_safe_id(value)):
        raise HerdpyError("invalid_params", f"{value[:80]!r} cannot be the id of a conversation of {kind}")
    return value


class Reporting:
    def __init__(
        self, presence: Presence, conversations: Conversations, keeping: Keeping, service: AgentService
    ) -> None:
        self._presence = presence
        self._conversations = conversations
        self._keeping = keeping
        self._service = service

    def report(self, pane: LivePane, command: commands.ReportsSession) -> None:
        """A report about another kind of agent than the one seen in the pane comes from a nested one."""
        kind, run = kind_named(command.agent), self._presence.look(pane)
        conversation = _conversation(command, kind)
        if (run and run.sighting and run.kind != kind) or (command.pid and _is_stray(pane, run, command.pid)):
            return
        if not _is_in_order(pane, command.source, command.seq):
            return
        if run is None or run.kind != kind:
            run = self._presence.assume(pane, kind, self._job_of(pane))
        if isinstance(command, commands.PaneReportAgent):
            detail = f"{command.source} reported {command.state}"
            run.report = Evidence(command.state, "report", detail, one_line(command.message or ""))
            run.reporter = command.source
        self._service.refresh(pane)
        if conversation and not run.named.get(PID_FILE):
            self._conversations.learn(pane, run, conversation, command.source)

    def _job_of(self, pane: LivePane) -> int | None:
        """The job that a report is about is not the command that makes it."""
        leader = self._presence.leader(pane)
        return leader.pid if leader and "herdpy" not in map(os.path.basename, leader.argv[:3]) else None

    def withdraw(self, pane: LivePane, source: str | None, number: int | None) -> None:
        run = self._presence.look(pane)
        if run and source in (None, run.reporter) and _is_in_order(pane, run.reporter, number):
            run.report, run.reporter = None, ""
            self._service.refresh(pane)

    def release(self, pane: LivePane, command: commands.PaneReleaseAgent) -> None:
        """An agent whose process is still seen stays; its hook may be saying goodbye because the machine is."""
        kind, run, agent = kind_named(command.agent), self._presence.look(pane), pane.record.agent
        if not _is_in_order(pane, command.source, command.seq):
            return
        if run is None:
            self._keeping.put(pane, None if agent and agent.kind == kind else agent)
        elif run.kind == kind and run.reporter in ("", command.source):
            if run.sighting:
                self.withdraw(pane, None, None)
            else:
                self._presence.end(pane, wished=run.pid is None or pane.just_had_a_key)
