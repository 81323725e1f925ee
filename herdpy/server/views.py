"""All that one client shows around its panes."""

from herdpy.model.boxes import Box, visible_boxes
from herdpy.model.records import Tab, Workspace
from herdpy.model.session import Session
from herdpy.protocol.view import AgentView, PaneView, TabView, View, WorkspaceView
from herdpy.server.clients import Client, Clients
from herdpy.server.describe import BY_URGENCY, Describe
from herdpy.server.git_status import GitStatus
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.system.paths import SessionPaths

MAX_TITLE_LENGTH = 256


def pane_title(pane: LivePane, describe: Describe) -> str:
    given = pane.record.label or describe.metadata(pane).get("title")
    return (given or pane.terminal.screen.title.strip() or pane.program)[:MAX_TITLE_LENGTH]


def tab_title(tab: Tab, focused: LivePane) -> str:
    return (tab.label or focused.record.label or focused.program)[:MAX_TITLE_LENGTH]


class Views:
    def __init__(
        self,
        session: Session,
        panes: Panes,
        clients: Clients,
        describe: Describe,
        git: GitStatus,
        paths: SessionPaths,
        signals: Signals,
    ) -> None:
        self._session = session
        self._panes = panes
        self._clients = clients
        self._describe = describe
        self._git = git
        self._name = paths.name
        signals.settings_changed.connect(self._settings_changed)

    def _settings_changed(self) -> None:
        for client in self._clients:
            client.send("settings", {})

    def of(self, client: Client) -> View:
        workspace, tab, pane = self._clients.focus_of(client)
        return View(
            session=self._name,
            workspaces=[self._workspace(each) for each in self._session.workspaces],
            tabs=[self._tab(each) for each in workspace.tabs],
            panes=[self._pane(client, tab, pane_id, box) for pane_id, box in visible_boxes(tab).items()],
            agents=self._agents(),
            workspace_id=workspace.id,
            tab_id=tab.id,
            pane_id=pane.id,
            hints=self._hints(client, pane.id),
        )

    def _workspace(self, workspace: Workspace) -> WorkspaceView:
        worktree, checkout = workspace.worktree, self._git.of(workspace)
        return WorkspaceView(
            id=workspace.id,
            name=workspace.name,
            cwd=self._panes[workspace.tab.focus].cwd,
            repo_root=worktree.repo_root if worktree else None,
            is_linked_worktree=bool(worktree and worktree.is_linked),
            status=self._describe.status(pane for tab in workspace.tabs for pane in tab.panes),
            branch=checkout.branch,
            changes=checkout.changes,
        )

    def _tab(self, tab: Tab) -> TabView:
        return TabView(
            id=tab.id,
            title=tab_title(tab, self._panes[tab.focus]),
            label=tab.label,
            zoomed=tab.zoomed,
            synchronized=tab.synchronized,
            status=self._describe.status(tab.panes),
        )

    def _pane(self, client: Client, tab: Tab, pane_id: str, box: Box) -> PaneView:
        pane, mode = self._panes[pane_id], client.modes.get(pane_id)
        badges = [mode and mode.badge(), pane.question and pane.question.badge, pane.record.private and "private"]
        badges.append("floating" if pane_id == tab.floating else tab.synchronized and "synced")
        return PaneView(
            id=pane_id,
            title=pane_title(pane, self._describe),
            label=pane.record.label,
            outer=box.outer,
            inner=box.inner,
            badges=[badge for badge in badges if isinstance(badge, str) and badge],
            status=pane.agent.status if pane.agent else None,
        )

    def _agents(self) -> list[AgentView]:
        agents = [
            AgentView(
                pane_id=record.id,
                workspace=workspace.name,
                name=(record.agent and record.agent.name)
                or record.label
                or reported.get("display_agent")
                or state.kind,
                status=state.status,
                since=state.since,
                asks=state.asks or reported.get("state_labels", {}).get(state.status, ""),
            )
            for workspace, tab in self._session.tabs()
            for record in tab.panes
            if (state := self._panes[record.id].agent)
            for reported in [self._describe.metadata(self._panes[record.id])]
        ]
        return sorted(agents, key=lambda agent: (BY_URGENCY.index(agent["status"]), agent["since"]))

    def _hints(self, client: Client, pane_id: str) -> list[tuple[str, str]]:
        if mode := client.modes.get(pane_id):
            return mode.hints()
        question = self._panes[pane_id].question
        return [(key, words) for key, (words, _) in question.answers.items()] if question else []
