"""The worker: one job from standard input; lines of progress, then a result or an error, to standard output.

It needs nothing of the server. If that goes away, the next line of progress fails, and a restore rolls back.
"""

import fcntl
import gc
import json
import os
import shutil
import sys
import time
from contextlib import suppress

from herdpy.errors import HerdpyError
from herdpy.persist import files
from herdpy.persist.snapshots.jobs import Jobs, Json
from herdpy.persist.snapshots.shelf import Shelf, explain

REPORT_EVERY_S = 0.1
#: The panes' programs go first.
NICENESS = 5


def _say(**message: object) -> None:
    data = json.dumps(message).encode() + b"\n"
    while data:
        data = data[os.write(1, data) :]


class _Reporter:
    def __init__(self) -> None:
        self._phase, self._due = "", 0.0

    def __call__(self, phase: str, done: int, total: int) -> None:
        if phase != self._phase or time.monotonic() >= self._due:
            self._phase, self._due = phase, time.monotonic() + REPORT_EVERY_S
            _say(progress={"phase": phase, "done": done, "total": total})


def _run(state: str, job: str, arguments: Json) -> Json:
    shelf, only_reads = Shelf(state), job == "diff"
    files.make_folder(shelf.root)
    # The worker of a server that was killed may still be at it.
    lock = os.open(shelf.root / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    fcntl.flock(lock, fcntl.LOCK_SH if only_reads else fcntl.LOCK_EX)
    # Only a name so far: deleting has to work on a full disk.
    scratch = shelf.root / "scratch" / str(os.getpid())
    jobs = Jobs(shelf, str(scratch), _Reporter())
    try:
        if not only_reads and (outcome := jobs.recover()):
            _say(recovered=outcome)
        result: Json = {} if job == "recover" else getattr(jobs, job)(**arguments)
    finally:
        shutil.rmtree(scratch if only_reads else scratch.parent, ignore_errors=True)
    return result


def main() -> None:
    gc.disable()
    os.nice(NICENESS)
    try:
        _say(result=_run(**json.load(sys.stdin)))
    except BrokenPipeError:
        pass
    except (OSError, HerdpyError) as error:
        with suppress(BrokenPipeError):
            _say(error={"code": getattr(error, "code", "backend_error"), "message": explain(error)})
    os._exit(0)


if __name__ == "__main__":
    main()
