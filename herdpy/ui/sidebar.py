"""The column beside the panes: workspaces, then agents. Collapsed, it is a rail of initials and marks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from herdpy.config.room import RAIL_WIDTH
from herdpy.protocol.view import AgentView, View, WorkspaceView
from herdpy.ui.look import BOLD, Look
from herdpy.ui.sheet import Drawing, Spot
from herdpy.ui.text import clip, fit, over, paragraph, short_path, spread
from herdpy.vt.line import cut, printable
from herdpy.vt.style import styled

_UNITS = ((86400, "d"), (3600, "h"), (60, "m"))


class Entry(NamedTuple):
    lines: list[str]
    click: Callable[[], None]
    current: bool = False
    #: Whether it belongs with the entry above, and so needs no gap before it.
    attached: bool = False


GAP = Entry([""], lambda: None)


def _height(entries: list[Entry]) -> int:
    return sum(len(entry.lines) for entry in entries)


def _spaced(entries: list[Entry]) -> list[Entry]:
    return [each for entry in entries for each in [GAP] * (not entry.attached) + [entry]]


def waited(agent: AgentView, now: float) -> tuple[str, float] | None:
    """How long it has waited for the user, and for how many seconds more that is so."""
    if agent["status"] not in ("blocked", "done"):
        return None
    seconds = max(0, now - agent["since"])
    unit, letter = next((each for each in _UNITS if seconds >= each[0]), _UNITS[-1])
    return f"{int(seconds // unit) or '<1'}{letter}", unit - seconds % unit


def grouped(workspaces: Sequence[WorkspaceView]) -> list[tuple[str, WorkspaceView]]:
    """Worktrees follow their repository. Each workspace comes with the twig that joins it to that."""
    parents = {each["repo_root"]: each for each in reversed(workspaces) if not each["is_linked_worktree"]}
    children: dict[str, list[WorkspaceView]] = {}
    tops: list[WorkspaceView] = []
    for each in workspaces:
        parent = parents.get(each["repo_root"]) if each["is_linked_worktree"] else None
        (children.setdefault(parent["id"], []) if parent else tops).append(each)
    order = []
    for top in tops:
        own = children.get(top["id"], [])
        order += [("", top), *(("└ " if each is own[-1] else "├ ", each) for each in own)]
    return order


class Sidebar:
    def __init__(self, run: Callable[..., None]) -> None:
        self._run = run
        #: How far the wheel has moved the lists from the current entry.
        self.scroll = 0

    def _workspace(self, twig: str, workspace: WorkspaceView, current: bool, width: int, look: Look) -> Entry:
        name, mark = styled(BOLD * current, printable(workspace["name"])), look.mark(workspace["status"])
        click = partial(self._run, "workspace.focus", workspace_id=workspace["id"])
        if width < RAIL_WIDTH:
            return Entry([fit(cut(name, 0, 2 - bool(mark)) + mark, 2)], click, current)
        where = styled(look.muted, printable(workspace["branch"] or short_path(workspace["cwd"])))
        changes = styled(look.warning, f"±{workspace['changes']}") if workspace["changes"] else ""
        stem = {"├ ": "│ ", "└ ": "  "}.get(twig, "")
        name, where = styled(look.muted, twig) + name, styled(look.muted, stem) + where
        if twig and workspace["branch"] == workspace["name"]:
            lines = [spread(name, f"{changes} {mark}".strip(), width)]
        else:
            lines = [spread(name, mark, width), spread(where, changes, width)]
        return Entry(lines, click, current, bool(twig))

    def _agent(self, agent: AgentView, current: bool, width: int, look: Look, now: float) -> Entry:
        click, mark = partial(self._run, "pane.focus", pane_id=agent["pane_id"]), look.mark(agent["status"])
        if width < RAIL_WIDTH:
            return Entry([mark], click, current)
        wait = waited(agent, now)
        state = styled(look.of_status(agent["status"]), wait[0] if wait else agent["status"])
        lines = [spread(f"{mark} {styled(BOLD * current, printable(agent['name']))}", state, width)]
        lines.append(styled(look.muted, f"  {printable(agent['workspace'])}"))
        asks = paragraph(agent["asks"][: 4 * width], width - 2)
        lines += [f"  {row}" for row in (*asks[:1], " ".join(asks[1:])) if row]
        return Entry(lines, click, current)

    def _section(self, heading: str, entries: list[Entry], height: int, follow: bool) -> list[Entry]:
        """As many as fit under the heading, each cut to one line if that helps."""
        if _height(entries) >= height:
            entries = [entry._replace(lines=entry.lines[:1]) for entry in entries]
        room = height - 1
        if len(entries) > room > 1:
            current = next((at for at, entry in enumerate(entries) if entry.current and follow), 0)
            first = max(0, min(max(0, current - room // 2) + self.scroll, len(entries) - room + 1))
            more = Entry([f"+{len(entries) - room + 1} more"], partial(self._run, "ui.goto"))
            entries = [*entries[first : first + room - 1], more]
        return [Entry([heading], partial(self._run, "ui.sidebar")), *entries[: max(0, room)]]

    def _entries(self, view: View, width: int, height: int, look: Look, now: float) -> list[Entry]:
        spaces = [
            self._workspace(twig, each, each["id"] == view["workspace_id"], width, look)
            for twig, each in grouped(view["workspaces"])
        ]
        agents = [self._agent(each, each["pane_id"] == view["pane_id"], width, look, now) for each in view["agents"]]
        headings = ("»", "") if width < RAIL_WIDTH else (spread("WORKSPACES", "«", width), "AGENTS")
        first, second = (styled(look.muted + BOLD, heading) for heading in headings)
        if width >= RAIL_WIDTH and _height(_spaced(spaces + agents)) + 3 <= height:
            spaces, agents = _spaced(spaces), _spaced(agents)
        for_agents = min(2 + _height(agents), max(height * 3 // 5, height - 1 - _height(spaces))) if agents else 0
        entries = self._section(first, spaces, height - for_agents, follow=True)
        if agents:
            entries.append(GAP)
            entries += self._section(second, agents, height - _height(entries), follow=False)
        return entries

    def draw(self, view: View, width: int, height: int, look: Look, now: float) -> Drawing:
        inner = width - 2 if width <= RAIL_WIDTH else width - 3
        lines: list[str] = []
        spots = []
        for entry in self._entries(view, inner, height, look, now):
            for line in entry.lines:
                spots.append(Spot(len(lines), 0, width, entry.click))
                row = fit((styled(look.accent, "▌") if entry.current else " ") + clip(line, inner), width - 1)
                lines.append(over(look.highlight, row) if entry.current else row)
        lines += [" " * (width - 1)] * (height - len(lines))
        return Drawing([over(look.panel, line + styled(look.border, "▕")) for line in lines[:height]], spots)
