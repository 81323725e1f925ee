"""Choosing how each pane starts."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from herdpy.agents.catalog import manifest_of
from herdpy.agents.resuming import is_unused, picker_job, resume_job
from herdpy.config.settings import SessionSettings
from herdpy.model.records import Agent, Job, Pane
from herdpy.system.processes import boot_time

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
    booted_at: float = 0

    @classmethod
    def here(cls, settings: SessionSettings, alive: Collection[str] = (), resume: bool = True) -> "Surroundings":
        return cls(settings, os.path.expanduser("~"), can_enter, alive, resume, boot_time())


class Start(NamedTuple):
    pane: Pane
    #: Where its shell starts: not `pane.cwd` if that is missing.
    cwd: str
    kind: Kind = "shell"
    job: Job | None = None
    reason: str = ""
    #: Whether the start is about the pane's agent. If it is then a shell, another pane has the conversation.
    of_agent: bool = False


def can_enter(path: str) -> bool:
    return os.path.isabs(path) and os.path.isdir(path) and os.access(path, os.X_OK)


def choose_starts(panes: list[Pane], around: Surroundings) -> list[Start]:
    """A conversation goes to the pane in which it still runs, else to the first that wants it."""
    owners: dict[tuple[str, str], Pane] = {}
    for pane in sorted(panes, key=lambda pane: (pane.id not in around.alive, bool(pane.agent and pane.agent.offered))):
        if (agent := pane.agent) and agent.conversation and agent.quit_at is None:
            owners.setdefault((agent.kind, agent.conversation), pane)
    return [_choose(pane, around, owners) for pane in panes]


def _choose(pane: Pane, around: Surroundings, owners: dict[tuple[str, str], Pane]) -> Start:
    if pane.id in around.alive:
        return Start(pane, pane.cwd, "adopt", reason="its processes were still running")
    cwd = next((path for path in (pane.cwd, around.home) if around.is_directory(path)), "/")
    if agent := pane.agent:
        if (owner := owners.get((agent.kind, agent.conversation or ""), pane)) is not pane:
            return Start(pane, cwd, reason=f"its conversation belongs to pane {owner.runtime_id}", of_agent=True)
        if start := _for_agent(pane, agent, cwd, around):
            return start
    return _for_job(pane, cwd, around)


def _first(objections: dict[str, bool]) -> str | None:
    return next((reason for reason, holds in objections.items() if holds), None)


def _objections(job: Job, pane: Pane, around: Surroundings) -> dict[str, bool]:
    return {
        "it runs only when you say so": job.offered,
        "--no-resume was given": not around.resume,
        "its directory is missing": not around.is_directory(job.cwd or pane.cwd),
    }


def _for_agent(pane: Pane, agent: Agent, cwd: str, around: Surroundings) -> Start | None:
    manifest = manifest_of(agent.kind)
    # A reboot since is a sign that the key before its end was not what ended it.
    was_quit = agent.quit_at is not None and agent.quit_at > around.booted_at
    if manifest is None or (was_quit and pane.job):
        return None
    job = resume_job(manifest, agent)
    if job is None:
        if agent.quit_at is not None or not agent.cwd:  # With no directory, it was never seen to run here.
            return None
        why = "its conversation is not known" if manifest.resume.command else f"{agent.kind} cannot resume"
        return Start(pane, cwd, "offer", picker_job(manifest, agent), why, of_agent=True)
    objections = _objections(job, pane, around) | {
        "session.resume_agents_on_restore is off": not around.settings.resume_agents_on_restore,
        "you had just quit it": was_quit,
    }
    if objection := _first(objections):
        return Start(pane, cwd, "offer", job, objection, of_agent=True)
    why = "its conversation has no messages, so it starts afresh" if is_unused(manifest, agent) else "it was running"
    return Start(pane, cwd, "resume", job, why, of_agent=True)


def _for_job(pane: Pane, cwd: str, around: Surroundings) -> Start:
    job = pane.job
    if job is None or not job.argv:
        return Start(pane, cwd, reason="nothing else was running")
    program = os.path.basename(job.argv[0])
    unlisted = {f"{program} is not in session.rerun_programs": program not in around.settings.rerun_programs}
    if objection := _first(_objections(job, pane, around) | unlisted):
        return Start(pane, cwd, "offer", job, objection)
    return Start(pane, cwd, "rerun", job, f"{program} is in session.rerun_programs")
