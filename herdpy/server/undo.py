"""Undo and redo. Steps are found by comparing arrangements, so every source of change is covered."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import NamedTuple

from herdpy.errors import HerdpyError
from herdpy.model.arrangement import Arrangement
from herdpy.model.records import Pane
from herdpy.model.session import Location, Session
from herdpy.server.closing import Closing
from herdpy.server.panes import Panes
from herdpy.server.restorer import Restorer
from herdpy.server.signals import Signals
from herdpy.server.temporary import temporary_ids
from herdpy.server.watcher import Watcher
from herdpy.system.background import has_jobs

MAX_STEPS = 100
#: A longer pause ends a run of changes.
RUN_PAUSE_S = 10.0
_ZOOMING = "zoom"


@dataclass
class Step:
    before: Arrangement
    after: Arrangement


class Travel(NamedTuple):
    #: Where the change shows.
    place: Location
    #: The panes that would have closed, had nothing been running in them.
    spared: list[Pane]


class Undo:
    def __init__(
        self, session: Session, signals: Signals, panes: Panes, closing: Closing, restorer: Restorer, watcher: Watcher
    ) -> None:
        self.done: deque[Step] = deque(maxlen=MAX_STEPS)
        self.undone: deque[Step] = deque(maxlen=MAX_STEPS)
        self._session = session
        self._signals = signals
        self._panes = panes
        self._closing = closing
        self._restorer = restorer
        self._watcher = watcher
        self._now = self._arrangement()
        self._held = False
        self._run: object = None
        self._run_at = 0.0
        signals.changed.connect(self._note)

    def _arrangement(self) -> Arrangement:
        return Arrangement(self._session, temporary_ids(self._panes))

    @contextmanager
    def one_step(self, run: object = None, patient: bool = False) -> Iterator[None]:
        """What changes in here is one step, which takes in the step before if that was of the same `run`.

        A pause ends a run, unless it is `patient`.
        """
        held, self._held = self._held, True
        try:
            yield
        finally:
            self._held = held
            self._note(run, patient)

    def _note(self, run: object = None, patient: bool = False) -> None:
        if self._held:
            return
        before, self._now = self._now, self._arrangement()
        if before.looks_like(self._now):
            if self.done and self.done[-1].after is before:
                self.done[-1].after = self._now  # So that redo brings back the focus that followed the change.
        elif before.has_shape_of(self._now):
            self._add(before, _ZOOMING, patient=True)
        elif before.panes and self._now.panes:
            self._add(before, run, patient)

    def _add(self, before: Arrangement, run: object, patient: bool) -> None:
        now = time.monotonic()
        if run is not None and run == self._run and (patient or now - self._run_at < RUN_PAUSE_S):
            before = self.done.pop().before
        self._run, self._run_at = run, now
        self.undone.clear()
        if before.looks_like(self._now):
            self._run = None
        else:
            self.done.append(Step(before, self._now))

    def undo(self) -> Travel:
        if not self.done:
            raise HerdpyError("nothing_to_undo", "there is nothing to undo")
        travel = self._travel(self.done[-1].after, self.done[-1].before)
        self.undone.append(self.done.pop())
        return travel

    def redo(self) -> Travel:
        if not self.undone:
            raise HerdpyError("nothing_to_redo", "there is nothing to redo")
        travel = self._travel(self.undone[-1].before, self.undone[-1].after)
        self.done.append(self.undone.pop())
        return travel

    def _travel(self, origin: Arrangement, target: Arrangement) -> Travel:
        self._held, self._run = True, None
        try:
            self._bring_back(target)
            spared = self._close_idle(origin.panes.keys() - target.panes.keys())
            target.impose(self._session, target.tabs_unlike(origin))
            self._signals.changed.emit()
        finally:
            self._held, self._now = False, self._arrangement()
        return Travel(target.place_of_change(origin, self._session), spared)

    def _bring_back(self, target: Arrangement) -> None:
        for closed in self._session.closed[::-1]:
            if any(pane.id in target.panes for pane in closed.panes):
                self._restorer.reopen(closed)
        # What closed too long ago has lost its history, but still has its record.
        for workspace in target.workspaces:
            tabs = [replace(tab, panes=[p for p in tab.panes if not self._panes.get(p.id)]) for tab in workspace.tabs]
            if tabs := [tab for tab in tabs if tab.panes]:
                self._restorer.land([deepcopy(replace(workspace, tabs=tabs))], lambda _: None)

    def _close_idle(self, pane_ids: set[str]) -> list[Pane]:
        """Returns the rest."""
        spared: list[Pane] = []
        for workspace in self._session.workspaces[:]:
            leaving = [pane for pane in workspace.panes if pane.id in pane_ids]
            spared += filter(self._is_busy, leaving)
            if idle := [pane for pane in leaving if pane not in spared]:
                self._closing.close(idle)
        return spared

    def _is_busy(self, record: Pane) -> bool:
        pane = self._panes[record.id]
        self._watcher.look(pane)
        return pane.pty is not None and (bool(pane.foreground) or has_jobs(pane.pty.pid))
