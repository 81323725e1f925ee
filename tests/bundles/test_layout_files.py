"""Layout files, and `layout.export` and `layout.apply`."""

import json
import os
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from herdpy.errors import HerdpyError
from herdpy.model import layout
from herdpy.model.layout import Split
from herdpy.model.records import Job
from herdpy.persist import layout_file, layout_text
from tests.bundles import samples
from tests.support.home import wait_for

PROJECT = """\
name = "shop"

[[tabs]]
name = "code"
env = { MODE = "dev" }
panes = [
  { size = 70, command = "tail -f /dev/null" },
  { split = "down", panes = [
    "echo mode-$MODE",
    { name = "docs", cwd = "docs", focus = true },
  ] },
]

[[tabs]]
cwd = "docs"
"""


def tree(node, order):
    if isinstance(node, Split):
        return node.direction, pytest.approx(node.ratio, abs=0.02), tree(node.first, order), tree(node.second, order)
    return [order.index(pane) for pane in layout.leaves(node)]


def shape(workspace, jobs):
    order = [pane.id for pane in workspace.panes]
    tabs = [(tab.label, tree(tab.layout, order), order.index(tab.focus), bool(tab.floating)) for tab in workspace.tabs]
    panes = [(pane.label, pane.cwd, pane.id in jobs and jobs[pane.id].text) for pane in workspace.panes]
    return workspace.label, workspace.cwd, workspace.tabs.index(workspace.tab), tabs, panes


@given(
    samples.workspaces(st.none() | samples.names),
    st.lists(samples.names, min_size=1),
    st.sampled_from([None, "/usr", "/x"]),
)
def test_any_workspace_returns_from_its_file(workspace, argv, folder):
    jobs = {workspace.panes[-1].id: Job(tuple(argv))}
    back = layout_file.parse(layout_text.as_text(workspace, jobs, folder), folder or "/anywhere")
    assert shape(back, {pane.id: pane.job for pane in back.panes if pane.job}) == shape(workspace, jobs)


def test_a_file_as_people_type_it_reads_the_same():
    typed = PROJECT.replace("70", '"70%"').replace('"down"', '" Down"').replace("name", "Name").replace("\n", "\r\n")
    clean, other = (layout_file.parse(layout_file.decode(text.encode("utf-8-sig")), "/p") for text in (PROJECT, typed))
    assert layout_text.as_text(other, {}, None) == layout_text.as_text(clean, {}, None)


def test_a_variable_may_be_a_number_or_a_boolean():
    (pane,) = layout_file.parse("[[tabs]]\nenv = { PORT = 8000, DEBUG = true }", "/").panes
    assert pane.env == {"PORT": "8000", "DEBUG": "true"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ('name = "x"', "tabs: Field required"),
        ("[[tabs]]\nname = x", "not TOML.*line 2"),
        ("[[tabs]]\ncomand = 'x'", "comand"),
        ("[[tabs]]\ncommand = 'x'\npanes = [{}]", "not both"),
        ("[[tabs]]\nsplit = 'vertical'", "'right', 'down' or 'stack'"),
        ("[[tabs]]\nsplit = 'stack'\npanes = [{ panes = [{}] }]", "single panes"),
        ("[[tabs]]\npanes = [{ size = 100 }, {}]", "leaves nothing"),
        ("[[tabs]]\npanes = [{ size = 0.7 }, {}]", "percent"),
        ("[[tabs]]\npanes = [{ size = nan }, {}]", "size"),
        ('[[tabs]]\ncwd = "~\\u0000"', "cannot name a directory"),
        ("[[tabs]]\npanes = [3]", "must be a table"),
        ("[[tabs]]\npanes = [" + "{}," * 101 + "]", "100"),
        ("[[tabs]]\n" + "panes = [{" * 2000 + "}]" * 2000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(HerdpyError, match=cause):
        layout_file.parse(text, "/")


def test_a_project_opens_in_one_step_and_exports_as_it_runs(stopped, home):
    herd, project = stopped, home.write("shop/docs/index.md", "").parent.parent
    panes = herd.cli("layout", "apply", home.write("shop/layout.toml", PROJECT), "--focus")["panes"]
    assert [pane["cwd"] for pane in panes] == [str(project)] * 2 + [str(project / "docs")] * 2
    assert herd.pane()["label"] == "docs"
    herd.wait_program(panes[0]["pane_id"], "tail")
    herd.wait_text(panes[1]["pane_id"], "mode-dev\n$")
    expected = PROJECT.replace('env = { MODE = "dev" }', 'split = "right"').replace('"echo mode-$MODE"', "{}")
    assert herd.run("layout", "export").stdout == expected.replace('"shop"\n', '"shop"\ncwd = "~/shop"\n')
    herd.cli("layout", "export", "shop/again.toml")
    assert (project / "again.toml").read_text() == expected
    herd.cli("layout", "apply", "-", input=expected, cwd=project)
    herd.cli("layout", "apply", "-", "--workspace", "w1", input="[[tabs]]")
    listed = [(each["label"], each["tab_count"]) for each in herd.call("workspace.list")["workspaces"]]
    assert listed == [("home", 2), ("shop", 2), ("shop 2", 2)]


def test_a_layout_that_cannot_open_whole_runs_nothing(herd, home):
    first = "[[tabs]]\ncommand = 'touch ran'\n[[tabs]]\n"
    for rest, code in [
        ("cwd = 'gone'", "invalid_cwd"),
        (f"panes = [{'{},' * 30}]", "no_room"),
        ("env = {'a=b' = 1}", "invalid_params"),
    ]:
        assert herd.fails("layout", "apply", home.write("l.toml", first + rest))["code"] == code
    herd.configure('[terminal]\ndefault_shell = "/no/such/shell"\n')
    herd.cli("server", "reload-config")
    assert herd.fails("layout", "apply", home.write("l.toml", first))["code"] == "spawn_failed"
    assert len(herd.panes()) == 1 and not (home.path / "ran").exists()


def test_an_imported_offer_is_no_command_of_a_layout(herd, home):
    record = samples.workspace("w", samples.pane(samples.A, job={"argv": ["touch", "ran"]}))
    herd.cli("import", samples.written(home, samples.bundle(record)))
    assert "command" not in herd.call("layout.export", pane_id=samples.A)["layout"]["root"]


ROOT = {
    "type": "split",
    "direction": "down",
    "ratio": 0.25,
    "first": {"type": "pane", "label": "top", "cwd": "/usr", "command": ["sleep", "1000"]},
    "second": {"type": "pane", "env": {"GIVEN": "yes"}, "command": ["printenv", "GIVEN"]},
}


def test_a_tree_makes_a_tab_and_may_replace_one(herd):
    made = herd.call("layout.apply", root=ROOT, tab_label="built")["layout"]
    top, bottom = made["root"]["first"], made["root"]["second"]
    herd.wait_program(top["pane_id"], "sleep")
    herd.wait_text(bottom["pane_id"], "yes")
    root = herd.call("layout.export", tab_id=made["tab_id"])["layout"]["root"]
    assert (root["ratio"], root["first"]) == (0.25, ROOT["first"] | {"pane_id": top["pane_id"]})
    assert herd.pane()["tab_id"] != made["tab_id"]
    herd.new_tab(label="last")
    herd.call("tab.focus", tab_id=made["tab_id"])
    new = herd.call("layout.apply", root={"type": "pane"}, tab_id=made["tab_id"])["layout"]
    assert [tab["label"] for tab in herd.call("tab.list")["tabs"]] == ["1", "built", "last"]
    assert herd.pane()["pane_id"] == new["focused_pane_id"] and len(herd.panes()) == 3
    with pytest.raises(HerdpyError, match="direction"):
        herd.call("layout.apply", root=ROOT | {"direction": "up"}, tab_id=new["tab_id"])
    assert len(herd.panes()) == 3


@pytest.mark.skipif("HERDPY_TEST_DATA" not in os.environ, reason="HERDPY_TEST_DATA is not set")
def test_the_replies_have_herdr_s_shapes(herd):
    schema = json.loads(Path(os.environ["HERDPY_TEST_DATA"], "herdr/api.schema.json").read_text())
    herd.cli("layout", "apply", "-", "--focus", input="[[tabs]]\nsplit = 'stack'\npanes = [{}, {}, {}]")
    for result in (herd.call("layout.export"), herd.call("layout.apply", root=ROOT)):
        jsonschema.validate({"id": "x", "result": result}, schema | {"$ref": "#/schemas/success_response"})


def test_an_agent_is_written_with_its_options_and_without_its_prompt(herd, home):
    program = home.write("bin/claude", "#!/bin/sh\nread line\n", executable=True)
    herd.enter(None, f"{program} --model opus 'do the thing'")
    wait_for(lambda: herd.pane()["agent"] == "claude")
    assert 'command = "claude --model opus"\n' in herd.run("layout", "export").stdout
