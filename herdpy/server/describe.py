"""Workspaces, tabs and panes in the shapes of the API's replies."""

import os
import re
from collections.abc import Iterable

from herdpy.model import geometry
from herdpy.model.boxes import area_of, visible_boxes
from herdpy.model.layout import Split
from herdpy.model.records import Pane, Tab, Workspace
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.view import AgentStatus
from herdpy.server.agents.keeping import standing
from herdpy.server.agents.presence import Presence
from herdpy.server.clients import Clients
from herdpy.server.metadata import Guard, Metadata
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.watcher import Watcher

BY_URGENCY: tuple[AgentStatus, ...] = ("blocked", "done", "working", "idle", "unknown")
#: The spinner that agents put before their title.
_SPINNER = re.compile(r"^\s*[\u2800-\u28ff·✢✳✶✻✽◐◓◑◒](\s+|$)")


def repository_info(root: str) -> Json:
    return {"repo_key": root, "repo_name": os.path.basename(root), "repo_root": root}


def read_result(place: Location, pane: LivePane, source: str, text: str = "", format: str = "text") -> Json:
    return {
        "pane_id": place.pane.runtime_id,
        "tab_id": place.tab.runtime_id,
        "workspace_id": place.workspace.runtime_id,
        "source": source,
        "format": format,
        "revision": pane.revision,
        "text": text,
        "truncated": False,
    }


class Describe:
    def __init__(
        self, session: Session, panes: Panes, watcher: Watcher, metadata: Metadata, clients: Clients, presence: Presence
    ) -> None:
        self._session = session
        self._panes = panes
        self._watcher = watcher
        self._metadata = metadata
        self._clients = clients
        self._presence = presence

    def status(self, records: Iterable[Pane]) -> AgentStatus | None:
        """That of the most urgent agent among these panes."""
        agents = (self._panes[record.id].agent for record in records)
        return min((agent.status for agent in agents if agent), key=BY_URGENCY.index, default=None)

    def workspace(self, workspace: Workspace) -> Json:
        info: Json = {
            "workspace_id": workspace.runtime_id,
            "stable_id": workspace.id,
            "number": self._session.workspaces.index(workspace) + 1,
            "label": workspace.name,
            "cwd": workspace.cwd,
            "focused": workspace.id == self._session.active_workspace,
            "active_tab_id": workspace.tab.runtime_id,
            "tab_count": len(workspace.tabs),
            "pane_count": len(workspace.panes),
            "agent_status": self.status(workspace.panes) or "unknown",
            **self._metadata.of(workspace),
        }
        if worktree := workspace.worktree:
            info["worktree"] = {
                "checkout_path": worktree.checkout_path,
                "is_linked_worktree": worktree.is_linked,
                **repository_info(worktree.repo_root),
            }
        return info

    def new_workspace(self, place: Location) -> Json:
        workspace, tab, _ = place
        return {"workspace": self.workspace(workspace), "tab": self.tab(workspace, tab), "root_pane": self.pane(place)}

    def tab(self, workspace: Workspace, tab: Tab) -> Json:
        number = workspace.tabs.index(tab) + 1
        return {
            "tab_id": tab.runtime_id,
            "stable_id": tab.id,
            "workspace_id": workspace.runtime_id,
            "number": number,
            "label": tab.label or str(number),
            "focused": tab is self._session.focus.tab,
            "pane_count": len(tab.panes),
            "agent_status": self.status(tab.panes) or "unknown",
        }

    def metadata(self, pane: LivePane) -> Json:
        """Whichever of `title`, `display_agent`, `state_labels` and `tokens` tools have reported."""
        run = self._presence.runs.get(pane)
        return self._metadata.of(pane.record, Guard(run.kind, run.reporter) if run else Guard())

    def stripped_title(self, pane: LivePane) -> str | None:
        return _SPINNER.sub("", pane.terminal.screen.title).strip() or None

    def scroll(self, pane: LivePane) -> Json:
        """In lines, however they wrap, and as the client that was used last has it."""
        history, client = pane.terminal.history, self._clients.latest
        mode = client.modes.get(pane.id) if client else None
        return {
            "offset_from_bottom": mode.lines_up() if mode else 0,
            "max_offset_from_bottom": history.end - history.start,
            "viewport_rows": pane.size[1],
        }

    def pane(self, place: Location) -> Json:
        self._watcher.catch_up(self._panes[place.pane.id])
        return self.pane_as_known(place)

    def pane_as_known(self, place: Location) -> Json:
        """Without a fresh look at its processes, so that it changes nothing."""
        workspace, tab, record = place
        live, agent = self._panes[record.id], standing(record.agent)
        conversation = None
        if agent and agent.conversation:
            conversation = {"agent": agent.kind, "kind": agent.conversation_kind, "source": agent.source}
            conversation["value"] = agent.conversation
        return {
            "pane_id": record.runtime_id,
            "terminal_id": record.id,
            "workspace_id": workspace.runtime_id,
            "tab_id": tab.runtime_id,
            "focused": record is self._session.focus.pane,
            "label": record.label,
            "cwd": live.cwd,
            "foreground_cwd": live.foreground[0].cwd if live.foreground else live.cwd,
            "terminal_title": live.terminal.screen.title or None,
            "terminal_title_stripped": self.stripped_title(live),
            "agent": live.agent.kind if live.agent else None,
            "agent_status": live.agent.status if live.agent else "unknown",
            "agent_session": conversation,
            "revision": live.revision,
            "exited": live.has_exited,
            "private": record.private,
            "scroll": self.scroll(live),
            **self.metadata(live),
        }

    def layout(self, workspace: Workspace, tab: Tab) -> Json:
        """Rectangles include borders, and are those of the layout even while a pane is zoomed."""
        area = area_of(tab)
        rects = geometry.tiles(tab.layout, area)
        if tab.focus == tab.floating:
            rects[tab.focus] = visible_boxes(tab)[tab.focus].outer
        splits = [(path, node, rect) for path, node, rect in geometry.arrange(tab.layout, area) if type(node) is Split]
        return {
            "workspace_id": workspace.runtime_id,
            "tab_id": tab.runtime_id,
            "zoomed": tab.zoomed,
            "focused_pane_id": tab.pane(tab.focus).runtime_id,
            "area": area._asdict(),
            "panes": [
                {"pane_id": tab.pane(pane).runtime_id, "focused": pane == tab.focus, "rect": rect._asdict()}
                for pane, rect in rects.items()
            ],
            "splits": [
                {
                    "id": "split" + "".join(f"_{second:d}" for second in path),
                    "direction": node.direction,
                    "ratio": node.ratio,
                    "rect": rect._asdict(),
                }
                for path, node, rect in splits
            ],
        }
