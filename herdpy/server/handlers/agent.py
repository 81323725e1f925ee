import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

from herdpy.agents.catalog import catalog, kind_named, manifest_of
from herdpy.agents.evidence import NONE
from herdpy.agents.resuming import resume_job
from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.commands import agent as commands
from herdpy.protocol.commands.pane_wait import MAX_TIMEOUT_MS
from herdpy.server.agents.directory import Directory, kind_of
from herdpy.server.agents.keeping import standing
from herdpy.server.agents.presence import Presence
from herdpy.server.agents.states import States, all_evidence, screen_lines
from herdpy.server.agents.talk import READY_S, Talk
from herdpy.server.caller import Caller
from herdpy.server.describe import BY_URGENCY
from herdpy.server.handlers.pane_io import press_keys, read_pane
from herdpy.server.pane import AgentState, LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals


def _state(pane: LivePane) -> AgentState:
    return pane.agent or AgentState(kind_of(pane))


def _urgency(pane: LivePane) -> tuple[int, float]:
    return BY_URGENCY.index(_state(pane).status), _state(pane).since


def _info(directory: Directory, pane: LivePane) -> Json:
    return {"type": "agent_info", "agent": directory.info(pane)}


@asynccontextmanager
async def _within(milliseconds: int | None, pane: LivePane, stage: list[str]) -> AsyncIterator[None]:
    """The last of `stage` says how far the request had got."""
    try:
        async with asyncio.timeout(None if milliseconds is None else milliseconds / 1000):
            yield
    except TimeoutError:
        seen = f"the agent in pane {pane.record.runtime_id} is {_state(pane).status}"
        raise HerdpyError("timeout", "; ".join([f"after {milliseconds} ms {seen}", *stage[-1:]])) from None


def list_all(_command: commands.AgentList, directory: Directory) -> Json:
    return {"type": "agent_list", "agents": [directory.info(pane) for pane in sorted(directory.all(), key=_urgency)]}


def get(command: commands.AgentGet, caller: Caller, directory: Directory) -> Json:
    return _info(directory, directory.find(command.target, caller))


def read(command: commands.AgentRead, caller: Caller, directory: Directory) -> Awaitable[Json]:
    pane = directory.find(command.target, caller)
    return read_pane(directory.place(pane), pane, command)


def focus(command: commands.AgentFocus, caller: Caller, directory: Directory, states: States) -> Json:
    pane = directory.find(command.target, caller)
    caller.go_to(directory.place(pane))
    states.mark_seen(pane)
    return _info(directory, pane)


def go_to_next(
    _command: commands.AgentNext,
    caller: Caller,
    directory: Directory,
    presence: Presence,
    states: States,
    signals: Signals,
) -> None:
    """The blocked come before the done, and among each the one that has waited longest."""
    waiting = sorted((pane for pane in presence.runs if _state(pane).status in ("blocked", "done")), key=_urgency)
    if not waiting:
        signals.tell("No agent needs you")
        return
    following = next((index + 1 for index, pane in enumerate(waiting) if pane.id == caller.focus.pane.id), 0)
    pane = waiting[following % len(waiting)]
    caller.go_to(directory.place(pane))
    states.mark_seen(pane)


def rename(command: commands.AgentRename, caller: Caller, directory: Directory) -> Json:
    pane = directory.find(command.target, caller)
    directory.rename(pane, (command.name or "").strip())
    return _info(directory, pane)


def send_keys(command: commands.AgentSendKeys, caller: Caller, directory: Directory) -> None:
    press_keys(directory.find(command.target, caller), command.keys)


async def start(command: commands.AgentStart, caller: Caller, panes: Panes, directory: Directory, talk: Talk) -> Json:
    pane, name = panes[caller.pane(command.pane_id).pane.id], command.name.strip()
    if not (manifest := manifest_of(kind_named(command.kind))):
        known = ", ".join(sorted(catalog().manifests))
        raise HerdpyError("unsupported_agent_kind", f"no kind of agent is called {command.kind[:80]!r}; use {known}")
    directory.check_name(name, pane)
    argv = talk.type_launch(pane, manifest, name, command.args)
    limit = int(READY_S * 1000) if command.timeout_ms is None else command.timeout_ms
    async with _within(limit, pane, ["its command was entered"]):
        await talk.started(pane)
    return {"type": "agent_started", "agent": directory.info(pane), "argv": argv}


async def prompt(command: commands.AgentPrompt, caller: Caller, directory: Directory, talk: Talk) -> Json:
    pane = directory.find(command.target, caller)
    how = command.wait if isinstance(command.wait, dict) else commands.PromptWait()
    until, limit = how.get("until") or command.until, how.get("timeout_ms")
    limit = command.timeout_ms if limit is None else min(max(limit, 0), MAX_TIMEOUT_MS)
    stage = ["nothing was sent"]
    async with _within(limit, pane, stage):
        finished = await talk.prompt(pane, command.text, stage.append)
        if until or command.wait not in (None, False):
            await talk.wait(pane, until, finished)
    return {"type": "agent_prompted", "agent": directory.info(pane)}


async def wait(command: commands.AgentWait, caller: Caller, directory: Directory, talk: Talk) -> Json:
    pane = directory.find(command.target, caller)
    async with _within(command.timeout_ms, pane, []):
        await talk.wait(pane, command.until)
    return _info(directory, pane)


def explain(command: commands.AgentExplain, caller: Caller, directory: Directory, presence: Presence) -> Json:
    pane = directory.find(command.target, caller)
    run, agent, manifest = presence.runs.get(pane), standing(pane.record.agent), manifest_of(kind_of(pane))
    evidence = all_evidence(pane, run, screen_lines(pane, not run.status.was_ready)) if run else []
    decided, job = run.evidence if run else NONE, resume_job(manifest, agent) if manifest and agent else None
    facts = {
        "agent": kind_of(pane),
        "pane_id": pane.record.runtime_id,
        "state": _state(pane).status,
        "source": decided.source,
        "reason": decided.detail,
        "evidence": [each._asdict() for each in evidence],
        "pids": run.pids if run else [],
        "conversation": agent and agent.conversation,
        "conversation_source": (agent and agent.source) or None,
        "resume": job and job.text,
        "manifest": manifest and str(catalog().files[manifest.kind]),
    }
    return {"type": "agent_explain", "explain": facts}
