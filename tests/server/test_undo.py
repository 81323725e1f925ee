"""Undo and redo, in a real server."""

import random

import pytest

from herdpy.errors import HerdpyError
from herdpy.server.closing import MAX_CLOSED
from tests.support.home import is_running

SIDES = ["left", "right", "up", "down"]


def state(herd):
    """All that undo puts back, by stable ids."""
    workspaces = {each["workspace_id"]: each["stable_id"] for each in herd.call("workspace.list")["workspaces"]}
    panes, found = herd.panes(), []
    for tab in herd.call("tab.list")["tabs"]:
        own = [pane["terminal_id"] for pane in panes if pane["tab_id"] == tab["tab_id"]]
        splits = herd.call("pane.layout", pane_id=own[0])["layout"]["splits"]
        shape = [(split["id"], split["direction"], split["ratio"]) for split in splits]
        found.append((workspaces[tab["workspace_id"]], tab["stable_id"], own, shape))
    return found


def random_request(rng, panes):
    pane, other, side = rng.choice(panes), rng.choice(panes), rng.choice(SIDES)
    on = {"pane_id": pane["pane_id"]}
    closes = [
        (f"{kind}.close", {f"{kind}_id": pane[f"{kind}_id"]})
        for kind in ("pane", "tab", "workspace")
        if pane[f"{kind}_id"] != other[f"{kind}_id"]
    ]
    requests = [
        *[("pane.split", {"target_pane_id": pane["pane_id"], "direction": axis}) for axis in ("right", "down")] * 2,
        ("tab.create", {"workspace_id": pane["workspace_id"]}),
        ("workspace.create", {}),
        ("pane.stack", on),
        ("pane.stack", on | {"target_pane_id": other["pane_id"]}),
        ("pane.float", on),
        ("pane.focus", on),
        ("pane.swap", on | {"step": 1}),
        ("pane.resize", on | {"direction": side}),
        ("pane.move", on),
        ("pane.move", on | {"target_pane_id": other["pane_id"]}),
        ("pane.move", on | {"new_workspace": True}),
        ("pane.move_to_edge", on | {"direction": side}),
        *[(f"layout.{name}", on) for name in ("flip", "even", "preset")],
        ("tab.move", {"tab_id": pane["tab_id"], "step": 1}),
        ("workspace.move", {"workspace_id": pane["workspace_id"], "step": -1}),
    ]
    return rng.choice(requests + closes)


def travel(herd, method):
    """The states that repeating undo or redo passes through."""
    states = [state(herd)]
    while True:
        try:
            herd.call(f"layout.{method}")
        except HerdpyError as error:
            assert error.code == f"nothing_to_{method}"
            return states
        states.append(state(herd))


@pytest.mark.parametrize("seed", range(3))
def test_undo_returns_to_the_start_and_redo_to_the_end(herd, seed):
    rng, states = random.Random(seed), [state(herd)]
    for _ in range(40):
        method, params = random_request(rng, herd.panes())
        before = set(herd.ids())
        try:
            herd.call(method, **params)
        except HerdpyError as error:
            assert error.code in ("no_room", "floating_pane", "invalid_params")
        assert before <= set(herd.ids()) or method.endswith(".close")
        states.append(state(herd))
    back = travel(herd, "undo")
    assert back[-1] == states[0]
    assert all(each in back for each in states) and all(each in states for each in back)
    assert travel(herd, "redo") == back[::-1]


@pytest.mark.parametrize("kind", ["pane", "tab", "workspace"])
def test_a_close_is_undone_with_history_directory_and_names(herd, home, kind):
    home.write("project/file", "")
    herd.call("workspace.create", label="far", focus=True)
    herd.new_tab(label="second", focus=True)
    pane = herd.split(ratio=0.3, focus=True)
    herd.shell(pane, "cd project; echo was-$((1+1))")
    before = state(herd)
    herd.call(f"{kind}.close")
    after = state(herd)
    herd.cli("layout", "undo")
    assert state(herd) == before
    assert (herd.pane()["terminal_id"], herd.pane()["cwd"]) == (pane, str(home.path / "project"))
    assert herd.call("tab.get")["tab"]["label"] == "second"
    herd.wait_text(pane, "was-2")
    herd.call("layout.redo")
    assert state(herd) == after


def test_leaving_the_shell_is_undone_too(herd):
    pane, window = herd.split(focus=True), herd.attach()
    herd.shell(pane, "true")
    herd.enter(pane, "exit")
    window.wait(lambda: pane not in herd.ids())
    herd.call("layout.undo")
    assert pane in herd.ids()


@pytest.mark.parametrize("command", ["sleep 600", "sleep 600 &", "exec sleep 600"])
def test_undo_never_ends_a_running_program(herd, command):
    (first,), pane = herd.ids(), herd.split()
    split = state(herd)
    herd.shell(pane, "true")
    shell = herd.processes_of(pane)["shell_pid"]
    herd.enter(pane, command)
    herd.wait_text(pane, "[1]") if "&" in command else herd.wait_program(pane, "sleep")
    assert herd.call("layout.undo")["kept_pane_ids"] == ["p2"]
    assert [panes for _, _, panes, _ in state(herd)] == [[first], [pane]]
    herd.call("layout.redo")
    assert state(herd) == split
    assert herd.processes_of(pane)["shell_pid"] == shell and is_running(shell)


def test_an_undone_split_comes_back_with_its_history(herd):
    pane = herd.split()
    herd.shell(pane, "echo was-$((1+1))")
    herd.call("layout.undo")
    assert pane not in herd.ids()
    herd.call("layout.redo")
    herd.wait_text(pane, "was-2")


def test_undo_reaches_past_the_panes_that_are_kept_for_reopening(herd):
    tabs = [herd.new_tab() for _ in range(MAX_CLOSED + 2)]
    before = state(herd)
    for pane in tabs:
        herd.call("pane.close", pane_id=pane)
    for _ in tabs:
        herd.call("layout.undo")
    assert state(herd) == before
    herd.shell(tabs[0], "true")


def test_a_run_of_resizes_is_one_step_and_a_zoom_that_ended_is_none(herd):
    herd.split()
    before = state(herd)
    for _ in range(3):
        herd.call("pane.resize", direction="right")
    herd.call("pane.zoom")
    assert not herd.call("layout.undo")["layout"]["zoomed"]
    assert state(herd) != before
    herd.call("pane.zoom")
    herd.call("pane.zoom")
    herd.call("layout.undo")
    assert state(herd) == before


def test_a_new_change_ends_redo(herd):
    herd.split()
    herd.call("layout.flip")
    herd.call("layout.undo")
    herd.call("pane.swap", step=1)
    assert herd.fails("layout", "redo")["code"] == "nothing_to_redo"
