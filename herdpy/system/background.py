"""Whether a shell has jobs that its end would take with it."""

import os
from contextlib import suppress

import psutil

from herdpy.system.shells import is_interactive_shell


def has_jobs(shell: int) -> bool:
    """A job has a process group of its own, unlike the helpers of a prompt, or has replaced the shell."""
    with suppress(psutil.Error):
        process = psutil.Process(shell)
        if not is_interactive_shell(process.cmdline()):
            return True
        for child in process.children():
            with suppress(OSError, psutil.Error):
                if os.getpgid(child.pid) != shell and child.status() != psutil.STATUS_ZOMBIE:
                    return True
    return False
