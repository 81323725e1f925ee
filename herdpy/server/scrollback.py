"""Looking at a pane's scrollback. The view holds still while output arrives."""

from itertools import islice

from herdpy.server.pane import LivePane
from herdpy.vt.keys import Key
from herdpy.vt.line import Line
from herdpy.vt.screen import Picture
from herdpy.vt.transcript import Place, Transcript


class Scrollback:
    def __init__(self, pane: LivePane, by_keyboard: bool) -> None:
        """One that the wheel opened ends at the bottom, or at any key."""
        self.done = False
        self._pane = pane
        self._by_keyboard = by_keyboard
        self._top = self._transcript().screen_top

    def _transcript(self) -> Transcript:
        return Transcript(self._pane.terminal.screen)

    def picture(self) -> Picture:
        height = self._pane.size[1]
        rows = [row for _, row in islice(self._transcript().rows_from(self._top), height)]
        return Picture(rows + [Line()] * (height - len(rows)), None)

    def badge(self) -> str:
        return f"↑{max(0, self._transcript().screen_top.line - self._top.line)}"

    def hints(self) -> list[tuple[str, str]]:
        return [("j k", "scroll"), ("ctrl+u ctrl+d", "page"), ("g G", "top, end"), ("q", "leave")]

    def scroll(self, rows: int) -> None:
        transcript = self._transcript()
        self._top = min(transcript.moved(self._top, rows), transcript.screen_top)
        self.done = self._top == transcript.screen_top and not self._by_keyboard

    def press(self, key: Key) -> bool:
        page = self._pane.size[1]
        steps = {"k": -1, "up": -1, "j": 1, "down": 1, "ctrl+u": -page // 2, "ctrl+d": page // 2}
        steps |= {"pageup": -page, "pagedown": page, "ctrl+f": page}
        if not self._by_keyboard or key.name in ("q", "escape", "ctrl+c"):
            self.done = True
        elif key.name in steps:
            self.scroll(steps[key.name])
        elif key.name in ("g", "G"):
            transcript = self._transcript()
            self._top = Place(transcript.start) if key.name == "g" else transcript.screen_top
        return self._by_keyboard
