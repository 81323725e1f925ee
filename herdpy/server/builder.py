"""Opening a whole layout at once, with its commands running: all of it or none."""

import asyncio
from collections.abc import Mapping

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model import geometry
from herdpy.model.records import Pane, Workspace
from herdpy.model.session import Location, Session
from herdpy.persist import plan
from herdpy.persist.checking import limit
from herdpy.persist.layout_tree import MAX_PANES
from herdpy.persist.starts import Surroundings
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.workbench import Workbench


class Builder:
    def __init__(self, session: Session, panes: Panes, signals: Signals, config: Config, workbench: Workbench) -> None:
        self._session = session
        self._panes = panes
        self._signals = signals
        self._config = config
        self._workbench = workbench

    async def build(self, workspace: Workspace, source: Location, positions: Mapping[str, int] | None = None) -> None:
        """Tabs join the workspace of that id, if there is one. They take their size and privacy from `source`."""
        self._check(workspace, source)
        records = workspace.panes
        plan.land(self._session, [workspace], Surroundings.here(self._config.settings.session), positions)
        for record in records:
            self._panes.add(record)
        self._signals.changed.emit()
        await self._start(records)

    def _check(self, workspace: Workspace, source: Location) -> None:
        limit(sum(len(tab.panes) for tab in workspace.tabs), MAX_PANES, "panes")
        for number, tab in enumerate(workspace.tabs, 1):
            tab.size, needed = source.tab.size, geometry.minimum_size(tab.layout)
            if len(tab.panes) > 1 and any(need > room for need, room in zip(needed, tab.size, strict=True)):
                sizes = "needs {}x{} cells, and there are {}x{}".format(*needed, *tab.size)
                raise HerdpyError("no_room", f"tab {tab.label or number} {sizes}")
            for pane in tab.panes:
                # The checks that a new pane's directory and variables always get.
                pane.private = self._workbench.new_pane(source.pane, pane.cwd, pane.env).private
                if pane.job and "\0" in pane.job.text:
                    raise HerdpyError("invalid_layout", "a command cannot hold a NUL character")

    async def _start(self, records: list[Pane]) -> None:
        try:
            for record in records:
                if (pane := self._panes.get(record.id)) and not pane.pty:
                    self._panes.spawn(pane, record.cwd, record.job)
                    await asyncio.sleep(0)
        except HerdpyError:
            discard(self._session, self._panes, {record.id for record in records})
            self._signals.changed.emit()
            raise
        self._signals.redraw.emit()


def discard(session: Session, panes: Panes, pane_ids: set[str]) -> None:
    """Take back panes that have just been made. Unlike closed ones, they cannot be reopened."""
    session.detach(pane_ids)
    panes.remove([pane for pane in panes if pane.id in pane_ids])
