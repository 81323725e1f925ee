"""Choosing how each pane starts."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from herdpy.config.settings import SessionSettings
from herdpy.model.records import Job, Pane

Kind = Literal["adopt", "resume", "rerun", "offer", "shell"]


@dataclass(frozen=True)
class Surroundings:
    """All that a plan knows of the machine."""

    settings: SessionSettings
    home: str
    is_directory: Callable[[str], bool]
    #: The panes whose processes still run.
    alive: Collection[str] = ()
    #: False offers everything, instead of starting it.
    resume: bool = True

    @classmethod
    def here(cls, settings: SessionSettings, alive: Collection[str] = (), resume: bool = True) -> "Surroundings":
        return cls(settings, os.path.expanduser("~"), can_enter, alive, resume)


class Start(NamedTuple):
    pane: Pane
    #: Where its shell starts: not `pane.cwd` if that is missing.
    cwd: str
    kind: Kind = "shell"
    job: Job | None = None
    reason: str = ""


def can_enter(path: str) -> bool:
    return os.path.isabs(path) and os.path.isdir(path) and os.access(path, os.X_OK)


def choose_starts(panes: list[Pane], around: Surroundings) -> list[Start]:
    return [_choose(pane, around) for pane in panes]


def _choose(pane: Pane, around: Surroundings) -> Start:
    if pane.id in around.alive:
        return Start(pane, pane.cwd, "adopt", reason="its processes were still running")
    cwd = next((path for path in (pane.cwd, around.home) if around.is_directory(path)), "/")
    job = pane.job
    if job is None or not job.argv:
        return Start(pane, cwd, reason="nothing else was running")
    program = os.path.basename(job.argv[0])
    objections = {
        "it runs only when you say so": job.offered,
        "--no-resume was given": not around.resume,
        f"{program} is not in session.rerun_programs": program not in around.settings.rerun_programs,
        "its directory is missing": not around.is_directory(job.cwd or pane.cwd),
    }
    if objection := next((reason for reason, holds in objections.items() if holds), None):
        return Start(pane, cwd, "offer", job, objection)
    return Start(pane, cwd, "rerun", job, f"{program} is in session.rerun_programs")
