"""Noticing coding agents in panes."""


class AgentService:
    def __init__(self) -> None:
        pass
