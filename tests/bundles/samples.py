"""Small files in each format, and generated workspaces."""

import json

from hypothesis import strategies as st

from herdpy.model import layout
from herdpy.model.layout import Split, Stack
from herdpy.model.records import Pane, Tab, Workspace

A, B, C = "a" * 16, "b" * 16, "c" * 16


def pane(pane_id, **fields):
    return {"id": pane_id, "cwd": "/elsewhere"} | fields


def workspace(label, *panes, **fields):
    tree = panes[-1]["id"]
    for each in reversed(panes[:-1]):
        tree = {"direction": "right", "ratio": 0.5, "first": each["id"], "second": tree}
    return {"label": label, "cwd": "/elsewhere", "tabs": [{"layout": tree, "panes": list(panes)}]} | fields


def bundle(*workspaces, scrollback=None, **header):
    header = {"format": "herdpy-workspace", "version": 1, "saved_at": "2026-03-04T05:06:07+00:00"} | header
    return {"bundle": header, "workspaces": list(workspaces), "scrollback": scrollback or {}}


def terminal(node_id, x, y, **data):
    return {
        "id": node_id,
        "type": "terminal",
        "position": {"x": x, "y": y},
        "height": 300,
        "data": {"title": node_id} | data,
    }


def termsprawl(scrollbacks=None, **projects):
    index = {"projects": [{"id": f"id-{name}", "name": name, "cwd": "/elsewhere"} for name in projects]}
    nodes = {f"id-{name}": each for name, each in projects.items() if each is not None}
    return {
        "bundle": {"format": "termsprawl-workspace", "version": 1, "savedAt": "2026-03-04T05:06:07.000Z"},
        "workspace": {"index": index, "projects": nodes, "revs": dict.fromkeys(nodes, 7)},
        "files": {},
        "scrollbacks": scrollbacks or {},
    }


def herdr(cwd):
    split = {"Split": {"direction": "Vertical", "ratio": 0.25, "first": {"Pane": 4}, "second": {"Pane": 2}}}
    conversation = {
        "source": "herdr:claude",
        "agent": "claude",
        "kind": "id",
        "value": "0f8fad5b-d9cb-469f-a165-70867728950e",
    }
    panes = {
        "2": {"cwd": cwd, "label": "log", "launch_argv": ["tail", "-f", "/dev/null"]},
        "4": {"cwd": "/usr", "agent_name": "helper", "agent_session": conversation},
    }
    tabs = [
        {"custom_name": None, "layout": {"Pane": 1}, "panes": {"1": {"cwd": cwd}}, "focused": 1},
        {"custom_name": "work", "layout": split, "panes": panes, "focused": 2, "zoomed": True},
    ]
    return {"version": 3, "workspaces": [{"id": "w1", "identity_cwd": cwd, "tabs": tabs, "active_tab": 1}]}


def written(home, document, name="bundle.json"):
    return home.write(name, json.dumps(document))


names = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=8)
_leaves = st.just("") | st.integers(2, 3).map(lambda count: Stack(tuple(map(str, range(count))), "1"))
_ratios = st.integers(10, 90).map(lambda percent: percent / 100)
_trees = st.recursive(
    _leaves, lambda inner: st.builds(Split, st.sampled_from(["right", "down"]), _ratios, inner, inner), max_leaves=5
)


@st.composite
def tabs(draw):
    panes = []

    def new_pane(_=""):
        cwd = draw(st.sampled_from(["/usr", "/usr/bin", "/etc", "/"]))
        panes.append(Pane(label=draw(st.none() | names), cwd=cwd))
        return panes[-1].id

    tab = Tab(label=draw(st.none() | names), layout=layout.map_leaves(draw(_trees), new_pane), panes=panes)
    tab.floating = new_pane() if draw(st.booleans()) else None
    tab.set_focus(draw(st.sampled_from(panes)).id)
    tab.last_focus = None
    tab.zoomed = tab.focus != tab.floating and not isinstance(tab.layout, str) and draw(st.booleans())
    return tab


@st.composite
def workspaces(draw, label=names):
    made = Workspace(label=draw(label), cwd="/usr", tabs=draw(st.lists(tabs(), min_size=1, max_size=3)))
    made.active_tab, made.revision = draw(st.sampled_from(made.tabs)).id, draw(st.integers(0, 99))
    return made
