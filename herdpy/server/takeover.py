"""What one server leaves with the keeper about each pane, and how the next one takes it up."""

import asyncio
import base64
import json
import logging

from herdpy.model.session import Session
from herdpy.persist import schema
from herdpy.persist.history_files import SavedHistory
from herdpy.server.keeper_link import KeeperLink
from herdpy.server.kept_history import STATE, KeptHistory
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.vt import dump, modes

REDRAW_AFTER_S = 0.1
#: Programs switch these many times a second, and set them again when they draw.
_PASSING_MODES = {modes.CURSOR_VISIBLE, modes.SYNCHRONIZED, modes.AUTOWRAP, modes.INSERT, modes.CURSOR_BLINK}

log = logging.getLogger(__name__)


def _modes_of(pane: LivePane) -> object:
    screen = pane.terminal.screen
    return screen.mode - _PASSING_MODES, screen.own.keyboard_flags[-1], screen.modify_other_keys


class Takeover:
    def __init__(self, keeper: KeeperLink, kept: KeptHistory, session: Session, panes: Panes, signals: Signals) -> None:
        #: Whether the last server left in good order.
        self.was_exact = False
        self._session = session
        self._layout_due = False
        self._keeper = keeper
        self._kept = kept
        self._panes = panes
        self._loop = asyncio.get_running_loop()
        self._modes: dict[LivePane, object] = {}
        signals.changed.connect(self._changed)
        signals.output.connect(self._follow_modes)
        signals.pane_removed.connect(lambda pane: self._modes.pop(pane, None))

    def _changed(self) -> None:
        if not self._layout_due:
            self._layout_due = True
            self._loop.call_soon(self.leave_layout)

    def leave_layout(self) -> None:
        if self._layout_due:
            self._layout_due = False
            self._keeper.leave_memo(json.dumps(schema.to_document(self._session)).encode())

    def _follow_modes(self, pane: LivePane) -> None:
        if (now := _modes_of(pane)) != self._modes.get(pane):
            self._modes[pane] = now
            self._loop.call_soon(self.leave, pane)

    def leave(self, pane: LivePane, exact: bool = False) -> None:
        """`exact` says that no output is read after this."""
        if not pane.pty:
            return
        state = {"terminal": dump.dump(pane.terminal), "exact": exact, "carried": pane.carried, "cwd": pane.cwd}
        if exact:
            state["unwritten"] = base64.b64encode(pane.pty.unwritten).decode()
        self._keeper.put_part(pane.id, STATE, json.dumps(state).encode())

    def adopt(self, pane: LivePane, history: SavedHistory | None) -> None:
        held, size = self._keeper.held[pane.id], pane.size
        chunks = self._kept.load(pane.id) or (history.chunks if history else [])
        unwritten, exact = b"", False
        try:
            state = json.loads(held.parts[STATE])
            end = state["terminal"]["history_end"]
            pane.terminal.history.load(chunks, chunks[-1].end if chunks else end)
            pane.terminal.history.truncate(end)
            dump.load(pane.terminal, state["terminal"])
            pane.carried, pane.cwd, exact = state["carried"], state["cwd"], state["exact"]
            unwritten = base64.b64decode(state.get("unwritten", ""))
        except (ValueError, LookupError, TypeError):
            log.warning("pane %s comes back without its screen", pane.record.runtime_id, exc_info=STATE in held.parts)
            pane.terminal.screen.reset()
            pane.terminal.history.load(chunks, chunks[-1].end if chunks else 0)
            pane.terminal.screen.show_history()
        pane.resize(size)
        self._panes.adopt(pane, held)
        pane.report(unwritten)
        pane.touch()
        self.was_exact |= exact
        if not exact:
            # Some output was lost with the last server. A change of size makes programs draw again.
            pane.tell_size((size[0], size[1] + 1))
            self._loop.call_later(REDRAW_AFTER_S, lambda: pane.tell_size(pane.size))
