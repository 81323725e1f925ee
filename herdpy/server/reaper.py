"""Ending the processes of closed panes: a hang-up, then a kill for whatever ignores it."""

import asyncio
import signal
import time

from herdpy.server.tasks import in_background
from herdpy.system import processes

PATIENCE_S = 2.0
FIRST_LOOK_S = 0.005


class Reaper:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def end(self, shells: set[int]) -> None:
        """End these shells and all that they started, daemons aside."""
        if shells:
            task = in_background(_end(shells))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finished(self) -> None:
        await asyncio.gather(*self._tasks)


async def _end(shells: set[int]) -> None:
    """It waits on the loop, as waiting in threads would take them all."""

    async def send(number: int) -> bool:
        return await asyncio.to_thread(processes.signal_sessions, shells, number)

    deadline, pause = time.monotonic() + PATIENCE_S, FIRST_LOOK_S
    await send(signal.SIGHUP)
    await send(signal.SIGCONT)
    while await send(0 if time.monotonic() < deadline else signal.SIGKILL):
        if time.monotonic() > deadline + PATIENCE_S:
            return  # Stuck in the kernel.
        await asyncio.sleep(pause)
        pause = min(2 * pause, 0.2)
    for shell in shells:
        await asyncio.to_thread(processes.reap, shell)
