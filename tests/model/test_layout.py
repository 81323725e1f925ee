from hypothesis import given
from hypothesis import strategies as st

from herdpy.model import geometry, layout
from herdpy.model.geometry import Rect
from herdpy.model.layout import Split

AREA = Rect(0, 0, 80, 24)
THREE = Split("right", 0.5, "a", Split("down", 0.5, "b", "c"))


@st.composite
def trees(draw):
    tree = "0"
    for number in range(1, draw(st.integers(1, 10))):
        beside = draw(st.sampled_from(layout.leaves(tree)))
        tree = layout.split(tree, beside, str(number), draw(st.sampled_from(["right", "down"])), draw(st.floats(0, 1)))
    return tree


@given(trees(), st.integers(1, 60), st.integers(1, 30))
def test_panes_tile_any_area_exactly(tree, width, height):
    rects = geometry.tiles(tree, Rect(0, 0, width, height)).values()
    cells = [(x, y) for rect in rects for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom)]
    assert sorted(cells) == [(x, y) for x in range(width) for y in range(height)]


@given(trees(), st.data())
def test_a_pane_goes_back_to_its_place(tree, data):
    panes = layout.leaves(tree)
    pane = data.draw(st.sampled_from(panes))
    rest = layout.keep(tree, set(panes) - {pane})
    assert rest is None or layout.put_back(rest, pane, tree) == tree


def test_a_pane_goes_back_beside_its_sibling_after_other_edits():
    edited = Split("down", 0.3, Split("right", 0.5, "a", "b"), "new")
    assert layout.put_back(edited, "c", THREE) == Split("down", 0.3, THREE, "new")


def test_neighbours():
    rects = geometry.tiles(THREE, AREA)
    assert geometry.neighbour(rects, "c", "left") == "a"
    assert geometry.neighbour(rects, "a", "right", prefer="c") == "c"
    assert geometry.neighbour(rects, "b", "up") is None


def test_resizing_moves_the_nearest_border():
    assert geometry.resized(THREE, AREA, "c", "left", 0.1).ratio == 0.4
    assert geometry.resized(THREE, AREA, "c", "down", 0.25).second.ratio == 0.75
    assert geometry.resized(THREE, AREA, "a", "up", 0.1) == THREE
