"""Following coding agents, and talking to them."""

from typing import TypedDict

from herdpy.protocol.command import Command, Json, argument, option
from herdpy.protocol.commands.pane_io import Reads
from herdpy.protocol.commands.pane_wait import Waits
from herdpy.protocol.view import AgentStatus

MAX_PROMPT_LENGTH = 1 << 18


class PromptWait(TypedDict, total=False):
    until: list[AgentStatus] | None
    timeout_ms: int | None


class OnAgent(Command):
    target: str | None = argument(
        "The agent's name or pane; by default the calling pane, else the focused", default=None
    )


class ToAgent(Command):
    target: str = argument("The agent's name or pane")


class WaitsForState(Waits):
    until: list[AgentStatus] = option("A state to wait for, else idle, done or blocked; may be repeated", default=[])


class AgentList(Command, method="agent.list"):
    """List the agents, most urgent first."""

    columns = ("pane_id", "name", "agent", "agent_status", "asks", "cwd")


class AgentGet(OnAgent, method="agent.get"):
    """Show an agent."""


class AgentRead(Reads, OnAgent, method="agent.read"):
    """Print the text of an agent's pane."""


class AgentFocus(ToAgent, method="agent.focus"):
    """Go to an agent."""


class AgentNext(Command, method="agent.next"):
    """Go to the next agent that needs you."""


class AgentRename(ToAgent, method="agent.rename"):
    """Give an agent a name, which returns with it."""

    name: str | None = argument("The name; an empty one removes it", default=None, needed=True)


class AgentSendKeys(ToAgent, method="agent.send_keys"):
    """Press keys in an agent's pane."""

    keys: list[str] = argument("Keys such as enter, esc or 1")


class AgentStart(Waits, method="agent.start"):
    """Start an agent at a pane's prompt, and wait until it is up."""

    name: str = argument("Its name")
    args: list[str] = argument("Its arguments, after --", default=[])
    kind: str = option("The kind of agent, such as claude")
    pane_id: str = option("The pane")


class AgentPrompt(WaitsForState, ToAgent, method="agent.prompt"):
    """Wait until an agent is ready, give it a prompt, and see it start working."""

    text: str = argument("The prompt", max_length=MAX_PROMPT_LENGTH)
    wait: bool | PromptWait | None = option("Also wait for the turn to end", default=None)


class AgentWait(WaitsForState, ToAgent, method="agent.wait"):
    """Wait until an agent is in a state."""


class AgentExplain(OnAgent, method="agent.explain"):
    """Show the evidence for an agent's state and conversation."""

    def show(self, result: Json) -> str:
        facts = result["explain"]
        lines = [f"{facts['agent']} in {facts['pane_id']} is {facts['state']}: {facts['reason']}"]
        lines += [f"  {each['source']:8} {each['state']:8} {each['detail']}" for each in facts["evidence"]]
        known = (
            f"{facts['conversation']} (from {facts['conversation_source']})" if facts["conversation"] else "not known"
        )
        lines += [f"conversation: {known}", f"resume: {facts['resume'] or 'none'}"]
        return "\n".join([*lines, f"manifest: {facts['manifest'] or 'none'}"])
