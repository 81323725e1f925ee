"""Agents erase the scrollback whenever they redraw. They may erase only what they printed themselves."""

from functools import partial

from herdpy.server.pane import LivePane
from herdpy.server.signals import Signals
from herdpy.server.watcher import Watcher


class HistoryGuard:
    def __init__(self, watcher: Watcher, signals: Signals) -> None:
        self._watcher = watcher
        signals.pane_added.connect(self._guard)
        signals.pane_starting.connect(lambda pane, _environment: pane.mark_job_start())

    def _guard(self, pane: LivePane) -> None:
        pane.terminal.screen.erasable_from = partial(self._erasable_from, pane)

    def _erasable_from(self, pane: LivePane) -> int | None:
        self._watcher.look(pane)  # This may be the agent's very first output.
        return pane.job_start if pane.agent else None
