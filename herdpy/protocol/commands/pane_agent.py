"""What hooks and scripts report of the agent in a pane."""

from typing import Literal

from herdpy.protocol.command import option
from herdpy.protocol.commands._shared import OnPane

WORD = r"^[A-Za-z0-9:._-]{1,80}$"


class Numbered(OnPane):
    seq: int | None = option("Ignore this if the source has sent a number as high", default=None, ge=0)


class AboutAgent(Numbered):
    agent: str = option("The kind of agent, such as claude", pattern=r"^ *\w[\w .:-]{0,79}$")
    source: str = option("Who reports", default="cli", pattern=WORD)


class ReportsSession(AboutAgent):
    agent_session_id: str | None = option(
        "The id of its conversation", default=None, flags={"--agent-session-id": None}
    )
    agent_session_path: str | None = option("The file of its conversation", default=None, path=True)
    pid: int | None = option(
        "The reporting process; if it runs under a nested agent, the report is ignored", default=None, ge=1, lt=1 << 31
    )


class PaneReportAgent(ReportsSession, method="pane.report_agent"):
    """Say what state a pane's agent is in. This outranks all that herdpy sees."""

    state: Literal["idle", "working", "blocked", "unknown"] = option("Its state")
    message: str | None = option("What it asks", default=None)


class PaneReportAgentSession(ReportsSession, method="pane.report_agent_session"):
    """Say which conversation a pane's agent is in."""

    session_start_source: str | None = option("Why the conversation began; not used", default=None)


class PaneReleaseAgent(AboutAgent, method="pane.release_agent"):
    """Say that a reported agent has gone, or forget one that is not running."""


class PaneClearAgentAuthority(Numbered, method="pane.clear_agent_authority"):
    """Withdraw the reported state, so that herdpy goes by what it sees."""

    source: str | None = option("Only if this source reported it", default=None, pattern=WORD)
