"""Work that outlives whoever began it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from herdpy.errors import HerdpyError

Result = TypeVar("Result")

log = logging.getLogger(__name__)
_tasks: set[asyncio.Task[Any]] = set()


def in_background(work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
    """The event loop does not keep a task alive by itself."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


async def to_the_end(work: Coroutine[Any, Any, Result]) -> Result:
    """The work goes on even if its caller goes away."""
    task = in_background(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        task.add_done_callback(_log_unheard)
        raise


def _log_unheard(task: asyncio.Task[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, HerdpyError):
        log.info("a request failed with %s after its caller had gone", error.code)
    elif error:
        log.error("a request failed after its caller had gone", exc_info=error)
