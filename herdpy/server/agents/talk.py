"""Starting, prompting and waiting for agents. Each reports only what it saw happen."""

import asyncio
import re
import shlex
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from herdpy.agents.manifest import Manifest
from herdpy.agents.status import AT_REST
from herdpy.agents.switching import is_choosing
from herdpy.errors import HerdpyError
from herdpy.model.records import Agent
from herdpy.protocol.view import AgentStatus
from herdpy.server.agents.keeping import Keeping
from herdpy.server.agents.presence import RECORDS, Presence
from herdpy.server.agents.run import Run
from herdpy.server.agents.states import all_evidence, screen_lines
from herdpy.server.pane import LivePane
from herdpy.server.signals import Signals
from herdpy.vt.keys import Key, parse_key

SETTLED: tuple[AgentStatus, ...] = ("idle", "done", "blocked")
#: How long an agent may take to show a state at all, and to begin a turn once it has a prompt.
READY_S, SUBMIT_S = 60.0, 10.0
#: How long a program that was typed at a prompt may take to appear.
APPEAR_S = 10.0
#: Agents take an Enter that comes right after a paste for a part of it.
AFTER_PASTE_S = 0.3
#: How long an agent may take to show what it was sent.
ECHO_S = 3.0
REPEAT_ENTER_S = 1.5
#: An agent may show that it is idle, and then open a dialog as it finishes starting.
WARM_UP_S = 1.0
POLL_S = 0.05

_has_controls = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]").search


def _quoted(word: str) -> str:
    """sh and fish differ on backslashes inside quotes, and agree on them outside."""
    return "\\\\".join(map(shlex.quote, word.split("\\")))


def _has_moved(run: Run, begun: int, finished: int) -> bool:
    return (run.status.begun, run.status.finished) != (begun, finished) or run.status.value == "blocked"


def _shows_blocked(pane: LivePane, run: Run) -> bool:
    """At this very moment, which its status may not have caught up with."""
    return all_evidence(pane, run, screen_lines(pane))[0].state == "blocked"


def _reports_idle(pane: LivePane) -> bool:
    """Of itself, whatever a part of it waits for."""
    return bool(pane.carried.get(RECORDS, {}).get("", {}).get("state") == "idle")


class Talk:
    def __init__(self, presence: Presence, keeping: Keeping, signals: Signals) -> None:
        self._presence = presence
        self._keeping = keeping
        self._signals = signals
        self._typing: WeakKeyDictionary[LivePane, asyncio.Lock] = WeakKeyDictionary()

    async def _until(self, pane: LivePane, holds: Callable[[Run], object], seconds: float | None = None) -> Run | None:
        """None if the time runs out. The agent's ending is an error."""
        outcome: asyncio.Future[Run | None] = asyncio.get_running_loop().create_future()

        def check(*_: object) -> None:
            run = self._presence.runs.get(pane)
            if not outcome.done() and (holds(run) if run else not self._presence.holds(pane)):
                outcome.set_result(run)

        check()
        with self._signals.redraw.connected(check), self._signals.pane_removed.connected(check), suppress(TimeoutError):
            if run := await asyncio.wait_for(outcome, seconds):
                return run
            raise HerdpyError("agent_not_running", f"the agent in pane {pane.record.runtime_id} has ended")
        return None

    async def wait(self, pane: LivePane, until: Sequence[AgentStatus], finished: int | None = None) -> None:
        """A done agent is idle too, and a turn that ends under the user's eyes is done too."""
        wanted, run = set(until or SETTLED), self._presence.runs.get(pane)
        wanted |= {"done"} if "idle" in wanted else set()
        before = finished if finished is not None else run.status.finished if run else 0
        await self._until(pane, lambda r: r.status.value in wanted or ("done" in wanted and r.status.finished > before))

    async def prompt(self, pane: LivePane, text: str, progress: Callable[[str], object]) -> int:
        """Returns, once a turn has begun, how many had finished before."""
        text = text.replace("\r\n", "\n")
        if not text.strip() or _has_controls(text):
            raise HerdpyError("invalid_params", "a prompt must be text; `agent send-keys` presses keys")
        async with self._typing.setdefault(pane, asyncio.Lock()):
            run = await self._ready(pane)
            begun, finished = run.status.begun, run.status.finished
            progress("the text was typed, and not entered")
            await self._paste(pane, text)
            if self._presence.look(pane) is not run or _shows_blocked(pane, run):
                raise HerdpyError("agent_not_ready", "the agent ended or blocked; the text was typed, and not entered")
            progress("the text and Enter were sent, but no turn was seen to begin")
            is_command = text.lstrip().startswith("/")  # It may open a menu, in which an Enter would choose.
            await self._enter(pane, lambda run: _has_moved(run, begun, finished), may_repeat=not is_command)
            if run.status.begun == begun and run.status.value == "blocked" and _reports_idle(pane):
                raise HerdpyError(
                    "agent_blocked", "the text and Enter were sent, but a dialog opened and no turn began"
                )
        progress("it has taken the prompt")
        return finished

    async def _paste(self, pane: LivePane, text: str) -> None:
        before, deadline = screen_lines(pane), time.monotonic() + ECHO_S
        pane.paste(text)
        while screen_lines(pane) == before and time.monotonic() < deadline:
            await asyncio.sleep(POLL_S)
        await asyncio.sleep(AFTER_PASTE_S)

    async def _enter(self, pane: LivePane, taken: Callable[[Run], bool], may_repeat: bool) -> None:
        """An agent that is still starting loses Enters. Another is pressed while it is idle and its screen still."""
        before, deadline = screen_lines(pane), time.monotonic() + SUBMIT_S
        pane.press(Key("enter"))
        while not await self._until(pane, taken, REPEAT_ENTER_S):
            if time.monotonic() > deadline:
                seen = f"in {SUBMIT_S:.0f} s the agent did not start working"
                raise HerdpyError("agent_prompt_stalled", f"the text and Enter were sent, but {seen}")
            earlier, before = before, screen_lines(pane)
            if may_repeat and before == earlier and pane.agent and pane.agent.status in AT_REST:
                pane.press(Key("enter"))

    async def _ready(self, pane: LivePane) -> Run:
        where = f"the agent in pane {pane.record.runtime_id}"
        run = await self._until(pane, lambda run: run.status.value != "unknown" or not run.can_show_state, READY_S)
        if run is None or run.status.value == "unknown":
            raise HerdpyError(
                "agent_not_ready", f"{where} does not show that it is ready; `agent read` shows its screen"
            )
        if run.status.value == "idle" and not run.status.finished:
            await asyncio.sleep(run.status.since + WARM_UP_S - time.time())
        run = await self._until(pane, lambda run: run.status.value in SETTLED)
        if run is None or run.status.value not in AT_REST:
            asks = f" ({pane.agent.asks})" if pane.agent and pane.agent.asks else ""
            raise HerdpyError("agent_blocked", f"{where} waits for an answer{asks}; give it with `agent send-keys`")
        if run.manifest and (switch := run.manifest.conversation.switch) and is_choosing(switch, screen_lines(pane)):
            raise HerdpyError("agent_not_ready", f"{where} is choosing a conversation; `agent read` shows its screen")
        return run

    def type_launch(self, pane: LivePane, manifest: Manifest, name: str, args: Sequence[str]) -> list[str]:
        argv = [manifest.programs[0], *args]
        if any(_has_controls(word) or "\t" in word for word in argv):
            raise HerdpyError("invalid_params", "an argument holds a control character")
        if self._presence.look(pane) or self._presence.holds(pane) or self._presence.leader(pane):
            raise HerdpyError("agent_pane_busy", f"pane {pane.record.runtime_id} is not at a shell's prompt")
        pane.press(parse_key("ctrl+u"))
        pane.paste(" ".join(map(_quoted, argv)))
        pane.press(Key("enter"))
        self._keeping.put(pane, Agent(manifest.kind, name=name))
        self._presence.expected.add(pane)
        return argv

    async def started(self, pane: LivePane) -> None:
        """Wait until the agent that was typed is up."""
        last_busy = time.monotonic()
        try:
            while not self._presence.look(pane) and pane in self._presence.expected:
                last_busy = time.monotonic() if self._presence.leader(pane) else last_busy
                if time.monotonic() > last_busy + APPEAR_S:
                    break
                await asyncio.sleep(POLL_S)
        finally:
            if pane in self._presence.expected:
                self._presence.expected.discard(pane)
                self._keeping.put(pane, None)
        try:
            await self._until(pane, lambda run: run.status.was_ready or not run.can_show_state)
        except HerdpyError:
            shown = " / ".join(screen_lines(pane, own_only=True)[-4:])
            raise HerdpyError("agent_start_failed", f"the agent did not start; the pane shows: {shown}") from None
