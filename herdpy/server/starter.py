"""Carrying out a pane's start, and asking the user about what may not start by itself."""

from dataclasses import replace
from functools import partial

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.records import Job
from herdpy.persist.starts import Start, Surroundings, choose_starts
from herdpy.server.agents.keeping import Keeping
from herdpy.server.agents.resumes import Resumes
from herdpy.server.closing import Closing
from herdpy.server.pane import LivePane, Question
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals

#: The badges of the questions that outlive a server.
OFFERED, EXITED = "offered", "exited"


class Starter:
    def __init__(
        self, panes: Panes, signals: Signals, config: Config, closing: Closing, resumes: Resumes, keeping: Keeping
    ) -> None:
        self._resumes = resumes
        self._keeping = keeping
        self._panes = panes
        self._signals = signals
        self._config = config
        self._closing = closing
        signals.pane_ended.connect(self._ended)

    def start(self, pane: LivePane, start: Start) -> None:
        if start.pane.cwd and start.cwd != start.pane.cwd:
            pane.say(f"{start.pane.cwd} is missing, so this shell is in {start.cwd}")
        if start.of_agent and (start.kind == "shell" or self._is_open_elsewhere(pane)):
            if start.kind == "shell":
                pane.say(start.reason)
            self._keeping.put(pane, None)
            self._spawn(pane, start.cwd, None)
        elif start.kind == "resume":
            self._keeping.undo_quit(pane)
            self._resumes.queue(pane, partial(self._spawn, pane, start.cwd, start.job))
        elif start.kind != "offer":
            self._spawn(pane, start.cwd, start.job)
        elif start.job:
            pane.say(f"Enter runs: {start.job.text}")
            if self._spawn(pane, start.cwd, None):
                self._offer(pane, start)

    def _offer(self, pane: LivePane, start: Start) -> None:
        accept = partial(self._accept, pane, start)
        decline = partial(self._decline_agent if start.of_agent else self._decline, pane)
        self._ask(pane, Question(OFFERED, {"enter": ("run it", accept)}, decline))

    def offer_again(self, pane: LivePane) -> None:
        """What the last server had offered in a shell that lives on."""
        (start,) = choose_starts([pane.record], Surroundings.here(self._config.settings.session, resume=False))
        if start.kind == "offer":
            self._offer(pane, start)

    def _is_open_elsewhere(self, pane: LivePane) -> bool:
        if holder := self._resumes.holder(pane):
            pane.say(f"its conversation is open in pane {holder.record.runtime_id}")
        return holder is not None

    def _spawn(self, pane: LivePane, cwd: str, job: Job | None) -> bool:
        if job and job.unset:
            job = replace(job, argv=("env", *(f"-u{name}" for name in job.unset), *job.argv))
        try:
            self._panes.spawn(pane, cwd, job)
        except HerdpyError as error:
            self._signals.tell(error.message, "error")
            self._leave_exited(pane, error.message)
            return False
        self._signals.redraw.emit()
        return True

    def _ask(self, pane: LivePane, question: Question) -> None:
        pane.question = question
        self._signals.redraw.emit()

    def _accept(self, pane: LivePane, start: Start) -> None:
        """The waiting shell has had no input, so nothing is lost in replacing it with one that has the job."""
        assert start.job
        self._panes.hang_up([pane])
        pane.terminal.screen.forget_program()
        pane.feed(b"\r\x1b[K")
        spawn = partial(self._spawn, pane, start.cwd, replace(start.job, offered=False))
        if not start.of_agent:
            spawn()
        elif self._is_open_elsewhere(pane):
            self._spawn(pane, start.cwd, None)
        else:
            self._keeping.undo_quit(pane)
            self._resumes.launch(pane, spawn)

    def _decline_agent(self, pane: LivePane) -> None:
        """A conversation that would have resumed is offered once more before it is forgotten."""
        agent = pane.record.agent
        kept = agent and agent.conversation and not agent.offered and agent.quit_at is None
        self._keeping.put(pane, replace(agent, offered=True) if agent and kept else None)

    def _decline(self, pane: LivePane) -> None:
        pane.record.job = None
        self._signals.changed.emit()

    def _ended(self, pane: LivePane, code: int | None) -> None:
        signalled = code is not None and code < 0
        if pane.just_had_a_key and not signalled:
            self._closing.close([pane.record], confirmed=False)
            return
        how = "" if code is None else f" by signal {-code}" if signalled else f" with code {code}"
        self._leave_exited(pane, f"the shell ended{how}")

    def _leave_exited(self, pane: LivePane, why: str) -> None:
        pane.terminal.screen.forget_program()
        pane.say(f"{why} · Enter restarts it · Ctrl+D closes the pane")
        self.ask_about_exit(pane)

    def ask_about_exit(self, pane: LivePane) -> None:
        restart, close = partial(self._restart, pane), partial(self._closing.close, [pane.record])
        self._ask(pane, Question(EXITED, {"enter": ("restart", restart), "ctrl+d": ("close", close)}))

    def _restart(self, pane: LivePane) -> None:
        (start,) = choose_starts([pane.record], Surroundings.here(self._config.settings.session))
        self.start(pane, start)
