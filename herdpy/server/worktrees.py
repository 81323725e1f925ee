"""The workspaces of a repository's checkouts, which are kept next to each other."""

import asyncio
import os

from herdpy.model.records import Workspace, Worktree
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.server.signals import Signals
from herdpy.server.workbench import Workbench
from herdpy.system.worktrees import Checkout, Repository


def checkout_path(workspace: Workspace) -> str:
    return workspace.worktree.checkout_path if workspace.worktree else workspace.cwd


class Worktrees:
    def __init__(self, session: Session, workbench: Workbench, signals: Signals) -> None:
        #: Held while checkouts are made or removed, so that two requests cannot choose one name.
        self.lock = asyncio.Lock()
        self._session = session
        self._workbench = workbench
        self._signals = signals

    def workspace_of(self, checkout: Checkout) -> Workspace | None:
        real = os.path.realpath(checkout.path)
        there = (each for each in self._session.workspaces if os.path.realpath(checkout_path(each)) == real)
        return min(there, key=lambda each: each.worktree is None, default=None)

    def open(self, repository: Repository, checkout: Checkout, label: str | None) -> Location:
        workspace = self.workspace_of(checkout)
        if workspace is None:
            pane = self._workbench.new_pane(self._session.focus.pane, checkout.path)
            name = label or (checkout.branch if checkout.is_linked else None)
            workspace = self._workbench.add_workspace(pane, name).workspace
        elif label:
            workspace.label = label
        root = repository.main.path
        if parent := self.workspace_of(repository.main):
            parent.worktree = Worktree(root, root, is_linked=False)
        workspace.worktree = Worktree(root, checkout.path, checkout.is_linked)
        self._gather(root)
        self._signals.changed.emit()
        return Location.focused_in(workspace)

    def _gather(self, root: str) -> None:
        workspaces = self._session.workspaces
        group = [each for each in workspaces if each.worktree and each.worktree.repo_root == root]
        first, others = workspaces.index(group[0]), [each for each in workspaces if each not in group]
        group.sort(key=lambda each: checkout_path(each) != root)
        workspaces[:] = others[:first] + group + others[first:]

    def describe(self, checkout: Checkout) -> Json:
        workspace = self.workspace_of(checkout)
        return {
            "path": checkout.path,
            "branch": checkout.branch,
            "label": checkout.branch or os.path.basename(checkout.path),
            "is_bare": checkout.is_bare,
            "is_detached": checkout.is_detached,
            "is_linked_worktree": checkout.is_linked,
            "is_prunable": checkout.is_prunable,
            "open_workspace_id": workspace and workspace.runtime_id,
        }
