"""A look into a pane, for as long as a picker has it selected."""

import asyncio

from herdpy.protocol.command import Json
from herdpy.protocol.commands.client_outline import ClientPeek
from herdpy.ui.dialogs.base import Dialog
from herdpy.ui.text import over, width_of
from herdpy.vt.line import Line, cut, inert
from herdpy.vt.style import sgr, tidy

AGAIN_S = 0.5
_TERMINAL_COLOURS = sgr("39;49")


def as_in_a_pane(lines: list[str], width: int, height: int) -> list[str]:
    """On the terminal's own background, for which their colours were chosen."""
    rows = [cut(tidy(inert(line)), 0, width) for line in lines[-height:]] + [""] * (height - len(lines))
    return [over(_TERMINAL_COLOURS, Line(row, width_of(row)).padded(width)) for row in rows]


class LivePreview:
    def __init__(self, dialog: Dialog) -> None:
        self.lines: list[str] = []
        self._dialog = dialog
        self._pane_id: str | None = None
        self._timer: asyncio.Handle | None = None

    def follow(self, pane_id: str | None) -> None:
        if pane_id != self._pane_id:
            self._pane_id, self.lines = pane_id, self.lines if pane_id else []
            self._fetch_in(0)

    def _fetch_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._fetch)

    def _fetch(self) -> None:
        if self._pane_id and self._dialog in self._dialog.desk.dialogs:
            self._dialog.desk.send(ClientPeek(pane_id=self._pane_id), self._arrived)

    def _arrived(self, reply: Json) -> None:
        if reply["pane_id"] == self._pane_id:
            self._fetch_in(AGAIN_S)
            if reply["lines"] != self.lines:
                self.lines = reply["lines"]
                self._dialog.desk.redraw()
