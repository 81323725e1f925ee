"""Whether a shell has jobs that its end would take with it."""

import os
from contextlib import suppress

import psutil


def has_jobs(shell: int) -> bool:
    """A job has a process group of its own, unlike the helpers that a prompt runs."""
    with suppress(psutil.Error):
        for child in psutil.Process(shell).children():
            with suppress(OSError, psutil.Error):
                if os.getpgid(child.pid) != shell and child.status() != psutil.STATUS_ZOMBIE:
                    return True
    return False
