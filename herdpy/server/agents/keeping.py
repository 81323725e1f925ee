"""Keeping each pane's record of its agent, which is what a restore resumes."""

import asyncio
import time
from dataclasses import replace
from typing import Any

from herdpy.model.records import Agent
from herdpy.server.pane import GRACE_S, LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals


def standing(agent: Agent | None) -> Agent | None:
    """The record, unless the user has quit that agent."""
    return agent if agent and agent.quit_at is None else None


class Keeping:
    def __init__(self, panes: Panes, signals: Signals) -> None:
        self._panes = panes
        self._signals = signals
        signals.pane_added.connect(self._drop_later)

    def put(self, pane: LivePane, agent: Agent | None) -> None:
        if agent != pane.record.agent:
            pane.record.agent = agent
            self._signals.changed.emit()

    def change(self, pane: LivePane, kind: str, **fields: Any) -> None:
        agent = standing(pane.record.agent)
        self.put(pane, replace(agent if agent and agent.kind == kind else Agent(kind), **fields))

    def set_conversation(self, pane: LivePane, kind: str, conversation: str | None, source: str) -> None:
        form = "path" if conversation and conversation.startswith("/") else "id"
        self.change(
            pane, kind, conversation=conversation, conversation_kind=form, source=source if conversation else ""
        )

    def quit(self, pane: LivePane) -> None:
        if agent := standing(pane.record.agent):
            self.put(pane, replace(agent, quit_at=time.time()))
            self._drop_later(pane)

    def undo_quit(self, pane: LivePane) -> None:
        if agent := pane.record.agent:
            self.put(pane, replace(agent, quit_at=None))

    def confirm_quits(self) -> None:
        for pane in self._panes:
            self.put(pane, standing(pane.record.agent))

    def _drop_later(self, pane: LivePane) -> None:
        if (agent := pane.record.agent) and agent.quit_at is not None:
            asyncio.get_running_loop().call_later(GRACE_S, self._drop, pane, agent)

    def _drop(self, pane: LivePane, agent: Agent) -> None:
        if pane.record.agent is agent:
            self.put(pane, None)
