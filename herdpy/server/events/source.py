"""Noticing when to compare. It listens to nothing while nobody listens to it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.protocol.results import ANNOUNCED
from herdpy.server.describe import Describe
from herdpy.server.events.changes import Moment, changes, pane_event
from herdpy.server.pane import LivePane
from herdpy.server.router import Router
from herdpy.server.signals import Signal, Signals

#: All of a pane's output within this time makes one event.
OUTPUT_S = 0.05


class Events:
    def __init__(self, session: Session, describe: Describe, signals: Signals, router: Router) -> None:
        self._session = session
        self._describe = describe
        self._signals = signals
        self._router = router
        self._loop = asyncio.get_running_loop()
        self._happened: Signal[[Json]] = Signal()
        self._listeners = 0
        self._following = ExitStack()
        self._stale = False
        self._written: set[LivePane] = set()

    @contextmanager
    def heard_by(self, listener: Callable[[Json], None]) -> Iterator[None]:
        """The listener gets each event's data, from now on."""
        if self._listeners:
            self._compare()
        else:
            self._follow()
        self._listeners += 1
        try:
            with self._happened.connected(listener):
                yield
        finally:
            self._listeners -= 1
            if not self._listeners:
                self._following.close()
                self._stale = False
                self._written.clear()

    def _follow(self) -> None:
        self._last = Moment(self._session, self._describe)
        for connected in (
            self._signals.changed.connected(self._compare_soon),
            self._signals.redraw.connected(self._compare_soon),
            self._signals.output.connected(self._output),
            self._signals.pane_ended.connected(self._ended),
            self._router.answering.connected(self._answering),
        ):
            self._following.enter_context(connected)

    def _compare_soon(self) -> None:
        """Not at once: the signal may come from halfway through a change."""
        if not self._stale:
            self._stale = True
            self._loop.call_soon(self._compare)

    def _compare(self) -> None:
        if not self._stale:
            return
        self._stale = False
        before, self._last = self._last, Moment(self._session, self._describe)
        for event in changes(before, self._last):
            self._happened.emit(event)
        for workspace, tab in self._session.tabs():
            if before.shapes.get(tab.runtime_id) != self._last.shapes[tab.runtime_id]:
                self._happened.emit({"type": "layout_updated", "layout": self._describe.layout(workspace, tab)})

    def _answering(self, result: Json) -> None:
        """Comparing after each request keeps two that undo each other from going unseen."""
        self._compare()
        if result.get("type") in ANNOUNCED:
            self._happened.emit(result)

    def _ended(self, pane: LivePane, code: int | None) -> None:
        if known := self._last.panes.get(pane.record.runtime_id):
            self._happened.emit(pane_event("pane_exited", known) | {"exit_code": code})
        self._compare_soon()

    def _output(self, pane: LivePane) -> None:
        if not self._written:
            self._loop.call_later(OUTPUT_S, self._report_output)
        self._written.add(pane)

    def _report_output(self) -> None:
        """Output can change only its own pane, so the rest of the session is not compared."""
        self._compare()
        written, self._written = self._written, set()
        for pane in written:
            if not (known := self._last.panes.get(pane.record.runtime_id)):
                continue
            self._happened.emit(pane_event("pane_output_changed", known) | {"revision": pane.revision})
            if (scroll := self._describe.scroll(pane)) != known["scroll"]:
                known["scroll"] = scroll
                self._happened.emit(pane_event("pane_scroll_changed", known, "scroll"))
            if self._describe.stripped_title(pane) != known["terminal_title_stripped"]:
                self._compare_soon()
