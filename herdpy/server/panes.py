"""Every live pane, and giving each its process and its size."""

import os
import shutil
from collections.abc import Iterable, Iterator
from functools import partial

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.boxes import terminal_sizes
from herdpy.model.records import Job, Pane
from herdpy.model.session import Session
from herdpy.server.keeper_link import Held, KeeperLink
from herdpy.server.pane import LivePane
from herdpy.server.pty import Pty
from herdpy.server.reaper import Reaper
from herdpy.server.signals import Signal, Signals
from herdpy.system import processes, shells
from herdpy.system.environment import pane_environment
from herdpy.system.login import current_login, point_at_ssh_agent
from herdpy.system.paths import SessionPaths
from herdpy.system.spawn import LOGIN_SHELLS_ARE_USUAL, spawn
from herdpy.vt.colours import Host
from herdpy.vt.history import Limits


class Panes:
    def __init__(
        self,
        session: Session,
        signals: Signals,
        config: Config,
        paths: SessionPaths,
        keeper: KeeperLink,
        reaper: Reaper,
    ) -> None:
        #: A pane has taken this output from its process.
        self.read: Signal[[LivePane, bytes]] = Signal()
        #: A pane has let go of its PTY.
        self.released: Signal[[LivePane]] = Signal()
        self._session = session
        self._signals = signals
        self._config = config
        self._paths = paths
        self._keeper = keeper
        self._reaper = reaper
        self._live: dict[str, LivePane] = {}
        #: The terminal of the client that spoke last.
        self.host = Host()
        self.follow_login(current_login())
        signals.changed.connect(self.fit)
        signals.settings_changed.connect(self._apply_limits)

    def __getitem__(self, pane_id: str) -> LivePane:
        return self._live[pane_id]

    def __iter__(self) -> Iterator[LivePane]:
        return iter(list(self._live.values()))

    def get(self, pane_id: str) -> LivePane | None:
        return self._live.get(pane_id)

    def follow_login(self, login: dict[str, str]) -> None:
        self.login = login
        point_at_ssh_agent(self._paths.ssh_agent, login)

    def _limits(self) -> Limits:
        settings = self._config.settings.terminal
        return Limits(settings.scrollback_lines, settings.scrollback_mib << 20)

    def _apply_limits(self) -> None:
        for pane in self:
            pane.terminal.history.limits = self._limits()

    def add(self, record: Pane) -> LivePane:
        """Make the terminal of a pane that is in the session already."""
        size = terminal_sizes(self._session.find_pane(record.id).tab)[record.id]
        pane = self._live[record.id] = LivePane(record, size, self._limits(), self.host, self._signals.output.emit)
        self._signals.pane_added.emit(pane)
        return pane

    def fit(self) -> None:
        for _, tab in self._session.tabs():
            for pane_id, size in terminal_sizes(tab).items():
                if pane := self._live.get(pane_id):
                    pane.resize(size)

    def _invocation(self, job: Job | None, cwd: str) -> shells.Invocation:
        settings = self._config.settings.terminal
        shell = os.path.expanduser(settings.default_shell) or shells.users_shell()
        if not shutil.which(shell):  # Said now, before any job has run in its place.
            raise HerdpyError("spawn_failed", f"cannot start {shell} in {cwd}: there is no such program")
        login = LOGIN_SHELLS_ARE_USUAL if settings.shell_mode == "auto" else settings.shell_mode == "login"
        if job is None:
            return shells.plain_shell(shell, login)
        return shells.shell_with_job(shell, login, job.argv, job.cwd or cwd, job.env)

    def spawn(self, pane: LivePane, cwd: str, job: Job | None = None) -> None:
        """Start the user's shell in a pane, in place of any that runs there."""
        self.hang_up([pane])
        workspace, tab, record = self._session.find_pane(pane.id)
        argv, for_shell = self._invocation(job, cwd)
        environment = pane_environment(self._paths, self.login, workspace.id, tab.id, record.id)
        environment |= record.env | for_shell | {"PWD": cwd}
        self._signals.pane_starting.emit(pane, environment)
        try:
            pid, fd = spawn(argv, cwd, environment, pane.size)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise HerdpyError("spawn_failed", f"cannot start {argv[0]} in {cwd}: {cause}") from None
        pane.cwd, pane.shell_name = cwd, os.path.basename(argv[0])
        self._keeper.hold(pane.id, Held(pid, processes.start_time(pid), fd, {}))
        self._connect(pane, pid, fd, alive=True)

    def adopt(self, pane: LivePane, held: Held) -> None:
        shell = processes.describe(held.pid)
        pane.shell_name = shell.name if shell else ""
        self._connect(pane, held.pid, held.fd, alive=processes.start_time(held.pid) == held.started)

    def _connect(self, pane: LivePane, pid: int, fd: int, alive: bool) -> None:
        pane.pty = Pty(pid, alive, fd, partial(self._feed, pane), partial(self._ended, pane))
        pane.tell_size(pane.size)

    def _feed(self, pane: LivePane, data: bytes) -> None:
        pane.feed(data)
        self.read.emit(pane, data)

    def _release(self, pane: LivePane) -> None:
        if pane.pty:
            pane.pty.close()
            self._keeper.drop(pane.id)
            self.released.emit(pane)
        pane.pty, pane.foreground, pane.question = None, [], None

    def _ended(self, pane: LivePane, code: int | None) -> None:
        self._release(pane)
        self._signals.pane_ended.emit(pane, code)

    def hang_up(self, panes: Iterable[LivePane]) -> None:
        running = {pane.pty.pid: pane for pane in panes if pane.pty}
        for pane in running.values():
            self._release(pane)
        self._reaper.end(set(running))

    def remove(self, panes: list[LivePane]) -> None:
        """End panes that have left the session."""
        self.hang_up(panes)
        for pane in panes:
            self._live.pop(pane.id).retire()
            self._signals.pane_removed.emit(pane)
