"""A line of progress on the terminal, while a snapshot's long work goes on."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from herdpy.errors import HerdpyError
from herdpy.protocol.client import Client
from herdpy.protocol.commands.snapshot import SnapshotProgress, progress_text
from herdpy.system.paths import SessionPaths

EVERY_S = 0.25


def _show(paths: SessionPaths, done: threading.Event) -> None:
    shown = False
    with suppress(HerdpyError, OSError):
        while not done.wait(EVERY_S):
            with Client(paths) as client:
                if text := progress_text(client.call(SnapshotProgress())):
                    shown = True
                    print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)
    if shown:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


@contextmanager
def showing_progress(paths: SessionPaths) -> Iterator[None]:
    done = threading.Event()
    thread = threading.Thread(target=_show, args=(paths, done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(1)
