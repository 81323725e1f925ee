"""Making workspaces, tabs and panes, each with a fresh shell."""

import os
from collections.abc import Callable

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model import geometry, layout
from herdpy.model.layout import Node
from herdpy.model.records import Job, Pane, Tab, Workspace
from herdpy.model.session import Location, Session
from herdpy.persist.starts import can_enter
from herdpy.server.options import Options
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.watcher import Watcher
from herdpy.system import paths


def has_room(tab: Tab, tree: Node) -> bool:
    """Whether a layout fits a tab, or at least no worse than its present one."""
    needed, before = geometry.minimum_size(tree), geometry.minimum_size(tab.layout)
    cramped = any(need > max(room, had) for need, room, had in zip(needed, tab.size, before, strict=True))
    return not cramped and layout.depth(tree) <= layout.MAX_DEPTH


def check_room(tab: Tab, tree: Node) -> None:
    if not has_room(tab, tree):
        raise HerdpyError("no_room", f"tab {tab.runtime_id} has no room for its panes that way")


def tiled(place: Location) -> str:
    """The id of a pane that must be in its tab's layout."""
    if place.pane.id == place.tab.floating:
        raise HerdpyError("floating_pane", f"pane {place.pane.runtime_id} floats; move it to an edge first")
    return place.pane.id


class Workbench:
    def __init__(
        self, session: Session, panes: Panes, signals: Signals, config: Config, watcher: Watcher, options: Options
    ) -> None:
        self._options = options
        self._session = session
        self._panes = panes
        self._signals = signals
        self._config = config
        self._watcher = watcher

    def new_pane(self, source: Pane, cwd: str | None = None, env: dict[str, str] | None = None) -> Pane:
        """The record of a pane that comes from another. It is in no tab yet."""
        for name, value in (env or {}).items():
            if not name or "=" in name or "\0" in name + value:
                raise HerdpyError("invalid_params", f"{name[:80]!r} cannot be set as a variable")
        if cwd is not None:
            cwd = os.path.normpath(os.path.join(self._panes[source.id].cwd, os.path.expanduser(cwd)))
            if not can_enter(cwd):
                raise HerdpyError("invalid_cwd", f"{cwd} is not a directory that you can enter")
        return Pane(cwd=cwd or self._default_directory(source), env=dict(env or {}), private=source.private)

    def _default_directory(self, source: Pane) -> str:
        live = self._panes[source.id]
        self._watcher.look(live)
        setting = self._config.settings.terminal.new_cwd
        # A server that took over from another was not started from any directory.
        started_in = self._options.cwd or self._session.workspaces[0].cwd
        named = {"follow": live.cwd, "home": paths.home(), "current": started_in}
        wanted = named.get(setting) or os.path.expanduser(setting)
        return next((path for path in (wanted, paths.home()) if can_enter(path)), "/")

    def add_workspace(self, pane: Pane, label: str | None = None, job: Job | None = None) -> Location:
        tab = Tab.of_pane(pane, self._session.focus.tab.size)
        workspace = Workspace(label=label or None, cwd=pane.cwd, tabs=[tab], active_tab=tab.id)
        self._session.workspaces.append(workspace)
        return self._start(Location(workspace, tab, pane), job, workspace, tab)

    def add_tab(self, workspace: Workspace, pane: Pane, label: str | None = None, job: Job | None = None) -> Location:
        tab = Tab.of_pane(pane, self._session.focus.tab.size, label or None)
        workspace.tabs.append(tab)
        return self._start(Location(workspace, tab, pane), job, tab)

    def add_pane(self, beside: Location, pane: Pane, edit: Callable[[Node], Node], job: Job | None = None) -> Location:
        """`edit` gives the tab's layout with the pane in it."""
        workspace, tab, _ = beside
        tree = edit(tab.layout)
        check_room(tab, tree)
        tab.layout, tab.zoomed = tree, False
        tab.panes.append(pane)
        return self._start(Location(workspace, tab, pane), job)

    def split(self, beside: Location, pane: Pane, direction: layout.Axis, ratio: float = 0.5) -> Location:
        target = tiled(beside)
        return self.add_pane(beside, pane, lambda tree: layout.split(tree, target, pane.id, direction, ratio))

    def add_floating(self, over: Location, pane: Pane) -> Location:
        over.tab.floating = pane.id
        over.tab.panes.append(pane)
        return self._start(over._replace(pane=pane), None)

    def _start(self, place: Location, job: Job | None, *new: Workspace | Tab) -> Location:
        for item in (*new, place.pane):
            self._session.number(item)
        live = self._panes.add(place.pane)
        try:
            self._panes.spawn(live, place.pane.cwd, job)
        except HerdpyError:
            self._session.detach({live.id})
            self._panes.remove([live])
            raise
        finally:
            self._signals.changed.emit()
        return place
