"""Following coding agents, and talking to them."""

from herdpy.protocol.command import Command


class AgentNext(Command, method="agent.next"):
    """Go to the next agent that needs you."""
