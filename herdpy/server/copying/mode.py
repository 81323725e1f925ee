"""Copy mode, as one client has it in front of one pane."""

import asyncio
from collections import deque
from itertools import islice

from herdpy.server.clients import Client
from herdpy.server.clipboard import Clipboard
from herdpy.server.copying import painting
from herdpy.server.copying.finding import pattern_of
from herdpy.server.copying.keys import CANCEL_KEYS, Keys, Work
from herdpy.server.copying.selection import Selection
from herdpy.server.copying.viewport import Viewport
from herdpy.server.pane import LivePane
from herdpy.vt.keys import Key
from herdpy.vt.screen import Picture

#: Long work leaves the event loop to others after so many of its steps.
STEPS_PER_TURN = 4
MAX_WAITING_KEYS = 1024
#: How long a selection that the mouse copied stays marked.
MARKED_S = 0.4

_HINTS = [("hjkl", "move"), ("v", "select"), ("q", "leave"), ("/ ?", "search"), ("V", "lines"), ("ctrl+v", "block")]
_SELECTING_HINTS = [("y", "copy"), ("hjkl", "extend"), ("o", "other end"), ("esc", "cancel")]
_YANKING_HINTS = [("y", "the line"), ("iw", "the word"), ("esc", "cancel"), ("w e $", "as far as a motion")]
_PROMPT_HINTS = [("enter", "find"), ("esc", "cancel")]
_FOUND_HINTS = [("n N", "next, previous"), *_HINTS[1:]]


class CopyMode:
    """Unless it is `by_keyboard`, it ends at any key, and when the mouse leaves it at the bottom."""

    def __init__(self, pane: LivePane, client: Client, clipboard: Clipboard) -> None:
        self.done = False
        self.by_keyboard = False
        self._under_mouse = False
        self._pane = pane
        self._client = client
        self._clipboard = clipboard
        self._view = Viewport(pane.terminal.screen)
        self._keys = Keys(self._view, self._copy, client.tell)
        self._work: deque[Work] = deque()
        self._next_turn: asyncio.Handle | None = None
        self._picture: Picture | None = None

    @classmethod
    def of(cls, pane: LivePane, client: Client, clipboard: Clipboard) -> "CopyMode":
        """The one that the client has there, or else a new one, which does not show yet."""
        mode = client.modes.get(pane.id)
        return mode if isinstance(mode, cls) else cls(pane, client, clipboard)

    @property
    def view(self) -> Viewport:
        self._fit()
        return self._view

    def _fit(self) -> None:
        if self._pane.size != (self._view.page.columns, self._view.height):
            self._view.fit(self._pane.size)
            self._picture = None

    def picture(self) -> Picture:
        view, keys = self.view, self._keys
        if self._picture is None:
            marked = keys.prompt[1:] if keys.prompt else keys.search
            picture = painting.paint(view, keys.selection, pattern_of(marked) if marked else None)
            if keys.prompt:
                picture = painting.with_prompt(picture, keys.prompt, view.page.columns)
            self._picture = picture if self.by_keyboard else picture._replace(cursor=None)
        return self._picture

    def lines_up(self) -> int:
        return self.view.lines_up

    def badge(self) -> str:
        name = "working…" if self._work else "copy" if self.by_keyboard else ""
        return f"{name} ↑{self.lines_up()}".strip() if self.lines_up() else name

    def hints(self) -> list[tuple[str, str]]:
        if not self.by_keyboard:
            return [("esc", "back to the end")] if self.lines_up() else []
        if self._keys.prompt:
            return _PROMPT_HINTS
        if self._keys.yanking:
            return _YANKING_HINTS
        return _SELECTING_HINTS if self._keys.selection else _FOUND_HINTS if self._keys.search else _HINTS

    def enter(self, line: int | None = None, search: str = "") -> None:
        self.by_keyboard = True
        self._start(self._keys.jump(line, search))

    def press(self, key: Key) -> bool:
        if not self.by_keyboard:
            was_scrolled, self.done = not self.view.at_bottom, True
            self._show()
            return was_scrolled and key.name == "escape"
        if self._work and key.name in CANCEL_KEYS:
            self._work.clear()
            self._show()
        elif len(self._work) < MAX_WAITING_KEYS:
            self._start(self._keys.press(key))
        return True

    def paste(self, text: str) -> bool:
        self.done = not self._keys.prompt
        if self._keys.prompt:
            self._keys.add_to_prompt(" ".join(text.splitlines()))
        self._show()
        return not self.done

    def scroll(self, rows: int) -> None:
        self.view.scroll(rows)
        if self.by_keyboard:
            self._keys.follow_cursor()
        self._settle()

    def select(self, selection: Selection | None) -> None:
        """With the mouse, whose button is down."""
        self._keys.selection, self._under_mouse = selection, True
        self._show()

    def release(self) -> None:
        """The button is up again."""
        self._under_mouse = False
        self._settle()
        if selection := self._keys.selection:
            self._start(self._copy(selection))
            asyncio.get_running_loop().call_later(MARKED_S, self._unmark, selection)

    def _unmark(self, selection: Selection) -> None:
        if self._keys.selection is selection:
            self._keys.selection = None
            self._settle()

    def _copy(self, selection: Selection) -> Work:
        lines = []
        for some in selection.lines(self._view.page):
            lines += some
            yield
        if text := "\n".join(lines).rstrip("\n"):
            self._clipboard.copy(self._client, text)

    def _start(self, work: Work) -> None:
        """Keys that are typed while earlier ones are still at work wait their turn."""
        self._work.append(work)
        if self._next_turn is None:
            self._take_turn()

    def _take_turn(self) -> None:
        self._next_turn, steps = None, STEPS_PER_TURN
        self._fit()
        while self._work and steps and not self._keys.leaving:
            steps -= len(list(islice(self._work[0], steps)))
            if steps:
                self._work.popleft()
        self.done |= self._keys.leaving
        if self._work and not self._keys.leaving:
            self._next_turn = asyncio.get_running_loop().call_soon(self._take_turn)
        self._show()

    def _settle(self) -> None:
        self.done |= self.view.at_bottom and not (self.by_keyboard or self._under_mouse or self._keys.selection)
        self._show()

    def _show(self) -> None:
        self._picture = None
        if self._client.modes.get(self._pane.id) is self:
            self._client.set_mode(self._pane.id, self)
