"""Learning each agent's conversation id. Where the evidence is in doubt, it has none rather than a wrong one."""

import asyncio
import time

from herdpy.agents import arguments, traces
from herdpy.agents.attribution import AFTER_S, BEFORE_S, Turn, attribute, squeezed
from herdpy.agents.evidence import by_rules
from herdpy.agents.manifest import is_safe_id, search
from herdpy.agents.reports import ResumeReport
from herdpy.agents.status import AT_REST
from herdpy.server.agents.keeping import Keeping, standing
from herdpy.server.agents.presence import Presence
from herdpy.server.agents.run import Run
from herdpy.server.pane import WISH_S, LivePane
from herdpy.server.tasks import in_background

PID_FILE, OSC_7577, OPEN_FILE, LOG = "pid file", "OSC 7577", "open file", "prompt log"
#: The pauses before each reading of the log, once a turn has begun.
LOG_PAUSES_S = (0.4, 0.8, AFTER_S)
MAX_SCREENS = 12


def conversation_of(pane: LivePane) -> str | None:
    agent = standing(pane.record.agent)
    return agent.conversation if agent else None


class Conversations:
    def __init__(self, presence: Presence, keeping: Keeping) -> None:
        self._presence = presence
        self._keeping = keeping

    def learn(self, pane: LivePane, run: Run, conversation: str | None, source: str) -> None:
        """Only news counts: a source that still says what it said before does not undo a later one."""
        accepts = run.manifest.accepts if run.manifest else is_safe_id
        if (conversation is None or accepts(conversation)) and conversation != run.named.get(source):
            run.named[source] = conversation
            self._keeping.set_conversation(pane, run.kind, conversation, source)

    def read_pid_file(self, pane: LivePane, run: Run) -> None:
        if run.sighting and (spec := run.sighting.manifest.conversation.pid_file):
            named = (traces.in_pid_file(spec, run.folder, process) for process in run.sighting.processes)
            if conversation := next(filter(None, named), None):
                self.learn(pane, run, conversation, PID_FILE)

    def take_resume_report(self, pane: LivePane, run: Run, report: ResumeReport) -> None:
        """Only the id is taken from it, never the command."""
        if not run.sighting or report.pid not in run.pids:
            return
        manifest = run.sighting.manifest
        if conversation := arguments.conversation_in(manifest, arguments.parse(manifest, report.argv[1:])):
            self.learn(pane, run, conversation, OSC_7577)
        elif not report.argv and pane.just_had_a_key:  # It may also clear when it is told to shut down.
            self._forget(pane, run)

    def _forget(self, pane: LivePane, run: Run) -> None:
        run.turn = None
        run.named = {source: named for source, named in run.named.items() if source in (PID_FILE, OPEN_FILE)}
        self._keeping.set_conversation(pane, run.kind, None, "")

    def follow_screen(self, pane: LivePane, run: Run, lines: list[str], before: list[str], turn_began: bool) -> None:
        """`before` is what it showed when it was last looked at."""
        if not run.sighting:
            return
        if self._has_switched(pane, run, lines):
            self._forget(pane, run)
        if turn_began:
            run.turn = Turn(time.time(), [squeezed("".join(before))])
            in_background(self._trace(pane, run, run.turn))
        if run.turn and len(run.turn.screens) < MAX_SCREENS and time.time() < run.turn.began + AFTER_S:
            run.turn.screens.append(squeezed("".join(lines)))
        if (fresh := run.sighting.manifest.conversation.fresh) and run.status.value in AT_REST:
            used_since, is_fresh = run.used_since, search(fresh.screen, "\n".join(lines))
            run.used_since = None if is_fresh else used_since or time.monotonic()
            # With no key, it is only drawing: an agent that resumes shows its banner before its messages.
            if is_fresh and used_since and pane.last_key_at > used_since and not run.named.get(OSC_7577):
                in_background(self._check_fresh(pane, run, fresh.path, run.turn))

    def _has_switched(self, pane: LivePane, run: Run, lines: list[str]) -> bool:
        """An agent that names its conversation at all times needs no watching."""
        manifest, title = run.manifest, pane.terminal.screen.title
        if not (manifest and manifest.conversation.switch) or run.named.get(OSC_7577) or run.named.get(PID_FILE):
            return False
        spec, state = manifest.conversation.switch, by_rules(manifest, title, lines).state
        return run.switch.has_switched(spec, title, lines, state, pane.last_key_at, time.monotonic())

    async def _check_fresh(self, pane: LivePane, run: Run, path: str, turn: Turn | None) -> None:
        """Clearing the screen looks like starting a new conversation, but writes no file; a redrawing soon ends."""
        since, key_at = time.time() - WISH_S, pane.last_key_at
        await asyncio.sleep(LOG_PAUSES_S[0])
        is_new = not path or await asyncio.to_thread(lambda: any(traces.written_since(path, run.folder, since)))
        was_redrawing = run.used_since and pane.last_key_at == key_at
        if is_new and not was_redrawing and self._presence.runs.get(pane) is run and run.turn is turn:
            self._forget(pane, run)

    async def _trace(self, pane: LivePane, run: Run, turn: Turn) -> None:
        assert run.sighting
        spec, members = run.sighting.manifest.conversation, run.sighting.processes

        def still_wanted() -> bool:
            exact = any(named for source, named in run.named.items() if source not in (LOG, OPEN_FILE))
            return self._presence.runs.get(pane) is run and run.turn is turn and not exact

        for pause in LOG_PAUSES_S:
            await asyncio.sleep(pause)
            if spec.open_file and still_wanted():
                held = await asyncio.to_thread(traces.in_open_files, spec.open_file, members)
                if held and still_wanted():
                    self.learn(pane, run, held, OPEN_FILE)
                    if held == conversation_of(pane):
                        continue
            if spec.log and still_wanted():
                prompts = await asyncio.to_thread(traces.prompts_since, spec.log, run.folder, turn.began - 2 * BEFORE_S)
                if still_wanted():
                    self._attribute(pane, run, turn, prompts)

    def _attribute(self, pane: LivePane, run: Run, turn: Turn, prompts: list[traces.Prompt]) -> None:
        others = [(other, its) for other, its in self._presence.runs.items() if its is not run]
        rivals = [(its.turn, conversation_of(other)) for other, its in others if its.folder == run.folder]
        current = run.named[LOG] = conversation_of(pane)
        self.learn(pane, run, attribute(prompts, turn, current, rivals), LOG)
