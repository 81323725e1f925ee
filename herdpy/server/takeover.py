"""What one server leaves with the keeper about each pane, and how the next one takes it up."""

import asyncio
import base64
import json
import logging
from collections.abc import Callable

from herdpy.model.session import Session
from herdpy.persist import schema
from herdpy.persist.history_files import SavedHistory
from herdpy.server.keeper_link import KeeperLink
from herdpy.server.kept_history import STATE, KeptHistory
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.trail import Trail
from herdpy.vt import dump, modes

REDRAW_AFTER_S = 0.1
#: Long enough for an echo to be drawn first.
SEND_TRAIL_AFTER_S = 0.005
#: A start changes only what its pane asks, and hundreds may come in a row.
STARTS_GATHER_S = 0.2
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
        #: By pane, the badge of what the last server was asking there.
        self.questions: dict[str, str] = json.loads(keeper.memo or "{}").get("questions", {})
        self._session = session
        self._layout_timer: asyncio.TimerHandle | None = None
        self._keeper = keeper
        self._kept = kept
        self._panes = panes
        self._loop = asyncio.get_running_loop()
        self._modes: dict[LivePane, object] = {}
        self._trails: dict[LivePane, Trail] = {}
        self._unsent: set[Trail] = set()
        signals.changed.connect(self._changed)
        signals.pane_starting.connect(lambda _pane, _environment: self._changed(STARTS_GATHER_S))
        panes.read.connect(self._follow)
        panes.released.connect(self._forget)

    def _forget(self, pane: LivePane) -> None:
        self._changed()
        self._modes.pop(pane, None)
        if trail := self._trails.pop(pane, None):
            self._unsent.discard(trail)

    def _changed(self, within_s: float = 0) -> None:
        due = self._loop.time() + within_s
        if not self._layout_timer or due < self._layout_timer.when():
            if self._layout_timer:
                self._layout_timer.cancel()
            self._layout_timer = self._loop.call_at(due, self.leave_layout)

    def leave_layout(self) -> None:
        """And the output that has been shown in it."""
        self._send_trails()
        if self._layout_timer:
            self._layout_timer.cancel()
            self._layout_timer = None
            questions = {pane.id: pane.question.badge for pane in self._panes if pane.question}
            self._keeper.leave_memo(json.dumps(schema.to_document(self._session) | {"questions": questions}).encode())

    def _trail_of(self, pane: LivePane) -> Trail:
        if pane not in self._trails:
            self._trails[pane] = Trail(self._keeper, pane.id)
        return self._trails[pane]

    def _follow(self, pane: LivePane, data: bytes) -> None:
        trail, now = self._trail_of(pane), _modes_of(pane)
        trail.add(data, pane.size)
        if trail.whole:
            if not self._unsent:
                self._loop.call_later(SEND_TRAIL_AFTER_S, self._send_trails)
            self._unsent.add(trail)
        elif now != self._modes.get(pane):
            self.leave(pane)
        self._modes[pane] = now

    def _send_trails(self) -> None:
        while self._unsent:
            self._unsent.pop().send()

    def leave(self, pane: LivePane, exact: bool = False) -> None:
        """`exact` says that no output is read after this."""
        self.prepare(pane, exact)()

    def prepare(self, pane: LivePane, exact: bool = False) -> Callable[[], None]:
        """Take the screen now. Call the result to leave it, once the history above it is safe."""
        if not pane.pty:
            return lambda: None
        trail = self._trail_of(pane)
        mark = trail.mark(pane.size)
        state = {"terminal": dump.dump(pane.terminal), "exact": exact, "carried": pane.carried, "cwd": pane.cwd}
        if exact:
            state["unwritten"] = base64.b64encode(pane.pty.unwritten).decode()
        content = json.dumps(state | {"trail": mark}).encode()

        def leave() -> None:
            if self._trails.get(pane) is trail and mark >= trail.start:
                self._keeper.put_part(pane.id, STATE, content)
                trail.start_at(mark)

        return leave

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
            pane.replay(self._trail_of(pane).go_on_from(state["trail"], pane.size))
        except Exception:
            log.warning("pane %s comes back without its screen", pane.record.runtime_id, exc_info=STATE in held.parts)
            self._trails.pop(pane, None)
            pane.terminal.screen.reset()
            pane.terminal.history.load(chunks, chunks[-1].end if chunks else 0)
            pane.terminal.screen.show_history()
        pane.resize(size)
        self._panes.adopt(pane, held)
        pane.report(unwritten)
        pane.touch()
        self.was_exact |= exact
        if exact:
            self.leave(pane)  # What the last server had left unwritten must not be written twice.
        else:
            # Some output was lost with the last server. A change of size makes programs draw again.
            pane.tell_size((size[0], size[1] + 1))
            self._loop.call_later(REDRAW_AFTER_S, lambda: pane.tell_size(pane.size))
