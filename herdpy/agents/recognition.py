"""Finding an agent among a job's processes, through the interpreters and wrappers that start it."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from herdpy.agents import arguments
from herdpy.agents.arguments import Arguments
from herdpy.agents.catalog import catalog
from herdpy.agents.manifest import Manifest
from herdpy.model.records import Agent
from herdpy.system.processes import Process

_is_interpreter = re.compile(r"node(js)?|bun|deno|(python|ruby|perl)[\d.]*|(ba|da|z|k)?sh|fish", re.I).fullmatch
_is_runner = re.compile(r"(np[mx]|pnp[mx]|yarn|bunx|uvx?|pipx|mise|make|just|time|timeout|op)( .*)?").fullmatch
_SUFFIX = re.compile(r"\.(exe|[cm]?js|ts|py|sh)$")
_INLINE_CODE = {"-c", "-e", "--eval", "-p", "--print"}
_TAKES_VALUE = {"-r", "--require", "--import", "--loader", "-W", "-X", "-o"}


class Sighting(NamedTuple):
    manifest: Manifest
    #: The process that the user started, then those that it hands the work to.
    processes: list[Process]
    arguments: Arguments


def may_start_agent(argv: Sequence[str]) -> bool:
    """Whether a job with this leader may come to hold an agent."""
    program = os.path.basename(argv[0]) if argv else ""
    return bool(_is_interpreter(program) or _is_runner(program) or identify(argv))


def _script_and_arguments(argv: Sequence[str]) -> Sequence[str]:
    if not _is_interpreter(os.path.basename(argv[0])):
        return argv
    rest = argv[1:]
    while rest and (rest[0].startswith("-") or rest[0] == "run"):
        if rest[0] in _INLINE_CODE:
            return []
        rest = rest[2:] if rest[0] in _TAKES_VALUE else rest[1:]
    return rest


def identify(argv: Sequence[str]) -> tuple[Manifest, Arguments] | None:
    """Which agent's program this is, interactive or not."""
    words = _script_and_arguments(argv) if argv else argv
    if not words:
        return None
    program = _SUFFIX.sub("", os.path.basename(words[0]))
    for manifest in catalog().manifests.values():
        if program in manifest.programs or any(part in words[0] for part in manifest.scripts):
            return manifest, arguments.parse(manifest, words[1:])
    return None


def recognise(job: Sequence[Process]) -> Sighting | None:
    """The outermost agent of a job whose processes come oldest first. What its tools run is not it."""
    found: Sighting | None = None
    for process in job:
        if not (identity := identify(process.argv)):
            continue
        manifest, words = identity
        if arguments.is_headless(manifest, words):
            if found is None:
                return None
        elif found is None:
            found = Sighting(manifest, [process], words)
        elif manifest is found.manifest and process.parent == found.processes[-1].pid:
            found.processes.append(process)
    return found


def record_of(sighting: Sighting, environment: Mapping[str, str]) -> Agent:
    """What it takes to launch it again. It has neither its prompt nor a secret."""
    manifest, (process, *_), words = sighting
    # $PWD is as it was at the launch, even if the agent has moved since.
    launched_in = environment.get("PWD", "")
    cwd = launched_in if os.path.isabs(launched_in) and os.path.isdir(launched_in) else process.cwd
    options, lost_some = arguments.carried(manifest, words)
    if manifest.launch.carry_folder:
        options[:0] = [word for word in words.plain[:1] if os.path.isdir(os.path.join(cwd, word))]
    variables = manifest.launch.variables if environment else ()
    return Agent(
        manifest.kind,
        cwd=cwd,
        options=tuple(options),
        env={name: environment[name] for name in variables if name in environment},
        unset=tuple(name for name in variables if name not in environment),
        offered=lost_some,  # What is lost may have restrained it, so it must not start by itself.
    )
