"""The line above the panes: the workspace's tabs."""

from collections.abc import Callable
from functools import partial

from herdpy.protocol.view import TabView, View
from herdpy.ui.borders import badges
from herdpy.ui.look import BOLD, STATUS_MARKS, Look
from herdpy.ui.sheet import Drawing, Spot
from herdpy.ui.text import clip, fit, over
from herdpy.vt.line import printable, width_of
from herdpy.vt.style import styled

#: Titles are cut to the first of these widths at which every tab fits.
TITLE_WIDTHS = (28, 16, 10, 6)
#: What the counts of tabs that are out of sight, and the "+", may take.
_ENDS = 11

Cell = tuple[str, Callable[[], None] | None]


def _label(number: int, tab: TabView, active: bool, title_width: int, look: Look) -> str:
    title = clip(printable(tab["title"]), title_width)
    if active:
        return look.chip(f"{number} {title} {STATUS_MARKS[tab['status']] if tab['status'] else ''}".rstrip())
    return f" {styled(look.muted, str(number))} {title} {look.mark(tab['status'])}".rstrip() + " "


def _notes(view: View, tab: TabView, look: Look) -> str:
    """A pane with no border has its badges here."""
    notes = [badges(pane, look) + " " for pane in view["panes"] if pane["outer"] == pane["inner"] and pane["badges"]]
    notes += [look.chip("zoom", look.warning)] * tab["zoomed"]
    notes += [look.chip("typing in all panes", look.error)] * tab["synchronized"]
    return "".join(notes)


def _in_sight(widths: list[int], active: int, room: int) -> range:
    first, last = active, active + 1
    while True:
        before = (first, last)
        last += last < len(widths) and sum(widths[first : last + 1]) <= room
        first -= first > 0 and sum(widths[first - 1 : last]) <= room
        if (first, last) == before:
            return range(first, last)


def _tabs(view: View, active: int, room: int, look: Look, run: Callable[..., None]) -> list[Cell]:
    tabs = view["tabs"]
    for title_width in TITLE_WIDTHS:
        labels = [_label(at + 1, tab, at == active, title_width, look) for at, tab in enumerate(tabs)]
        if fits := sum(map(width_of, labels)) <= room - 3:
            break
    shown = range(len(tabs)) if fits else _in_sight(list(map(width_of, labels)), active, room - _ENDS)

    def cell(text: str, at: int) -> Cell:
        return text, partial(run, "tab.focus", tab_id=tabs[at]["id"])

    cells = [cell(labels[at], at) for at in shown]
    if shown.start:
        cells.insert(0, cell(styled(look.muted, f"‹{shown.start} "), shown.start - 1))
    if shown.stop < len(tabs):
        cells.append(cell(styled(look.muted, f" {len(tabs) - shown.stop}›"), shown.stop))
    return [*cells, (styled(look.muted, " + "), partial(run, "tab.create", focus=True))]


def line_of(cells: list[Cell], right: str, width: int, look: Look) -> Drawing:
    """A bar of things to click on, with a note at its right end."""
    spots, x, room = [], 0, max(0, width - width_of(right))
    for text, click in cells:
        start, x = x, x + width_of(text)
        spots += [Spot(0, start, min(x, room), click)] if click else []
    return Drawing([over(look.panel, fit("".join(text for text, _ in cells), room) + right)], spots)


def draw_tab_bar(view: View, width: int, look: Look, names_workspace: bool, run: Callable[..., None]) -> Drawing:
    active = next(at for at, tab in enumerate(view["tabs"]) if tab["id"] == view["tab_id"])
    notes = clip(_notes(view, view["tabs"][active], look), max(0, width - 14))
    cells: list[Cell] = []
    if names_workspace:
        name = next(each["name"] for each in view["workspaces"] if each["id"] == view["workspace_id"])
        cells.append((styled(BOLD, f" {clip(printable(name), width // 4)} "), partial(run, "ui.workspaces")))
    room = width - width_of(notes) - sum(width_of(text) for text, _ in cells)
    return line_of(cells + _tabs(view, active, room, look, run), notes, width, look)
