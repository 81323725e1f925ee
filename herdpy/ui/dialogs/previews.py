"""A look into a pane, for as long as a picker has it selected."""

import asyncio

from herdpy.protocol.command import Json
from herdpy.protocol.commands.client_outline import ClientPeek
from herdpy.ui.dialogs.base import Dialog
from herdpy.ui.text import fit, over
from herdpy.vt.line import cut, inert
from herdpy.vt.style import sgr, tidy

AGAIN_S = 0.5
_TERMINAL_COLOURS = sgr("39;49")


class LivePreview:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._pane_id: str | None = None
        self._seen: Json = {}
        self._timer: asyncio.Handle | None = None

    def follow(self, pane_id: str | None) -> None:
        if pane_id != self._pane_id:
            self._pane_id = pane_id
            self._fetch_in(0)

    def draw(self, width: int, height: int) -> list[str]:
        """The part around the cursor, on the terminal's own background, for which its colours were chosen."""
        lines = self._seen["lines"] if self._pane_id and self._seen else []
        first = max(0, min(len(lines), self._seen.get("cursor_row", 0) + height // 2) - height)
        rows = [cut(tidy(inert(line)), 0, width) for line in lines[first : first + height]]
        return [over(_TERMINAL_COLOURS, fit(row, width)) for row in rows + [""] * (height - len(rows))]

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
            if reply != self._seen:
                self._seen = reply
                self._dialog.desk.redraw()
