"""Reading files and planning their import, with no server."""

import json
import os
from copy import deepcopy
from pathlib import Path

import pytest

from herdpy.errors import HerdpyError
from herdpy.model import geometry
from herdpy.model.ids import is_stable_id
from herdpy.model.layout import Split
from herdpy.model.records import Closed
from herdpy.model.session import Session
from herdpy.persist import schema
from herdpy.persist.bundles import formats
from herdpy.persist.bundles.bundle import MAX_BYTES
from herdpy.persist.bundles.planning import Directories, describe, free_names, plan_import
from tests.bundles.samples import A, B, C, bundle, herdr, pane, terminal, termsprawl, workspace, written


def planned(document, session=None, on_disk=(), keep="none"):
    return plan_import(formats.parse(document).workspaces, session or Session(), {*on_disk}, Directories("/home", keep))


def ids(workspace):
    return [pane.id for pane in workspace.panes]


def test_names_that_clash_are_numbered():
    assert free_names(["api", "api", "web", "web"], {"api"}) == ["api 2", "api 3", "web", "web 2"]
    assert free_names(["api", "api 2"], {"api"}) == ["api 3", "api 2"]


def test_a_workspace_named_for_its_directory_keeps_the_name():
    (arrived,) = planned(bundle(workspace(None, pane(A), cwd="/srv/shop"))).workspaces
    assert (arrived.name, arrived.cwd) == ("shop", "/home")


@pytest.mark.parametrize("holder", ["open", "closed", "disk", "bundle"])
def test_one_clash_changes_every_pane_id_of_that_workspace_and_no_other(holder):
    (mine,) = planned(bundle(workspace("mine", pane(A)))).workspaces
    session = Session(workspaces=[mine] * (holder == "open"), closed=[Closed(workspace=mine)] * (holder == "closed"))
    before = [workspace("first", pane(A))] * (holder == "bundle")
    document = bundle(*before, workspace("one", pane(A), pane(B)), workspace("two", pane(C)))
    plan = planned(document, session, [A] * (holder == "disk"))
    one, two = plan.workspaces[-2:]
    assert not {A, B} & {*ids(one)} and ids(two) == [C] and plan.pane_ids[-3:] == [*ids(one), C]
    assert [arrival.ids_changed for arrival in plan.arrivals[-2:]] == [True, False]


def test_ids_that_are_not_of_our_form_are_replaced():
    (arrived,) = planned(bundle(workspace("w", pane("../../x"), pane(B), id="../y"))).workspaces
    assert all(map(is_stable_id, [arrived.id, *ids(arrived)])) and ids(arrived)[1] == B


def test_planning_changes_neither_the_bundle_nor_the_session():
    bundled = formats.parse(bundle(workspace("w", pane(A, env={"X": "1"}), pane("x")))).workspaces
    session = Session(workspaces=planned(bundle(workspace("w", pane(A)))).workspaces)
    before = deepcopy([schema.to_document(each) for each in (session, Session(workspaces=bundled))])
    plan_import(bundled, session, set(), Directories("/home"))
    assert [schema.to_document(each) for each in (session, Session(workspaces=bundled))] == before


def test_nothing_that_could_act_is_kept():
    agent = {"kind": "claude", "conversation": "c1", "options": ["--yolo"], "env": {"A": "1"}, "cwd": "/etc"}
    job = {"argv": ["vim", "-c", "!x"], "env": {"A": "1"}, "cwd": "/etc"}
    record = workspace("w", pane(A, agent=agent, env={"A": "1"}), pane(B, job=job))
    record["worktree"], record["tabs"][0]["synchronized"] = {"repo_root": "/r", "checkout_path": "/c"}, True
    (arrived,) = planned(bundle(record)).workspaces
    first, second = arrived.panes
    assert (first.agent.conversation, first.agent.offered, first.agent.options) == ("c1", True, ())
    assert (second.job.offered, second.job.cwd, first.agent.cwd) == (True, "", "/home")
    assert not (first.env or first.agent.env or second.job.env or arrived.worktree or arrived.tab.synchronized)


@pytest.mark.parametrize("tabs", [[], [{"layout": None, "panes": []}]])
def test_a_workspace_with_no_panes_gets_one_shell(tabs):
    (arrived,) = planned(bundle({"label": "bare", "tabs": tabs})).workspaces
    assert [(pane.cwd, pane.job) for pane in arrived.panes] == [("/home", None)]


def test_only_directories_that_exist_are_kept():
    document = bundle(workspace("w", pane(A, cwd="/usr"), pane(B), pane(C, cwd=".")))
    assert [pane.cwd for pane in planned(document, keep="existing").workspaces[0].panes] == ["/usr", "/home", "/home"]


def deep(depth):
    record = workspace("w", pane(A))
    for _ in range(depth):
        record["tabs"][0]["layout"] = {
            "direction": "down",
            "ratio": 0.5,
            "first": B,
            "second": record["tabs"][0]["layout"],
        }
    return bundle(record)


def laid_out(tree):
    return bundle({"tabs": [{"layout": tree, "panes": [pane(A), pane(B)]}]})


GOOD = json.dumps(bundle(workspace("w", pane(A))))
BAD = {
    "is empty": b" \n",
    "cut short": GOOD[:-20].encode(),
    "not JSON": b"\xff\x00\x80PK",
    "nested too deeply": b"[" * 100_000,
    "format is not": [1, 2],
    "format is 'other'": bundle(format="other"),
    "own saved state": {"version": 1, "numbers": {}, "workspaces": []},
    "newer herdpy": bundle(version=2),
    "newer herdr": {"version": 4, "workspaces": []},
    "newer termsprawl": termsprawl() | {"bundle": {"format": "termsprawl-workspace", "version": 2}},
    "no version": bundle(version=None),
    'version is "1", which': bundle(version="1"),
    "version is NaN": bundle(version=float("nan")),
    "no workspaces": bundle(),
    r"workspace 2 \('api'\) has no pane list": bundle(workspace("w", pane(A)), {"label": "api"}),
    "workspace 1 has no pane list": bundle({"tabs": [{"layout": A}]}),
    r"\('old'\) has no pane list": {"version": 2, "workspaces": [{"custom_name": "old", "layout": {"Pane": 1}}]},
    r"\('lost'\) has no pane list": termsprawl(lost=None),
    "terminal 't1': position.x": termsprawl(site=[terminal("t1", None, 0) | {"type": " Terminal"}]),
    "groups that are nested": termsprawl(site=[terminal("t1", 0, 0) | {"parentId": "t1"}]),
    "scrollback": bundle(workspace("w", pane(A)), scrollback={A: 5}),
    "501 panes; the limit is 500": bundle(*[{"tabs": []}] * 501),
    "101 panes in one tab": bundle(workspace("w", *(pane(str(number)) for number in range(101)))),
    "splits inside one another": deep(150),
    "direction: .*'right' or 'down'": laid_out({"direction": "up", "ratio": 0.5, "first": A, "second": B}),
    "open: .*string": laid_out({"panes": [A, B], "open": 1}),
    "1025 characters": bundle(workspace("n" * 1025, pane(A))),
    "one path or command": bundle(workspace("w", pane(A, job={"argv": ["x" * 5000]}))),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(home, cause):
    file = (
        home.write("bad.json", BAD[cause]) if isinstance(BAD[cause], bytes) else written(home, BAD[cause], "bad.json")
    )
    with pytest.raises(HerdpyError, match=f"bad.json: .*{cause}"):
        formats.load(str(file))


def test_a_huge_file_is_refused_unread(home):
    os.truncate(file := home.write("huge.json", ""), MAX_BYTES + 1)
    with pytest.raises(HerdpyError, match="limit of 256 MiB"):
        formats.load(str(file))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(home, encoding):
    text = json.dumps(
        bundle(workspace("é", pane(A)), scrollback={A: "ü\n"}), indent="\t", sort_keys=True, ensure_ascii=False
    )
    loaded = formats.load(str(home.write("b.json", text.replace("\n", "\r\n").encode(encoding))))
    assert (loaded.workspaces[0].name, list(loaded.scrollback.values())) == ("é", ["ü\n"])


def test_herdr_s_tabs_splits_focus_and_agents_carry_over():
    (arrived,) = planned(herdr("/srv/shop"), keep="all").workspaces
    tab, (top, bottom) = arrived.tab, arrived.tab.in_order()
    assert (arrived.name, tab.label, tab.zoomed, tab.focus) == ("shop", "work", True, bottom.id)
    assert tab.layout == Split("down", 0.25, top.id, bottom.id)
    assert (top.cwd, top.agent.kind, top.agent.name, top.agent.offered) == ("/usr", "claude", "helper", True)
    assert (bottom.cwd, bottom.label, bottom.job.text) == ("/srv/shop", "log", "tail -f /dev/null")


@pytest.mark.parametrize(("root", "name"), [(None, "top"), (2, "bottom")])
def test_herdr_s_old_form_is_named_for_its_root_pane_in_whatever_order_it_was_written(root, name):
    tab = herdr("/")["workspaces"][0]["tabs"][1]
    old = {"layout": tab["layout"], "root_pane": root, "panes": {"2": {"cwd": "/bottom"}, "4": {"cwd": "/top"}}}
    (arrived,) = planned({"version": 2, "workspaces": [old]}, keep="all").workspaces
    assert (arrived.name, [pane.cwd for pane in arrived.tab.panes]) == (name, ["/top", "/bottom"])


def test_an_agent_that_is_not_known_here_is_offered_as_the_command_that_launched_it():
    document = herdr("/usr")
    panes = document["workspaces"][0]["tabs"][1]["panes"]
    panes["2"]["agent_session"] = {"agent": "unheard-of", "value": "1"}
    panes["4"]["launch_argv"] = ["claude", "first prompt"]
    (arrived,) = describe(planned(document), [0] * 3, landed=False)
    assert [each["offered"] for each in arrived["panes"]] == [None, "claude", "tail -f /dev/null"]


def test_herdr_s_history_file_points_to_its_session(home):
    with pytest.raises(HerdpyError, match=r"import the session\.json beside it"):
        formats.load(str(written(home, {"version": 3, "workspaces": []}, "session-history.json")))


def test_a_version_may_have_a_decimal_point():
    assert ids(planned(bundle(workspace("w", pane(A)), version=1.0)).workspaces[0]) == [A]


def test_a_damaged_history_beside_herdr_s_session_is_named(home):
    home.write("session-history.json", '{"version": 3, "works')
    with pytest.raises(HerdpyError, match=r"session-history\.json: it is cut short"):
        formats.load(str(written(home, herdr("/usr"), "session.json")))


@pytest.mark.skipif("HERDPY_TEST_DATA" not in os.environ, reason="HERDPY_TEST_DATA is not set")
@pytest.mark.parametrize(("name", "shape"), [("v2", {"legacy": [2]}), ("v3", {"project-a": [1, 1], "project-c": [2]})])
def test_herdr_s_own_files(name, shape):
    document = json.loads(Path(os.environ["HERDPY_TEST_DATA"], f"herdr/session-{name}.json").read_text())
    assert {each.name: [len(tab.panes) for tab in each.tabs] for each in planned(document).workspaces} == shape


def test_termsprawl_s_terminals_are_tiled_as_they_lay():
    nodes = [terminal("below", 0, 400), terminal("right", 700, -10), {"type": "sticky"}, terminal("left", 0, 5)]
    document = termsprawl(site=nodes, bare=[])
    site, bare = planned(document).workspaces
    rects = geometry.tiles(site.tab.layout, geometry.Rect(0, 0, 80, 24))
    assert [(pane.label, *rects[pane.id][:2]) for pane in site.panes] == [
        ("left", 0, 0),
        ("right", 40, 0),
        ("below", 0, 12),
    ]
    assert (site.revision, len(bare.panes), formats.parse(document).left_out) == (7, 1, {"sticky": 1})


def test_a_terminal_in_a_group_lies_where_the_group_puts_it():
    group = {"id": "g", "type": "group", "position": {"x": 900, "y": 500}, "data": {"title": "servers"}}
    nodes = [group, terminal("grouped", 0, 0) | {"parentId": "g"}, terminal("top", 50, 50), terminal("left", 50, 500)]
    assert [pane.label for pane in planned(termsprawl(site=nodes)).workspaces[0].panes] == ["top", "left", "grouped"]


def test_many_terminals_fill_several_tabs_in_order():
    (site,) = planned(termsprawl(site=[terminal(str(x), x * 10, 0) for x in reversed(range(20))])).workspaces
    assert [len(tab.panes) for tab in site.tabs] == [16, 4]
    assert [pane.label for pane in site.panes] == list(map(str, range(20)))
