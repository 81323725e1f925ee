"""Searching every pane's scrollback as the user types."""

import asyncio
from collections.abc import Collection
from functools import partial

from herdpy.protocol.command import Json
from herdpy.protocol.commands.client_outline import ClientOutline, Place
from herdpy.protocol.commands.pane_scrollback import MAX_SEARCH_LENGTH, PaneCopyMode
from herdpy.protocol.commands.pane_search import PaneSearch
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.picker import MAX_ROWS, Choice, Picker
from herdpy.ui.text import clip
from herdpy.vt.line import printable
from herdpy.vt.style import styled

PAUSE_S = 0.12


def _trails(places: list[Place]) -> dict[str, str]:
    """Where each pane is, in words."""
    names: dict[str, str] = {}
    trails = {}
    for place in places:
        names[place["kind"]] = place["name"]
        trails[place["id"]] = " › ".join(dict.fromkeys(names.values()))
    return trails


class Search(Picker):
    width = 130
    hints = (("enter", "go there"), *Picker.hints[1:])
    placeholder = "Text to find; case counts only with a capital"
    empty = ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Search every pane", [])
        self._trails: dict[str, str] = {}
        self._timer: asyncio.TimerHandle | None = None
        #: The text that the list is for.
        self._answered = ""
        desk.send(ClientOutline(), lambda reply: self._trails.update(_trails(reply["places"])))

    @property
    def _text(self) -> str:
        return self.editor.text[:MAX_SEARCH_LENGTH]

    def wanted_rows(self) -> int:
        return MAX_ROWS

    def matching(self, query: str) -> list[tuple[Choice, Collection[int]]]:
        return [(choice, choice.value) for choice in self.choices]

    def query_changed(self) -> None:
        if self._timer:
            self._timer.cancel()
        if text := self._text:
            search = partial(self.desk.send, PaneSearch(text=text), partial(self._found, text))
            self._timer = asyncio.get_running_loop().call_later(PAUSE_S, search)
        else:
            self._found("", {"matches": [], "truncated": False})

    def _found(self, text: str, reply: Json) -> None:
        if text == self._text and text != self._answered:
            self._answered, self.empty = text, "No pane has that" if text else ""
            self.title = "Search every pane" + ": the newest hits" * reply["truncated"]
            self.set_choices([self._choice(text, match) for match in reply["matches"]])

    def _choice(self, text: str, match: Json) -> Choice:
        line = match["text"].strip()
        at = max(0, line.lower().find(text.lower().strip()))
        go = partial(self.desk.send, PaneCopyMode(pane_id=match["terminal_id"], line=match["line"], search=text), None)
        trail = clip(printable(self._trails.get(match["terminal_id"], "")), 28)
        return Choice(line, go, right=styled(self.desk.look.muted, trail), value=range(at, at + len(text.strip())))

    def choose(self, choice: Choice | None) -> None:
        if (text := self._text) == self._answered:
            super().choose(choice)
            return

        def found(reply: Json) -> None:
            self._found(text, reply)
            Picker.choose(self, self.selected)

        self.desk.ask(PaneSearch(text=text), found)


def open_search(desk: Desk) -> None:
    desk.open(Search(desk))
