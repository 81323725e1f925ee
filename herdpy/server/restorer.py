"""Carrying out a restore plan: at start-up, and for whatever comes back later."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.records import DEFAULT_SIZE, Closed, Pane, Tab, Workspace
from herdpy.model.session import Location, Session
from herdpy.persist import files, plan, schema
from herdpy.persist.history_files import SavedHistory
from herdpy.persist.schema import SavedSession
from herdpy.persist.starts import Start, Surroundings
from herdpy.protocol.command import Json
from herdpy.server.autosave import Autosave
from herdpy.server.keeper_link import KeeperLink
from herdpy.server.options import Options
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.problems import Problems
from herdpy.server.signals import Signals
from herdpy.server.starter import EXITED, OFFERED, Starter
from herdpy.server.takeover import Takeover
from herdpy.server.tasks import in_background
from herdpy.system import paths, processes

#: Panes out of sight start after those in sight, and leave the machine time for them.
HEAD_START_S = 0.25
BETWEEN_STARTS_S = 0.001

HistorySource = Callable[[str], SavedHistory | None]


class Restorer:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        signals: Signals,
        config: Config,
        autosave: Autosave,
        starter: Starter,
        takeover: Takeover,
    ) -> None:
        self._session = session
        self._panes = panes
        self._signals = signals
        self._config = config
        self._autosave = autosave
        self._starter = starter
        self._takeover = takeover
        self._waiting: dict[str, tuple[LivePane, Start, SavedHistory | None]] = {}
        self._starting = asyncio.Lock()
        #: For each pane, what came back at start-up and why.
        self.report: list[Json] = []
        signals.changed.connect(self._start_in_sight)
        signals.pane_removed.connect(lambda pane: self._waiting.pop(pane.id, None))

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    def start_up(self, options: Options, keeper: KeeperLink, problems: Problems) -> None:
        session, store = self._session, self._autosave.store
        saved, damage = store.load()
        for problem in damage:
            problems.report(problem)
        if keeper.memo:
            saved = _newest(saved, keeper.memo)
        around = Surroundings.here(self._config.settings.session, set(keeper.held), options.resume)
        starts = plan.restore(session, saved, around, processes.boot_time()) if saved else []
        restored = bool(starts)
        for pane_id in sorted(keeper.held.keys() - {start.pane.id for start in starts}):
            session.closed = [closed for closed in session.closed if all(p.id != pane_id for p in closed.panes)]
            cwd = processes.directory_of(keeper.held[pane_id].pid)
            starts += plan.land(session, [self._home_for(Pane(id=pane_id, cwd=cwd))], around)
        if not starts:
            starts = plan.land(session, [self._home_for(Pane(cwd=options.cwd or paths.home()))], around)
        if options.size:
            for _, tab in session.tabs():
                tab.size = options.size
        named = [start.pane for start in starts] + [pane for closed in session.closed for pane in closed.panes]
        store.spare_unnamed({pane.id for pane in named})
        report = self._revive(starts, store.history.load)
        if restored:
            self.report = report
            self._signals.tell(_summary(report, crashed=not self._takeover.was_exact))

    def _home_for(self, pane: Pane) -> Workspace:
        """A tab of its own, in the active workspace if there is one."""
        if not self._session.workspaces:
            return Workspace(cwd=pane.cwd, tabs=[Tab.of_pane(pane, DEFAULT_SIZE)])
        workspace, tab, _ = self._session.focus
        return Workspace(id=workspace.id, tabs=[Tab.of_pane(pane, tab.size)])

    def land(
        self, workspaces: list[Workspace], histories: HistorySource, positions: Mapping[str, int] | None = None
    ) -> list[Json]:
        """Bring sound workspaces (see `persist.repair`) into the running session. Returns their report."""
        starts = plan.land(self._session, workspaces, Surroundings.here(self._config.settings.session), positions)
        return self._revive(starts, histories)

    def reopen(self, closed: Closed | None = None) -> Location:
        """By default, what was closed last."""
        if not self._session.closed:
            raise HerdpyError("nothing_to_reopen", "no pane has been closed in the last hour")
        closed = closed or self._session.closed[-1]
        self._session.closed.remove(closed)
        tab = closed.workspace.tab
        pane_id = next((pane.id for pane in tab.panes if pane.id == tab.focus), tab.panes[0].id)
        self.land([closed.workspace], self._autosave.history_of, closed.positions)
        return self._session.find_pane(pane_id)

    def _revive(self, starts: list[Start], histories: HistorySource) -> list[Json]:
        report = []
        for planned in starts:
            asked = self._takeover.questions.pop(planned.pane.id, None)
            exited = asked == EXITED and planned.kind != "adopt"
            start = Start(planned.pane, planned.cwd, reason="its shell had ended") if exited else planned
            pane, history = self._panes.add(start.pane), histories(start.pane.id)
            report.append(plan.describe(self._session, start, history.line_count if history else 0))
            if start.kind == "adopt":
                self._takeover.adopt(pane, history)
                if asked == OFFERED:
                    self._starter.offer_again(pane)
                continue
            if history and history.chunks:
                pane.terminal.history.load(history.chunks, history.chunks[-1].end)
            if exited:
                pane.terminal.screen.show_history()
                self._starter.ask_about_exit(pane)
            else:
                self._waiting[pane.id] = (pane, start, history)
        self._start_in_sight()
        in_background(self._start_hidden([start.pane.id for start in starts if start.kind != "adopt"]))
        self._signals.changed.emit()
        return report

    def _start_in_sight(self) -> None:
        if self._waiting and self._session.workspaces:
            for record in self._session.focus.tab.in_order():
                if record.id in self._waiting:
                    self._start(record.id)

    def _start(self, pane_id: str) -> None:
        pane, start, history = self._waiting.pop(pane_id)
        if pane.pty:  # Something else has given it a process meanwhile.
            return
        if history and history.line_count:
            pane.terminal.screen.show_history()
            pane.say(time.strftime("── saved %Y-%m-%d %H:%M:%S ──", time.localtime(history.saved_at)))
        self._starter.start(pane, start)

    async def _start_hidden(self, pane_ids: list[str]) -> None:
        await asyncio.sleep(HEAD_START_S)
        await self.start_waiting()
        for pane in filter(None, map(self._panes.get, pane_ids)):
            # Reading a chunk checks it, so that the user hears of damage now.
            await asyncio.to_thread(lambda chunks: [len(c.packed()) for c in chunks], pane.terminal.history.chunks[:])

    async def start_waiting(self) -> None:
        """One in each turn of the loop, so that typing goes on."""
        async with self._starting:
            while self._waiting:
                self._start(next(iter(self._waiting)))
                await asyncio.sleep(BETWEEN_STARTS_S)

    def start_no_more(self) -> None:
        """The server is ending, and would not end what it started now. The panes stay saved."""
        self._waiting.clear()


def _newest(saved: SavedSession | None, memo: bytes) -> SavedSession | None:
    """The keeper's copy of the layout is never older than the disk's, and has what is private too."""
    try:
        return schema.parse(files.parse_json(memo))
    except HerdpyError:
        return saved


def _summary(report: list[Json], crashed: bool) -> str:
    counts = Counter(line["start"] for line in report)
    if counts["adopt"]:
        kept = f"{counts['adopt']} of {len(report)} panes kept their processes"
        return f"The server {'came back after a crash' if crashed else 'restarted'}: {kept}"
    counts["moved"] = sum(line["cwd"] != line["wanted_cwd"] for line in report)
    words = {"resume": "resumed", "rerun": "rerun", "offer": "offered", "moved": "in another directory"}
    details = "".join(f", {counts[kind]} {word}" for kind, word in words.items() if counts[kind])
    return f"Restored {len(report)} pane{'s' * (len(report) != 1)}{details}"
