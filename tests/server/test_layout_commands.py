"""Layout editing through the socket and the CLI."""

import pytest

from herdpy.errors import HerdpyError


def rects(herd, pane=None):
    """x, y, width and height, by stable id."""
    stable = {each["pane_id"]: each["terminal_id"] for each in herd.panes()}
    layout = herd.call("pane.layout", pane_id=pane)["layout"]
    return {stable[each["pane_id"]]: tuple(each["rect"].values()) for each in layout["panes"]}


def refusal(herd, method, **params):
    with pytest.raises(HerdpyError) as caught:
        herd.call(method, **params)
    return caught.value.code


def size_of(herd, pane):
    herd.shell(pane, "clear; stty size")
    return herd.text(pane).split("\n")[0]


@pytest.fixture
def three(herd):
    """One on the left, and two on the right."""
    (a,), b = herd.ids(), herd.split()
    return a, b, herd.split(b, "down")


def test_swapping(herd, three):
    a, b, c = three
    assert herd.cli("pane", "swap", "--direction", "right")["swap"]["changed"]
    assert herd.ids() == [b, a, c]
    assert herd.pane()["terminal_id"] == a
    herd.call("pane.swap", source_pane_id=b, target_pane_id=c)
    herd.call("pane.swap", pane_id=c, step=-1)
    assert herd.ids() == [b, a, c]
    assert herd.call("pane.swap", pane_id=b, direction="left")["swap"]["reason"] == "no_neighbor"
    assert herd.call("pane.swap", pane_id=b, target_pane_id=b)["swap"]["reason"] == "same_pane"
    assert herd.call("pane.swap", target_pane_id=herd.new_tab())["swap"]["reason"] == "cross_tab"
    assert refusal(herd, "pane.swap") == "invalid_params"


def test_neighbours_and_edges(herd, three):
    _, b, c = three
    assert herd.call("pane.neighbor", pane_id=c, direction="up")["neighbor"]["neighbor_pane_id"] == "p2"
    assert herd.call("pane.neighbor", pane_id=b, direction="up")["neighbor"]["neighbor_pane_id"] is None
    edges = herd.call("pane.edges", pane_id=b)["edges"]
    assert [side for side in ("left", "right", "up", "down") if edges[side]] == ["right", "up"]


def test_rearranging_a_tab(herd, three):
    a, b, c = three
    herd.call("layout.flip", pane_id=c)
    assert rects(herd) == {a: (0, 0, 40, 24), b: (40, 0, 20, 24), c: (60, 0, 20, 24)}
    herd.call("layout.even")
    assert sorted(width for _, _, width, _ in rects(herd).values()) == [26, 27, 27]
    assert [herd.call("layout.preset")["preset"] for _ in range(4)] == ["rows", "main", "grid", "columns"]
    herd.call("pane.move_to_edge", pane_id=c, direction="up")
    assert rects(herd)[c] == (0, 0, 80, 12)
    root = herd.cli("layout", "set-split-ratio", "--path", "1", "--ratio", "0.25")["layout"]["root"]
    assert root["second"]["ratio"] == 0.25
    herd.call("layout.set_split_ratio", path=[], ratio=0.25)
    assert rects(herd)[a] == (0, 6, 20, 18)
    assert size_of(herd, c) == "4 78"
    assert refusal(herd, "layout.set_split_ratio", path=[False, True], ratio=0.5) == "split_not_found"


def test_a_preset_that_does_not_fit_is_refused_or_passed_over(stopped):
    stopped.start("--size", "80x7")
    stopped.split(stopped.split())
    stopped.call("layout.preset", name="columns")
    assert refusal(stopped, "layout.preset", name="rows") == "no_room"
    assert stopped.call("layout.preset")["preset"] == "main"


def test_a_moved_pane_keeps_its_process(herd):
    (a,), b = herd.ids(), herd.split()
    shell = herd.processes_of(b)["shell_pid"]
    moved = herd.cli("pane", "move", b, "--new-tab", "--label", "own")["move_result"]
    assert (moved["created_tab"]["label"], moved["closed_tab_id"], moved["pane"]["focused"]) == ("own", None, False)
    moved = herd.call("pane.move", pane_id=b, destination={"type": "new_workspace", "label": "far"})["move_result"]
    assert (moved["created_workspace"]["label"], moved["closed_tab_id"]) == ("far", "t2")
    back = {"type": "tab", "tab_id": "t1", "split": "down", "ratio": 0.25}
    moved = herd.call("pane.move", pane_id=b, destination=back, focus=True)["move_result"]
    assert (moved["closed_workspace_id"], moved["created_tab"], moved["pane"]["focused"]) == ("w2", None, True)
    assert rects(herd) == {a: (0, 0, 80, 6), b: (0, 6, 80, 18)}
    assert herd.processes_of(b)["shell_pid"] == shell
    assert herd.call("pane.move", pane_id=b, destination=back)["move_result"]["reason"] == "same_tab"
    for bad in ({"type": "moon"}, {"type": "tab"}, back | {"ratio": 7}):
        assert refusal(herd, "pane.move", destination=bad) == "invalid_params"
    assert refusal(herd, "pane.move", tab_id="t1", new_workspace=True) == "invalid_params"


def test_stacked_panes_have_real_sizes_and_are_restored(herd):
    (a,), outside = herd.ids(), herd.new_tab()
    b = herd.call("pane.stack", focus=True)["pane"]["terminal_id"]
    herd.call("pane.stack", pane_id=outside, target_pane_id=b)
    expected = {a: (0, 0, 80, 1), b: (0, 1, 80, 22), outside: (0, 23, 80, 1)}
    assert rects(herd) == expected
    assert size_of(herd, a) == "20 78"
    herd.restart()
    assert rects(herd) == expected
    herd.call("pane.focus", direction="down")
    assert rects(herd)[outside] == (0, 2, 80, 22)
    assert refusal(herd, "pane.stack", pane_id=a, target_pane_id=a) == "invalid_params"


def test_the_floating_pane_runs_while_hidden_and_is_restored(herd):
    (a,) = herd.ids()
    floating = herd.call("pane.float")["pane"]["terminal_id"]
    assert rects(herd)[floating] == (8, 2, 64, 19)
    assert refusal(herd, "pane.split") == "floating_pane"
    assert not herd.call("pane.float")["shown"]
    assert list(rects(herd)) == [a]
    assert size_of(herd, floating) == "17 62"
    herd.restart()
    assert herd.call("pane.float", mode="show")["pane"]["terminal_id"] == floating
    herd.call("pane.move_to_edge", direction="left")
    assert rects(herd) == {floating: (0, 0, 40, 24), a: (40, 0, 40, 24)}


def test_reordering_tabs_and_workspaces(herd):
    def order(kind, method, **params):
        return " ".join(each[f"{kind}_id"] for each in herd.call(f"{kind}.{method}", **params)[f"{kind}s"])

    for kind in ("tab", "tab", "workspace", "workspace"):
        herd.call(f"{kind}.create")
    assert order("tab", "move", insert_index=2) == "t2 t1 t3"
    assert order("tab", "move", step=1) == "t2 t3 t1"
    assert order("tab", "move", step=1) == "t1 t2 t3"
    assert refusal(herd, "tab.move", insert_index=4) == refusal(herd, "tab.move") == "invalid_params"
    assert order("workspace", "move", workspace_id="w3", step=-1) == "w1 w3 w2"
    assert order("workspace", "move_block", workspace_ids=["w2", "w3"], before_workspace_id="w1") == "w2 w3 w1"
    assert order("workspace", "move_block", workspace_ids=["w2"]) == "w3 w1 w2"
    assert refusal(herd, "workspace.move_block", workspace_ids=["w1"], before_workspace_id="w1") == "invalid_params"
    assert herd.pane()["pane_id"] == "p1"


def test_synchronized_typing_reaches_the_tiled_panes_alone(herd):
    (a,), b = herd.ids(), herd.split()
    floating = herd.call("pane.float")["pane"]["terminal_id"]
    herd.call("pane.float")
    herd.call("tab.synchronize")
    herd.restart()
    window = herd.attach()
    window.wait_text("$")
    window.type("echo both-$((1+1))\r")
    herd.wait_text(a, "both-2")
    herd.wait_text(b, "both-2")
    herd.shell(floating, "true")
    assert "both" not in herd.text(floating)


def test_people_are_told_only_why_nothing_changed(herd):
    herd.split()
    for expected in ("", "Nothing changed (no neighbor)"):
        window = herd.attach("pane", "swap", "--direction", "right")
        assert (window.wait_exit(), window.text().strip()) == (0, expected)
