"""What runs in a terminal's foreground, as the command that would start it again."""

import os
import shlex
from typing import NamedTuple

import psutil

from herdpy.system import processes
from herdpy.system.processes import Process
from herdpy.system.shells import is_interactive_shell

_POWER_WORDS = {"reboot", "poweroff", "halt", "shutdown"}


class Foreground(NamedTuple):
    #: The innermost interactive shell: the user may have started one inside another.
    shell: int
    #: Leader first; none at a prompt.
    members: list[Process]


def foreground(pane_shell: int, group: int) -> Foreground:
    leader = processes.describe(group)
    if leader and is_interactive_shell(leader.argv) and not _is_unborn_job(leader, pane_shell):
        return Foreground(group, [])
    members = processes.group_members(group)
    if group == pane_shell:  # The shell was replaced by `exec`, or is not a shell that we know.
        return Foreground(pane_shell, [])
    return Foreground(members[0].parent if members else pane_shell, members)


def _is_unborn_job(process: Process, pane_shell: int) -> bool:
    """A shell that has forked and not yet executed, or that runs a loop for its parent, has no prompt."""
    return process.pid != pane_shell and len(processes.group_members(process.pid)) > 1


def _redirections(pid: int, terminal: int) -> list[str] | None:
    """How a process's standard streams differ from the terminal, as shell words; None if they do not."""
    words, plain = [], True
    try:
        modes = {file.fd: file.mode for file in psutil.Process(pid).open_files()}
        for fd, operator in enumerate(("<", ">", "2>")):
            link = f"/proc/{pid}/fd/{fd}"
            if os.stat(link).st_rdev == terminal:
                continue
            plain, target = False, os.readlink(link)
            if fd == 2 and target == os.readlink(f"/proc/{pid}/fd/1"):
                words.append("2>&1")
            elif os.path.isabs(target):
                words.append(operator + ">" * (fd > 0 and "a" in modes.get(fd, "")) + " " + shlex.quote(target))
    except (OSError, psutil.Error):
        pass
    return None if plain else words


def _ends_session(argv: list[str]) -> bool:
    """Such a command is running at the last save. Were it offered, a stray Enter would end the next session too."""
    names = [os.path.basename(word) for word in argv]
    if names[0].lower().startswith("python"):
        return "herdpy" in names[:4] and "stop" in names
    return next((name for name in names if name not in ("sudo", "doas", "systemctl")), "") in _POWER_WORDS


def command_of(job: Foreground) -> tuple[list[str], bool]:
    """Its argv, and whether that is a single program with nothing piped or redirected."""
    stages = [member for member in job.members if member.parent == job.shell and member.argv]
    if not stages or _ends_session(stages[0].argv):
        return [], False
    terminal = _terminal_of(job.shell)
    redirections = [_redirections(stage.pid, terminal) for stage in stages]
    if redirections == [None]:
        return stages[0].argv, True
    parts = (
        " ".join([shlex.join(stage.argv), *(words or [])]) for stage, words in zip(stages, redirections, strict=True)
    )
    return ["sh", "-c", " | ".join(parts)], False


def _terminal_of(pid: int) -> int:
    try:
        return os.stat(f"/proc/{pid}/fd/0").st_rdev
    except OSError:
        return -1


def launch_directory(job: Foreground) -> str:
    """The shell's, as the program may have changed its own."""
    return processes.directory_of(job.shell) or job.members[0].cwd
