"""Short notices in a corner. A click dismisses one."""

import asyncio
from collections.abc import Callable
from functools import partial

from herdpy.protocol.view import Level
from herdpy.ui.borders import box
from herdpy.ui.look import Look
from herdpy.ui.sheet import Drawing, Spot
from herdpy.ui.text import paragraph, width_of

SECONDS: dict[Level, float] = {"information": 4, "warning": 10, "error": 10}
MAX_TOASTS, MAX_WIDTH, MAX_LINES, MAX_LENGTH = 4, 64, 6, 1000

Toast = tuple[str, Level, str]


class Toasts:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._showing: dict[Toast, asyncio.TimerHandle | None] = {}

    def __bool__(self) -> bool:
        return bool(self._showing)

    def add(self, text: str, level: Level = "information", title: str = "", stays: bool = False) -> Toast:
        toast = (text[:MAX_LENGTH], level, title[:MAX_LENGTH])
        self.remove(toast)
        if len(self._showing) >= MAX_TOASTS:
            self.remove(next(iter(self._showing)))
        loop = asyncio.get_running_loop()
        self._showing[toast] = None if stays else loop.call_later(SECONDS[level], self.remove, toast)
        self._changed()
        return toast

    def remove(self, toast: Toast) -> None:
        if toast in self._showing:
            if timer := self._showing.pop(toast):
                timer.cancel()
            self._changed()

    def clear(self) -> None:
        for toast in list(self._showing):
            self.remove(toast)

    def draw(self, room: int, height: int, look: Look) -> Drawing:
        """The newest is the lowest."""
        texts = {toast: paragraph(toast[0], min(room, MAX_WIDTH) - 4)[:MAX_LINES] for toast in self._showing}
        wanted = max(max([width_of(toast[2]) + 2, *map(width_of, rows)]) for toast, rows in texts.items()) + 4
        width, colours = min(room, MAX_WIDTH, wanted), {"warning": look.warning, "error": look.error}
        lines = [
            (line, toast)
            for toast, rows in texts.items()
            for line in box(look, rows, width, colours.get(toast[1], look.accent), toast[2])
        ][-height:]
        spots = [Spot(y, 0, width, partial(self.remove, toast)) for y, (_, toast) in enumerate(lines)]
        return Drawing([line for line, _ in lines], spots)
