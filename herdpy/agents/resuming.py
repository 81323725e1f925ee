"""From an agent's record to the command that brings it back. The record may come from anybody's bundle."""

import glob
import os
from collections.abc import Sequence

from herdpy.agents import arguments
from herdpy.agents.manifest import ID, Manifest
from herdpy.model.records import Agent, Job


def _job(manifest: Manifest, agent: Agent, command: Sequence[str]) -> Job:
    words = arguments.parse(manifest, agent.options)
    folder = words.plain[:1] if manifest.launch.carry_folder else []
    variables = manifest.launch.variables
    return Job(
        (*command, *folder, *arguments.carried(manifest, words)[0]),
        agent.cwd,
        {name: value for name, value in agent.env.items() if name in variables},
        agent.offered,
        tuple(name for name in agent.unset if name in variables),
    )


def is_unused(manifest: Manifest, agent: Agent) -> bool:
    """Whether the agent keeps transcripts here, and has none of this conversation."""
    pattern = manifest.resume.transcript
    if not (pattern and manifest.resume.unused and agent.conversation):
        return False
    folder = manifest.home.folder(agent.env, agent.cwd)
    kept_here = os.path.isdir(os.path.join(folder, pattern.partition("/")[0]))
    return kept_here and not glob.glob(pattern.replace(ID, glob.escape(agent.conversation)), root_dir=folder)


def resume_job(manifest: Manifest, agent: Agent) -> Job | None:
    """None if there is no sound id, or no way to resume."""
    conversation = agent.conversation
    if not (conversation and manifest.resume.command and manifest.accepts(conversation)):
        return None
    command = manifest.resume.unused if is_unused(manifest, agent) else manifest.resume.command
    return _job(manifest, agent, [word.replace(ID, conversation) for word in command])


def picker_job(manifest: Manifest, agent: Agent) -> Job:
    """An agent with no picker starts afresh: "the latest" may be another pane's."""
    return _job(manifest, agent, manifest.resume.picker or manifest.programs[:1])
