"""Closing panes, and keeping them for a while so that they can be reopened."""

import asyncio
import time

from herdpy.model.records import Closed, Pane
from herdpy.model.session import Session
from herdpy.server.autosave import Autosave
from herdpy.server.pane import GRACE_S
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.watcher import Watcher

MAX_CLOSED = 10
KEPT_S = 3600.0


class Closing:
    def __init__(self, session: Session, panes: Panes, signals: Signals, autosave: Autosave, watcher: Watcher) -> None:
        self._session = session
        self._panes = panes
        self._signals = signals
        self._autosave = autosave
        self._watcher = watcher
        self._timer: asyncio.TimerHandle | None = None

    def close(self, records: list[Pane], confirmed: bool = True) -> None:
        """Close panes of one workspace."""
        panes = [self._panes[record.id] for record in records]
        for pane in panes:
            self._watcher.look(pane)
        workspace = self._session.find_pane(records[0].id).workspace
        self._session.close(workspace, {pane.id for pane in panes}, time.time(), confirmed)
        self._panes.remove(panes)
        for pane in panes:
            self._autosave.keep_closed(pane)
        self.expire()
        self._signals.changed.emit()

    def confirm_all(self) -> None:
        for closed in self._session.closed:
            closed.confirmed = True
        self._signals.changed.emit()

    def expire(self) -> None:
        now, closed = time.time(), self._session.closed
        for entry in closed:
            entry.confirmed |= now >= entry.closed_at + GRACE_S
        # However many end at once, none is dropped while it may yet turn out to be a shutdown.
        recent = [entry for entry in closed[-MAX_CLOSED:] if now < entry.closed_at + KEPT_S]
        closed[:] = [entry for entry in closed[:-MAX_CLOSED] if not entry.confirmed] + recent
        if self._timer:
            self._timer.cancel()
        if closed:
            self._timer = asyncio.get_running_loop().call_later(min(map(_due, closed)) - now, self._time_is_up)

    def _time_is_up(self) -> None:
        self.expire()
        self._signals.changed.emit()


def _due(closed: Closed) -> float:
    return closed.closed_at + (KEPT_S if closed.confirmed else GRACE_S)
