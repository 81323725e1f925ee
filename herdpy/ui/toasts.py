"""Short notices in a corner. A click dismisses one."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from herdpy.protocol.view import AgentStatus, AgentView, Level, Notice
from herdpy.ui.look import BOLD, Look
from herdpy.ui.sheet import Drawing, Spot
from herdpy.ui.text import fit, over, paragraph, short_path
from herdpy.vt.line import printable, width_of
from herdpy.vt.style import styled

SECONDS: dict[Level, float] = {"information": 4, "warning": 10, "error": 10}
MAX_TOASTS, MAX_WIDTH, MAX_LINES, MAX_LENGTH = 4, 64, 6, 1000

Toast = tuple[str, Level, str]


def _colour(toast: Toast, look: Look) -> str:
    return {"warning": look.warning, "error": look.error}.get(toast[1], look.accent)


def _rows(toast: Toast, width: int, look: Look) -> list[str]:
    text, _, title = toast
    heading = [styled(_colour(toast, look) + BOLD, printable(title))] if title else []
    shortened = re.sub(r"(?<!\S)/\S+", lambda path: short_path(path[0]), text)
    return heading + paragraph(shortened, width)[:MAX_LINES] or [""]


class Toasts:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._showing: dict[Toast, asyncio.TimerHandle | None] = {}
        self._about: dict[Toast, tuple[str, AgentStatus]] = {}
        #: Whether the user has pressed one of our keys since the newest came.
        self.seen = False

    def __bool__(self) -> bool:
        return bool(self._showing)

    def add(self, text: str, level: Level = "information", title: str = "", stays: bool = False) -> Toast:
        toast = (text[:MAX_LENGTH], level, title[:MAX_LENGTH])
        self.remove(toast)
        if len(self._showing) >= MAX_TOASTS:
            self.remove(next(iter(self._showing)))
        loop = asyncio.get_running_loop()
        self._showing[toast] = None if stays else loop.call_later(SECONDS[level], self.remove, toast)
        self.seen = False
        self._changed()
        return toast

    def hear(self, notice: Notice) -> None:
        toast = self.add(notice["text"], notice["level"], notice["title"])
        if about := notice.get("about"):
            for older in [older for older, (pane_id, _) in self._about.items() if pane_id == about[0]]:
                self.remove(older)
            self._about[toast] = about

    def follow(self, agents: list[AgentView]) -> None:
        """Take back what is no longer true of an agent."""
        for toast, (pane_id, status) in list(self._about.items()):
            if not any(agent["pane_id"] == pane_id and agent["status"] == status for agent in agents):
                self.remove(toast)

    def remove(self, toast: Toast) -> None:
        self._about.pop(toast, None)
        if toast in self._showing:
            if timer := self._showing.pop(toast):
                timer.cancel()
            self._changed()

    def clear(self) -> None:
        for toast in list(self._showing):
            self.remove(toast)

    def draw(self, room: int, height: int, look: Look) -> Drawing:
        """The newest is the lowest."""
        most = max(1, min(room, MAX_WIDTH) - 3)
        rows = [(row, toast) for toast in self._showing for row in _rows(toast, most, look)][-height:]
        width = min(most, max(width_of(row) for row, _ in rows))
        lines = [
            over(look.panel + look.highlight, f"{styled(_colour(toast, look), '▌')} {fit(row, width)} ")
            for row, toast in rows
        ]
        spots = [Spot(y, 0, width + 3, partial(self.remove, toast)) for y, (_, toast) in enumerate(rows)]
        return Drawing(lines, spots)
