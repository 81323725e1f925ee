"""What an import would add to a session. The plan changes nothing, not even the bundle."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from herdpy.agents.catalog import manifest_of
from herdpy.model.geometry import Size
from herdpy.model.ids import is_stable_id
from herdpy.model.records import DEFAULT_SIZE, Agent, Job, Pane, Tab, Workspace
from herdpy.model.session import Session
from herdpy.persist.bundles.bundle import panes_of
from herdpy.persist.repair import repair, stable_ids
from herdpy.persist.starts import can_enter
from herdpy.protocol.command import Json
from herdpy.protocol.commands._shared import MAX_LABEL_LENGTH
from herdpy.protocol.commands.bundle import Keep


@dataclass(frozen=True)
class Directories:
    """Where imported panes open."""

    fallback: str
    keep: Keep = "none"
    is_directory: Callable[[str], bool] = can_enter

    def instead_of(self, path: str) -> str:
        if self.keep == "all" and os.path.isabs(path) and "\0" not in path:
            return path
        return path if self.keep == "existing" and self.is_directory(path) else self.fallback


class Arrival(NamedTuple):
    workspace: Workspace
    #: Its name in the bundle.
    was: str
    #: Whether all of its panes got new ids, because one clashed.
    ids_changed: bool


class Plan(NamedTuple):
    arrivals: list[Arrival]
    #: The final id of each of the bundle's panes, in the order of `panes_of`.
    pane_ids: list[str]

    @property
    def workspaces(self) -> list[Workspace]:
        return [arrival.workspace for arrival in self.arrivals]


def _known_agent(pane: Pane) -> str | None:
    """One with no manifest here cannot be offered."""
    return pane.agent.kind if pane.agent and manifest_of(pane.agent.kind) else None


def _harmless_pane(pane: Pane, directories: Directories) -> Pane:
    """A copy that starts nothing by itself, and has no variables and no options for an agent."""
    copy = Pane(id=pane.id, label=pane.label, cwd=directories.instead_of(pane.cwd), private=pane.private)
    if agent := pane.agent:
        identity = (agent.kind, agent.conversation, agent.conversation_kind, agent.source, agent.name)
        copy.agent = Agent(*identity, cwd=directories.instead_of(agent.cwd or pane.cwd), offered=True)
    if not _known_agent(pane) and pane.job and pane.job.argv and "\0" not in pane.job.text:
        copy.job = Job(pane.job.argv, offered=True)
    return copy


def _harmless(workspace: Workspace, directories: Directories, size: Size) -> Workspace:
    """No tab is synchronized, or one Enter would accept every offer in it."""
    tabs = [
        replace(tab, panes=[_harmless_pane(pane, directories) for pane in tab.panes], size=size, synchronized=False)
        for tab in workspace.tabs
    ]
    cwd, revision = directories.instead_of(workspace.cwd), max(0, workspace.revision)
    return Workspace(label=workspace.label, cwd=cwd, tabs=tabs, active_tab=workspace.active_tab, revision=revision)


def free_names(wanted: list[str], in_use: Collection[str]) -> list[str]:
    """A name that clashes gets a number, and none takes a name that a later one has of its own."""
    taken, reserved, names = set(in_use), set(wanted), []
    for name in wanted:
        if name in taken:
            numbered = (f"{name[: MAX_LABEL_LENGTH - 8]} {number}" for number in count(2))
            name = next(other for other in numbered if other not in taken and other not in reserved)
        taken.add(name)
        names.append(name)
    return names


def _give_ids(workspace: Workspace, taken: set[str]) -> bool:
    """Returns whether a pane's id clashed. `repair` replaces every id that is taken."""
    ids = [pane.id for pane in panes_of([workspace]) if is_stable_id(pane.id)]
    clashed = len(set(ids) - taken) < len(ids)
    taken.update(ids if clashed else (), (tab.id for tab in workspace.tabs))
    repair([workspace], taken)
    return clashed


def plan_import(bundled: list[Workspace], session: Session, on_disk: set[str], directories: Directories) -> Plan:
    """`on_disk` are the panes that have history in the session's folder."""
    size = session.focus.tab.size if session.workspaces else DEFAULT_SIZE
    taken = stable_ids([*session.workspaces, *(closed.workspace for closed in session.closed)]) | on_disk
    workspaces = [_harmless(workspace, directories, size) for workspace in bundled]
    panes, old_names = panes_of(workspaces), [workspace.name for workspace in bundled]
    names = free_names(old_names, {workspace.name for workspace in session.workspaces})
    arrivals = []
    for workspace, old_name, name in zip(workspaces, old_names, names, strict=True):
        if name != workspace.name:
            workspace.label = name
        if not panes_of([workspace]):
            workspace.tabs = [Tab.of_pane(Pane(cwd=workspace.cwd), size)]
        arrivals.append(Arrival(workspace, old_name, _give_ids(workspace, taken)))
    return Plan(arrivals, [pane.id for pane in panes])


def _offer(pane: Pane) -> str | None:
    return _known_agent(pane) or (pane.job.text if pane.job else None)


def describe(plan: Plan, history_lines: list[int], landed: bool) -> list[Json]:
    """`history_lines` is in the order of `pane_ids`. Only what has landed has runtime ids."""
    lines = dict(zip(plan.pane_ids, history_lines, strict=True))
    return [
        {
            "workspace_id": workspace.runtime_id if landed else None,
            "label": workspace.name,
            "label_in_bundle": was,
            "ids_changed": ids_changed,
            "tab_count": len(workspace.tabs),
            "panes": [
                {
                    "pane_id": pane.runtime_id if landed else None,
                    "terminal_id": pane.id,
                    "label": pane.label,
                    "cwd": pane.cwd,
                    "offered": _offer(pane),
                    "history_lines": lines.get(pane.id, 0),
                }
                for pane in workspace.panes
            ],
        }
        for workspace, was, ids_changed in plan.arrivals
    ]
