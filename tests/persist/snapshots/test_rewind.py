"""Whatever has happened to a workspace, it returns to its saved shape, and no pane is lost or doubled."""

import random
from copy import deepcopy
from functools import partial

import pytest

from herdpy.model import layout
from herdpy.model.records import Agent, Pane, Tab, Workspace
from herdpy.model.session import Session
from herdpy.persist.snapshots.rewind import preview, rewind

SIZE = (80, 24)


def _add(session, chance, pane):
    how = chance.choice(["workspace", "tab", "split", "split", "split", "float"]) if session.workspaces else "workspace"
    if how == "workspace":
        session.workspaces.append(Workspace(tabs=[Tab.of_pane(pane, SIZE)]))
        return
    workspace, tab = chance.choice(list(session.tabs()))
    if how == "tab":
        workspace.tabs.append(Tab.of_pane(pane, SIZE))
        return
    tab.panes.append(pane)
    if how == "float" and not tab.floating:
        tab.floating = pane.id
    else:
        beside = chance.choice(layout.leaves(tab.layout))
        tab.layout = layout.split(tab.layout, beside, pane.id, chance.choice(["right", "down"]), chance.random())


def _edit(session, chance):
    places = list(session.locations())
    workspace, _, pane = chance.choice(places)
    how = chance.choice(["add", "move", "close", "close all"])
    leaving = {each.id for each in workspace.panes} if how == "close all" else {pane.id}
    if how == "add" or len(leaving) == len(places):
        _add(session, chance, Pane())
    elif how == "move":
        session.detach(leaving)
        _add(session, chance, pane)
    else:
        session.close(workspace, leaving, 0, True)


def _shape(tabs):
    return [(tab.id, tab.layout, tab.floating, tab.focus, sorted(pane.id for pane in tab.panes)) for tab in tabs]


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_are_rewound(seed):
    chance = random.Random(seed)
    for _ in range(100):
        session = Session()
        for _ in range(chance.randint(1, 8)):
            _add(session, chance, Pane())
        saved = deepcopy(chance.choice(session.workspaces))
        for _ in range(chance.randint(0, 8)):
            _edit(session, chance)
        shape, live = _shape(saved.tabs), [place.pane for place in session.locations()]
        known = {pane.id for pane in live} | {pane.id for closed in session.closed for pane in closed.panes}
        returning = preview(session, saved)["restored_panes"]
        rewind(session, saved, partial(session.graft, positions={}))
        assert _shape(session.find_workspace(saved.id).workspace.tabs[: len(shape)]) == shape
        assert not preview(session, saved)["layout_changed"]
        now = [place.pane for place in session.locations()]
        assert set(live) <= set(now) and len(now) == len(live) + returning
        closed = [pane for closed in session.closed for pane in closed.panes]
        assert sorted(pane.id for pane in now + closed) == sorted(known)
        assert len({tab.id for _, tab in session.tabs()}) == len(list(session.tabs()))


def test_a_preview_tells_of_a_change_that_only_the_layout_has():
    left, right = Pane(), Pane()
    tab = Tab(layout=layout.Split("right", 0.5, left.id, right.id), panes=[left, right], focus=left.id)
    session = Session(workspaces=[Workspace(tabs=[tab])])
    saved = deepcopy(session.workspaces[0])
    assert not preview(session, saved)["layout_changed"]
    tab.layout = layout.Split("right", 0.5, right.id, left.id)
    assert preview(session, saved) == {"restored_panes": 0, "kept_panes": 2, "newer_panes": 0, "layout_changed": True}


def test_a_conversation_that_lives_elsewhere_is_only_offered():
    session = Session(workspaces=[Workspace(tabs=[Tab.of_pane(Pane(agent=Agent("claude", "one")), SIZE)])])
    saved = Workspace(tabs=[Tab.of_pane(Pane(agent=Agent("claude", name)), SIZE) for name in ("one", "two")])
    rewind(session, saved, partial(session.graft, positions={}))
    assert [pane.agent.offered for pane in session.workspaces[1].panes] == [True, False]


def test_a_conversation_that_began_after_the_snapshot_is_offered():
    pane = Pane()
    session = Session(workspaces=[Workspace(tabs=[Tab.of_pane(Pane(), SIZE), Tab.of_pane(pane, SIZE)])])
    saved = deepcopy(session.workspaces[0])
    pane.agent = Agent("claude", "later")
    session.close(session.workspaces[0], {pane.id}, 0, True)
    rewind(session, saved, partial(session.graft, positions={}))
    assert session.find_pane(pane.id).pane.agent == Agent("claude", "later", offered=True)
