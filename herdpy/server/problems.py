"""What has gone wrong with the saved state, for the UI and for `status`."""

import asyncio
import logging
from collections import deque

from herdpy.server.signals import Signals

MAX_PROBLEMS = 20

log = logging.getLogger(__name__)


class Problems:
    def __init__(self, signals: Signals) -> None:
        self._signals = signals
        self._loop = asyncio.get_running_loop()
        self.recent: deque[str] = deque(maxlen=MAX_PROBLEMS)

    def report(self, problem: str) -> None:
        """From any thread."""
        log.warning("%s", problem)
        self.recent.append(problem)
        self._loop.call_soon_threadsafe(self._signals.tell, problem, "warning")
