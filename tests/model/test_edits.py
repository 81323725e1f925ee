"""Any sequence of edits keeps every pane, tiles the area, and can be taken back."""

from hypothesis import given
from hypothesis import strategies as st

from herdpy.model import edits, geometry, layout
from herdpy.model.arrangement import Arrangement
from herdpy.model.boxes import area_of, terminal_sizes
from herdpy.model.geometry import Rect
from herdpy.model.layout import Split, Stack
from herdpy.model.records import Pane, Tab, Workspace
from herdpy.model.session import Session, reordered

SIDES = st.sampled_from(["left", "right", "up", "down"])
AXES = st.sampled_from(["right", "down"])


def session_of(count, size):
    panes = [Pane(id=str(number)) for number in range(count)]
    tab = Tab(layout="0", panes=panes, focus="0", size=size)
    for pane in panes[1:]:
        tab.layout = layout.split(tab.layout, "0", pane.id, "right")
    workspace = Workspace(tabs=[tab], active_tab=tab.id)
    return Session(workspaces=[workspace], active_workspace=workspace.id)


def edit_tree(draw, tab, pane):
    tree, area, other = tab.layout, area_of(tab), draw(st.sampled_from(layout.leaves(tab.layout)))
    x, y = draw(st.integers(-5, 70)), draw(st.integers(-5, 40))
    rect = geometry.tiles(tree, area)[pane]
    borders = geometry.borders_at(tree, area, rect.x, rect.y)
    choices = [
        layout.renamed(tree, {pane: other, other: pane}),
        edits.at_edge(tree, pane, draw(SIDES)),
        edits.flipped(tree, pane),
        edits.evened(tree),
        geometry.resized(tree, area, pane, draw(SIDES), 0.2),
        *(geometry.dragged(tree, area, border, x, y) for border in borders),
        *edits.presets(tree).values(),
    ]
    if other != pane:
        choices.append(layout.stack_on(edits.without(tree, pane), other, pane))
    tab.layout = draw(st.sampled_from(choices))
    tab.set_focus(pane)


def edit(draw, session):
    workspace, tab, pane = draw(st.sampled_from(list(session.locations())))
    there, target, beside = draw(st.sampled_from(list(session.locations())))
    kind = draw(st.sampled_from(["tree", "tree", "join", "float", "tab", "workspace", "order"]))
    if kind == "tree" and pane.id != tab.floating:
        edit_tree(draw, tab, pane.id)
    elif kind in ("join", "float") and target is not tab and beside.id != target.floating:
        if kind == "float" and not target.floating:
            target.floating = pane.id
        else:
            target.layout = layout.split(target.layout, beside.id, pane.id, draw(AXES))
        target.panes.append(pane)
        session.leave(tab, pane)
    elif kind in ("tab", "workspace"):
        if kind == "workspace":
            session.workspaces.append(there := Workspace(tabs=[]))
        there.tabs.append(Tab.of_pane(pane, tab.size))
        session.leave(tab, pane)
    else:
        workspace.tabs = reordered(workspace.tabs, [tab], 0)
        session.workspaces = reordered(session.workspaces, [there], 0)


def check(session, count):
    assert sorted(int(place.pane.id) for place in session.locations()) == list(range(count))
    for workspace, tab in session.tabs():
        rects = geometry.tiles(tab.layout, area_of(tab)).values()
        cells = [(x, y) for rect in rects for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom)]
        assert len(cells) == len(set(cells)) == tab.size[0] * tab.size[1]
        assert all(area_of(tab).contains(*cell) for cell in cells)
        sizes = terminal_sizes(tab)
        assert sizes.keys() == {pane.id for pane in tab.panes} >= {tab.focus}
        assert all(columns >= 2 and lines >= 1 for columns, lines in sizes.values())
        assert workspace.active_tab == workspace.tab.id


def outline(session):
    return [(workspace.id, tab.id, layout.shape(tab.layout), tab.floating) for workspace, tab in session.tabs()]


@given(st.integers(1, 8), st.tuples(st.integers(2, 40), st.integers(1, 20)), st.integers(1, 12), st.data())
def test_edits_tile_the_area_lose_no_pane_and_can_be_undone(count, size, steps, data):
    session, past = session_of(count, size), []
    for _ in range(steps):
        past.append((Arrangement(session), outline(session)))
        edit(data.draw, session)
        check(session, count)
    for arrangement, expected in past[::-1] + past:
        arrangement.impose(session, arrangement.tabs_unlike(Arrangement(session)))
        check(session, count)
        assert outline(session) == expected


@given(st.integers(1, 12), st.integers(48, 200))
def test_columns_differ_by_one_cell_at_most(count, width):
    columns = edits.presets(session_of(count, (width, 9)).focus.tab.layout)["columns"]
    widths = [rect.width for rect in geometry.tiles(columns, Rect(0, 0, width, 9)).values()]
    assert max(widths) - min(widths) <= 1


@given(st.integers(2, 6), st.integers(1, 90))
def test_a_dragged_border_lands_under_the_mouse(count, x):
    tree, area = Split("right", 0.5, Stack(tuple("bcdefg"[:count]), "b"), "a"), Rect(0, 0, 100, 20)
    (border,) = geometry.borders_at(tree, area, 50, 10)
    assert geometry.tiles(geometry.dragged(tree, area, border, x, 0), area)["a"].x == max(x, geometry.MIN_WIDTH)


def test_a_closed_pane_returns_to_its_stack():
    before = Split("right", 0.5, "a", Stack(("b", "c", "d"), "c"))
    assert layout.put_back(Split("right", 0.5, "a", Stack(("b", "d"), "d")), "c", before) == before
    assert layout.leaves(layout.put_back(Split("down", 0.3, "a", "b"), "c", before).second) == ["b", "c"]
