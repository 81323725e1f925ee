import json

from herdpy.config.settings import SessionSettings
from herdpy.model.ids import is_stable_id, new_id
from herdpy.model.layout import Split, leaves
from herdpy.model.records import Job, Pane, Tab, Workspace
from herdpy.model.session import Session
from herdpy.persist import plan, schema
from herdpy.persist.starts import Surroundings


def restored(*tabs, directories=("/home", "/work"), **around):
    workspace = Workspace(number=1, tabs=list(tabs))
    before = Session(workspaces=[workspace], numbers={"workspace": 1, "tab": 1, "pane": 7})
    saved = schema.parse(json.loads(json.dumps(schema.to_document(before))))
    session = Session()
    surroundings = Surroundings(SessionSettings(), "/home", directories.__contains__, **around)
    return session, plan.restore(session, saved, surroundings, booted_at=0)


def lone(**fields):
    return Tab.of_pane(Pane(**{"cwd": "/work"} | fields), (80, 24))


def test_runtime_ids_are_fresh_and_stable_ids_stay():
    tab = lone(number=7)
    session, _ = restored(tab)
    assert (session.focus.pane.id, session.focus.pane.runtime_id) == (tab.focus, "p8")


def test_a_pane_that_lived_on_keeps_its_runtime_id():
    tab = lone(number=7)
    session, (start,) = restored(tab, alive={tab.focus})
    assert (session.focus.pane.runtime_id, start.kind) == ("p7", "adopt")


def test_leaves_with_no_record_are_pruned_and_the_focus_moves():
    pane, ghost = Pane(), new_id()
    session, _ = restored(Tab(layout=Split("right", 0.5, ghost, pane.id), panes=[pane], focus=ghost, zoomed=True))
    tab = session.focus.tab
    assert (tab.layout, tab.focus, tab.zoomed) == (pane.id, pane.id, False)


def test_records_with_no_leaf_and_ids_that_will_not_do_are_mended():
    panes = [Pane(id="../../x"), Pane(id="0" * 16), Pane(id="0" * 16)]
    session, _ = restored(Tab(layout="../../x", panes=panes))
    ids = leaves(session.focus.tab.layout)
    assert len(set(ids)) == 3 and all(map(is_stable_id, ids))


def test_a_missing_directory_falls_back_and_stays_wanted():
    session, (start,) = restored(lone(cwd="/gone"))
    assert (start.cwd, session.focus.pane.cwd) == ("/home", "/gone")
    assert restored(lone(cwd="/gone"), directories=())[1][0].cwd == "/"


def test_only_listed_programs_start_again():
    jobs = [Job(("/usr/bin/vim", "a")), Job(("rm", "a")), Job(("vim",), offered=True), Job(("vim",), cwd="/gone")]
    _, starts = restored(*(lone(job=job) for job in jobs))
    assert [start.kind for start in starts] == ["rerun", "offer", "offer", "offer"]
    assert restored(lone(job=jobs[0]), resume=False)[1][0].kind == "offer"
