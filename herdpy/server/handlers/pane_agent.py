from herdpy.protocol.commands import pane_agent as commands
from herdpy.server.agents.reporting import Reporting
from herdpy.server.caller import Caller
from herdpy.server.panes import Panes


def report_state(command: commands.PaneReportAgent, caller: Caller, panes: Panes, reporting: Reporting) -> None:
    reporting.report(panes[caller.pane(command.pane_id).pane.id], command)


def report_session(
    command: commands.PaneReportAgentSession, caller: Caller, panes: Panes, reporting: Reporting
) -> None:
    reporting.report(panes[caller.pane(command.pane_id).pane.id], command)


def release(command: commands.PaneReleaseAgent, caller: Caller, panes: Panes, reporting: Reporting) -> None:
    reporting.release(panes[caller.pane(command.pane_id).pane.id], command)


def withdraw(command: commands.PaneClearAgentAuthority, caller: Caller, panes: Panes, reporting: Reporting) -> None:
    reporting.withdraw(panes[caller.pane(command.pane_id).pane.id], command.source, command.seq)
