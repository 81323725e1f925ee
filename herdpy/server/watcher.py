"""Following each pane's directory and foreground job. It looks only after output, so an idle pane costs nothing."""

import asyncio
import os
import time
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from herdpy.model.records import Job
from herdpy.server.pane import GRACE_S, LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.system import jobs, processes

LOOK_AFTER_S = 0.15
#: A job may change silently soon after it starts: a wrapper executes the real program, say.
LOOK_AGAIN_S = 1.0
TURN_S = 0.004
#: How long a restored job may take to appear, behind a slow rc file.
LAUNCH_S = 30.0


class Watcher:
    def __init__(self, panes: Panes, signals: Signals) -> None:
        self._panes = panes
        self._signals = signals
        self._loop = asyncio.get_running_loop()
        self._due: dict[LivePane, None] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._seen: dict[LivePane, tuple[object, jobs.Foreground]] = {}
        #: Jobs that stay in their pane's record though they do not run, and the timers that drop them.
        self._lingering: dict[LivePane, asyncio.TimerHandle] = {}
        signals.output.connect(self.look_soon)
        signals.pane_starting.connect(self._starting)
        signals.pane_ended.connect(lambda pane, _code: self._forget(pane))
        signals.pane_removed.connect(self._forget)

    def look_soon(self, pane: LivePane) -> None:
        self._due[pane] = None
        if not self._timer:
            self._timer = self._loop.call_later(LOOK_AFTER_S, self._look_at_due)

    def _look_at_due(self) -> None:
        deadline, self._timer = time.monotonic() + TURN_S, None
        while self._due and time.monotonic() < deadline:
            self.look(next(iter(self._due)))
        if self._due and not self._timer:
            self._timer = self._loop.call_later(TURN_S, self._look_at_due)

    def catch_up(self, pane: LivePane) -> None:
        """Take now the look that was coming."""
        if pane in self._due:
            self.look(pane)

    def look(self, pane: LivePane) -> None:
        self._due.pop(pane, None)
        if not pane.pty:
            return
        group = pane.pty.foreground_group()
        identity = (group, processes.command_line(group))
        if pane not in self._seen or self._seen[pane][0] != identity:
            self._seen[pane] = (identity, jobs.foreground(pane.pty.pid, group))
            self._follow_job(pane, self._seen[pane][1])
        elif pane in self._lingering and _user_moved_on(pane):
            self._drop_job(pane)
        self._follow_directory(pane, self._seen[pane][1].shell)

    def _look_thoroughly(self, pane: LivePane) -> None:
        """A job can change while its leader stays the same."""
        self._seen.pop(pane, None)
        self.look(pane)

    def look_at_all(self, settle: bool) -> None:
        """Before a last save. To `settle` is to take the jobs that have ended as gone for good."""
        for pane in self._panes:
            self._look_thoroughly(pane)
            if settle and pane in self._lingering and pane.carried.get("job_seen"):
                self._drop_job(pane)
        self._signals.last_look.emit(settle)

    async def look_at_each(self) -> None:
        """Before a save that somebody asked for. Typing goes on meanwhile."""
        for pane in self._panes:
            self._look_thoroughly(pane)
            await asyncio.sleep(0)
        self._signals.last_look.emit(False)

    def _follow_directory(self, pane: LivePane, shell: int) -> None:
        actual = processes.directory_of(shell)
        if not actual or actual == pane.cwd or _same_place(actual, pane.cwd):
            return
        # The shell's own name for the place keeps the symbolic links that the user went through.
        with suppress(ValueError):
            reported = unquote(urlsplit(pane.terminal.commands.directory_url).path, errors="surrogateescape")
            actual = reported if _same_place(actual, reported) else actual
        pane.cwd = pane.record.cwd = actual
        self._signals.changed.emit()

    def _follow_job(self, pane: LivePane, job: jobs.Foreground) -> None:
        before, pane.foreground = pane.foreground, job.members
        if job.members and not before:
            self._loop.call_later(LOOK_AGAIN_S, self._look_afresh, pane)
        if job.members != before:
            self._signals.foreground_changed.emit(pane)
            self._signals.redraw.emit()
        if pane.question:
            return
        argv, plain = jobs.command_of(job)
        if pane.agent:  # It has a record of its own, which leaves its prompt out.
            self._drop_job(pane)
        elif argv:
            self._stop_lingering(pane)
            if not before or "job_seen" not in pane.carried:
                pane.carried["job_seen"] = time.monotonic()
            self._record(pane, Job(tuple(argv), jobs.launch_directory(job), offered=not plain))
        elif _user_moved_on(pane):
            self._drop_job(pane)
        elif pane.record.job and pane not in self._lingering:
            self._lingering[pane] = self._loop.call_later(GRACE_S if before else LAUNCH_S, self._drop_job, pane)

    def _look_afresh(self, pane: LivePane) -> None:
        if pane.foreground:
            self._seen.pop(pane, None)
            self.look_soon(pane)

    def _record(self, pane: LivePane, job: Job | None) -> None:
        if job != pane.record.job:
            pane.record.job = job
            self._signals.changed.emit()

    def _drop_job(self, pane: LivePane) -> None:
        self._stop_lingering(pane)
        self._record(pane, None)

    def _stop_lingering(self, pane: LivePane) -> None:
        if timer := self._lingering.pop(pane, None):
            timer.cancel()

    def _starting(self, pane: LivePane, _environment: dict[str, str]) -> None:
        pane.carried.pop("job_seen", None)
        self._forget(pane)

    def _forget(self, pane: LivePane) -> None:
        self._stop_lingering(pane)
        self._seen.pop(pane, None)
        self._due.pop(pane, None)


def _user_moved_on(pane: LivePane) -> bool:
    """The Enter that started a job is no wish that it end."""
    return pane.just_had_a_key and pane.last_key_at > float(pane.carried.get("job_seen", 0))


def _same_place(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return False
