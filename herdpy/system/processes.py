"""Looking at, waiting for and ending the processes of a pane."""

import os
import select
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import psutil


class Process(NamedTuple):
    pid: int
    parent: int
    name: str
    argv: list[str]
    cwd: str
    started: float


def describe(pid: int) -> Process | None:
    """None if it has ended. What the user may not read is empty."""
    try:
        facts = psutil.Process(pid).as_dict(["ppid", "name", "cmdline", "cwd", "create_time"])
    except psutil.Error:
        return None
    return Process(pid, facts["ppid"], facts["name"], facts["cmdline"] or [], facts["cwd"] or "", facts["create_time"])


def environment_of(pid: int) -> dict[str, str]:
    try:
        return psutil.Process(pid).environ()
    except psutil.Error:
        return {}


def directory_of(pid: int) -> str:
    try:
        return psutil.Process(pid).cwd()
    except psutil.Error:
        return ""


def _where(ask: Callable[[int], int], wanted: set[int]) -> list[int]:
    found = []
    for pid in psutil.pids():
        try:
            if ask(pid) in wanted:
                found.append(pid)
        except OSError:
            continue
    return found


def group_members(group: int) -> list[Process]:
    """A job's processes, oldest first."""
    members = filter(None, map(describe, _where(os.getpgid, {group})))
    return sorted(members, key=lambda process: (process.pid != group, process.started, process.pid))


def signal_sessions(leaders: set[int], number: int) -> bool:
    """Signal all that these shells started, daemons aside. False if nothing is left."""
    found = False
    for pid in _where(os.getsid, leaders):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.status() != psutil.STATUS_ZOMBIE:
                process.send_signal(number)
                found = True
    return found


def exit_descriptor(pid: int) -> int:
    """A descriptor that becomes readable when the process ends, whether or not it is our child."""
    if sys.platform == "linux":
        return os.pidfd_open(pid)
    queue = select.kqueue()
    queue.control([select.kevent(pid, select.KQ_FILTER_PROC, fflags=select.KQ_NOTE_EXIT)], 0)
    return os.dup(queue.fileno())


def reap(pid: int) -> int | None:
    """The exit code, negative for a signal; None if the process was not our child."""
    try:
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    except ChildProcessError:
        return None


def boot_time() -> float:
    return psutil.boot_time()


def start_time(pid: int) -> float:
    """Seconds after the boot, so that setting the clock does not change it; -1 if the process has gone."""
    try:
        return round(psutil.Process(pid).create_time() - psutil.boot_time(), 2)
    except psutil.Error:
        return -1


def has_ended(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except (psutil.Error, OSError) as error:
        return isinstance(error, psutil.NoSuchProcess)


def command_line(pid: int) -> list[str]:
    try:
        return psutil.Process(pid).cmdline()
    except psutil.Error:
        return []
