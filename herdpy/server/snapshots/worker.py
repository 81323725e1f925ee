"""Running file work in a process of its own, where it cannot hold up a pane."""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.server.signals import Signals
from herdpy.server.tasks import in_background
from herdpy.system.paths import SessionPaths

MAX_LINE_BYTES = 64 << 20

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, paths: SessionPaths, signals: Signals) -> None:
        """A restore that a kill cut short is rolled back now."""
        self._state = paths.state
        self._signals = signals
        #: That of the job that is changing something.
        self.progress: Json | None = None
        if os.path.exists(os.path.join(paths.state, "snapshots", "journal")):
            in_background(self.tidy("recover"))

    async def tidy(self, job: str) -> None:
        """A job that nobody waits for. The next one makes up for its failure."""
        try:
            await self.run(job)
        except HerdpyError as error:
            log.warning("snapshots: %s failed with %s", job, error.code)

    async def run(self, job: str, **arguments: object) -> Json:
        """A method of `persist.snapshots.jobs.Jobs`."""
        argv = [sys.executable, "-P", "-m", "herdpy.persist.snapshots"]
        try:
            process = await asyncio.create_subprocess_exec(*argv, stdin=PIPE, stdout=PIPE, limit=MAX_LINE_BYTES)
        except OSError as error:
            raise HerdpyError("backend_error", f"the snapshot's worker cannot start: {error}") from None
        assert process.stdin and process.stdout
        process.stdin.write(json.dumps({"state": self._state, "job": job, "arguments": arguments}).encode())
        process.stdin.close()
        last = await self._listen(process.stdout, shows_progress=job != "diff")
        code = await process.wait()
        if "error" in last:
            raise HerdpyError(**last["error"])
        if "result" not in last:
            raise HerdpyError("backend_error", f"the snapshot's worker ended early, with code {code}")
        result: Json = last["result"]
        return result

    async def _listen(self, lines: asyncio.StreamReader, shows_progress: bool) -> Json:
        message: Json = {}
        async for line in lines:
            message = json.loads(line) if line.endswith(b"\n") else {}
            if "recovered" in message:
                log.warning("a restore was cut short: %s", message["recovered"])
                self._signals.tell(f"A restore was cut short: {message['recovered']}", "warning")
            if shows_progress:
                self.progress = message.get("progress")
        if shows_progress:
            self.progress = None
        return message
