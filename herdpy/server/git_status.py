"""Each workspace's branch and changes. git runs in a thread, only after activity, and only with a client attached."""

import asyncio
import os
import subprocess
import time
from typing import NamedTuple

from herdpy.config.loader import Config
from herdpy.model.records import Workspace
from herdpy.model.session import Session
from herdpy.server.clients import Clients
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.tasks import in_background

SETTLE_S = 0.3
#: Between two rounds lies at least this long, and so many times as long as the first took.
REST_S, REST_RATIO = 1.5, 10
TIMEOUT_S = 10
#: It takes no lock that the user's own git could trip over, and starts no daemon.
_STATUS = ("git", "--no-optional-locks", "-c", "core.fsmonitor=false", "status", "--porcelain=v2", "--branch")


class Checkout(NamedTuple):
    branch: str = ""
    changes: int = 0


def read_checkout(directory: str) -> Checkout:
    # A server that was started from a hook of git's would see that one repository everywhere.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    try:
        done = subprocess.run(
            _STATUS, cwd=directory, env=environment, input=b"", capture_output=True, timeout=TIMEOUT_S
        )
    except (OSError, subprocess.TimeoutExpired):
        return Checkout()
    lines = done.stdout.splitlines()
    headers = dict(line.split(b" ", 2)[1:] for line in lines if line.startswith(b"# "))
    head = headers.get(b"branch.head", b"")
    name = headers[b"branch.oid"][:7] if head == b"(detached)" else head
    return Checkout(name.decode(errors="replace"), len(lines) - len(headers))


class GitStatus:
    def __init__(self, session: Session, panes: Panes, clients: Clients, config: Config, signals: Signals) -> None:
        self._session = session
        self._panes = panes
        self._clients = clients
        self._config = config
        self._signals = signals
        #: By workspace: the directory that was looked at, and what was found.
        self._known: dict[str, tuple[str, Checkout]] = {}
        self._active: set[str] = set()
        self._wanted = self._running = False
        signals.output.connect(self._output)
        signals.changed.connect(self._want)
        signals.settings_changed.connect(self._look_at_all)
        clients.attached.connect(lambda _client: self._look_at_all())

    def of(self, workspace: Workspace) -> Checkout:
        return self._known.get(workspace.id, ("", Checkout()))[1] if self._config.settings.ui.git_status else Checkout()

    def _output(self, pane: LivePane) -> None:
        if pane.id not in self._active and self._want():
            self._active.add(pane.id)

    def _look_at_all(self) -> None:
        if self._want():
            self._active = {pane.id for pane in self._panes}

    def _want(self) -> bool:
        self._wanted = self._clients.latest is not None and self._config.settings.ui.git_status
        if self._wanted and not self._running:
            self._running = True
            in_background(self._run())
        return self._wanted

    async def _run(self) -> None:
        try:
            await asyncio.sleep(SETTLE_S)
            while self._wanted and self._clients.latest:
                self._wanted, started = False, time.monotonic()
                if await self._round():
                    await asyncio.sleep(max(REST_S, REST_RATIO * (time.monotonic() - started)))
        finally:
            self._running = False
            self._active.clear()

    async def _round(self) -> bool:
        """Returns whether git was run."""
        active, self._active = self._active, set()
        stale = {}
        for workspace in self._session.workspaces:
            pane = self._panes.get(workspace.tab.focus)
            directory = pane.cwd if pane else workspace.cwd
            moved = workspace.id not in self._known or self._known[workspace.id][0] != directory
            if moved or any(record.id in active for record in workspace.panes):
                stale[workspace.id] = directory
        self._known = {each.id: self._known[each.id] for each in self._session.workspaces if each.id in self._known}
        for workspace_id, directory in stale.items():
            found = (directory, await asyncio.to_thread(read_checkout, directory))
            if found != self._known.get(workspace_id):
                self._known[workspace_id] = found
                self._signals.redraw.emit()
        return bool(stale)
