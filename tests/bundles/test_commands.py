"""`herdpy export` and `herdpy import`, against real servers."""

import json
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.bundles.samples import A, B, bundle, herdr, pane, terminal, termsprawl, workspace, written
from tests.support.herd import Herd
from tests.support.home import wait_for


@pytest.fixture
def other(home):
    """A second session, which is not running."""
    other = Herd(home, "other")
    yield other
    other.close()
    assert "Traceback" not in other.log(), other.log()


def imported(result):
    return [pane["terminal_id"] for workspace in result["workspaces"] for pane in workspace["panes"]]


def test_a_workspace_moves_through_a_pipe_with_its_ids_layout_and_text(herd, other, home):
    made = herd.call("workspace.create", label="api", cwd="/usr")
    left = made["root_pane"]["terminal_id"]
    right = herd.split(left, ratio=0.3)
    herd.shell(right, r"seq 20000; printf '\e[31mred\e[0m\n'")
    sent = herd.run("export", "-", "--workspace", made["workspace"]["workspace_id"], "--json")
    assert list(json.loads(sent.stdout)) == ["bundle", "workspaces", "scrollback"]
    assert "Scrollback is inside" in sent.stderr
    assert imported(other.cli("import", "-", input=sent.stdout)) == [left, right]
    text = other.text(right, format="ansi")
    assert "\n".join(map(str, range(1, 20001))) in text and text.index("\x1b[31mred") < text.index("── saved")
    splits = [each.call("pane.layout", pane_id=left)["layout"]["splits"] for each in (herd, other)]
    assert splits[0] == splits[1] and other.pane(left)["cwd"] == str(home.path)


def test_an_export_is_private_and_has_no_variable_command_line_or_private_text(herd, home):
    busy, private = herd.new_tab(env={"TOKEN": "hunter2"}), herd.split()
    herd.enter(busy, "sleep $((987000 + 654))")
    herd.wait_program(busy, "sleep")
    herd.shell(private, "echo top$((1 + 1))secret")
    herd.stop()
    saved = herd.saved()
    next(p for t in saved["workspaces"][0]["tabs"] for p in t["panes"] if p["id"] == private)["private"] = True
    written(home, saved, herd.state / "session.json")
    assert "987654" in json.dumps(saved) and "none in it: 1" in herd.cli("export", "all.json")["note"]
    text = (home.path / "all.json").read_text()
    assert "987000" in text and not any(word in text for word in ("hunter2", "TOKEN", "987654", "top2secret"))
    assert stat.S_IMODE((home.path / "all.json").stat().st_mode) == 0o600
    herd.cli("export", "all.json", "--no-history")
    bare = json.loads((home.path / "all.json").read_text())
    assert (bare["bundle"]["history"], bare["scrollback"]) == (False, {})


def test_on_a_clash_each_scrollback_follows_its_pane_and_the_originals_keep_theirs(herd):
    originals = [herd.ids()[0], herd.split()]
    for number, each in enumerate(originals):
        herd.shell(each, f"echo pane-$((0 + {number}))")
    herd.cli("export", "b.json")
    result = herd.cli("import", "b.json")
    assert result["workspaces"][0]["label"] == "home 2" and not {*imported(result)} & {*originals}
    assert herd.pane()["terminal_id"] in originals
    herd.restart()
    for panes in (originals, imported(result)):
        assert [("pane-0" in herd.text(each), "pane-1" in herd.text(each)) for each in panes] == [(1, 0), (0, 1)]


def test_a_session_that_is_started_for_an_import_has_nothing_else(stopped, home):
    file = written(home, bundle(workspace("home", pane(A))))
    assert stopped.cli("import", file)["workspaces"][0]["label"] == "home"
    assert stopped.ids() == [A] and stopped.fails("pane", "reopen")["code"] == "nothing_to_reopen"
    assert stopped.cli("pane", "list")["panes"][0]["focused"] and len(stopped.saved()["workspaces"]) == 1
    stopped.stop()
    second = imported(stopped.cli("import", file))
    assert stopped.ids() == [A, *second]


def test_imports_that_race_to_start_a_session_all_stay(stopped, home):
    files = [written(home, bundle(workspace("w", pane(each))), f"{each}.json") for each in (A, B)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda file: stopped.cli("import", file), files))
    assert {A, B} <= {*stopped.ids()}


def test_a_dry_run_changes_nothing_and_starts_no_server(stopped, home):
    written(home, bundle(workspace("api", pane(A, cwd="/usr"), pane(B)), scrollback={A: "1\n2\n"}))
    (plan,) = stopped.cli("import", "bundle.json", "--dry-run", "--keep-cwd")["workspaces"]
    assert [(each["cwd"], each["history_lines"]) for each in plan["panes"]] == [("/usr", 2), (str(home.path), 0)]
    assert not stopped.state.exists()
    stopped.start()
    assert (
        stopped.cli("import", "bundle.json", "--dry-run", "--cwd", "/etc")["workspaces"][0]["panes"][0]["cwd"] == "/etc"
    )
    assert len(stopped.panes()) == 1


def test_nothing_runs_until_a_key_says_so_even_after_restarts(herd, home):
    herd.configure('[session]\nrerun_programs = ["touch"]\n')
    herd.cli("server", "reload-config")
    job = {"argv": ["touch", "ran"], "offered": False}
    record = workspace("w", pane(A, job=job), pane(B, env={"PROMPT_COMMAND": "touch ran"}))
    herd.cli("import", written(home, bundle(record, scrollback={B: "\x1b[6n\x1b]52;c;aGk=\x07text\n"})))
    for start_again in (lambda: None, herd.kill_server, herd.restart):
        start_again()
        herd.shell(B, "true")
        assert not (home.path / "ran").exists()
    assert herd.text(B).startswith("text\n")
    herd.wait_text(A, "Enter runs: touch ran")
    herd.keys(A, "enter")
    wait_for((home.path / "ran").exists)


def test_herdr_s_session_keeps_its_directories_and_its_history(herd, home):
    history = {
        "version": 3,
        "workspaces": [{"tabs": [{"panes": {}}, {"panes": {"2": {"ansi": "old\r\n", "lines": 1}}}]}],
    }
    written(home, history, "herdr/session-history.json")
    first, agent, log = imported(herd.cli("import", written(home, herdr("/etc"), "herdr/session.json")))
    assert [herd.pane(each)["cwd"] for each in (first, agent, log)] == ["/etc", "/usr", "/etc"]
    assert herd.text(log).startswith("old\n") and "old" not in herd.text(agent)
    herd.wait_text(agent, "claude --resume 0f8fad5b")


def test_termsprawl_s_other_nodes_are_counted_and_names_stay_text_on_a_terminal(herd, home):
    nodes = [terminal("t\x1b]0;x\x07", 0, 0, command="make"), {"type": "browser"}, {"type": "browser"}]
    window = herd.attach("import", written(home, termsprawl({"t\x1b]0;x\x07": "one\ntwo"}, site=nodes)))
    window.wait_text("2 browser")
    window.wait_text("t\ufffd]0;x\ufffd")
    assert herd.text(herd.ids()[1]).startswith("one\ntwo\n")


def test_a_session_that_saves_no_history_shows_it_and_keeps_it_off_the_disk(stopped, home):
    stopped.configure("[session]\nsave_history = false\n")
    stopped.cli("import", written(home, bundle(workspace("w", pane(A)), scrollback={A: "first\n" + "more\n" * 30000})))
    assert stopped.text(A).startswith("first\n")
    assert not [file for file in stopped.state.rglob("*") if file.name == "tail" or file.suffix == ".chunk"]


def test_mistakes_are_refused_and_change_nothing(herd, other, home):
    written(home, bundle(workspace("good", pane(A)), {"label": "bad"}))
    assert "has no pane list" in herd.fails("import", "bundle.json")["message"]
    assert "No such file" in herd.fails("import", "missing.json")["message"]
    assert herd.fails("import", "bundle.json", "--cwd", "missing")["code"] == "invalid_cwd"
    assert herd.run("import", "bundle.json", "--cwd", "/", "--keep-cwd").returncode == 2
    assert herd.fails("export", "out.json", "--workspace", "w9")["code"] == "workspace_not_found"
    assert "Is a directory" in herd.fails("export", ".")["message"]
    assert other.fails("export", "out.json")["code"] == "session_not_found"
    assert len(herd.panes()) == 1 and not (home.path / "out.json").exists()


def test_no_escape_in_a_bundle_reaches_the_users_terminal(herd, home):
    copy = "\x1b]52;c;c3RvbGVu\x07"
    record = workspace(copy, pane(A, label=copy), pane(B, job={"argv": [copy]}))
    record["tabs"][0]["label"] = copy
    herd.cli("import", written(home, bundle(record, scrollback={A: f"{copy}shown\n"})))
    herd.call("workspace.focus", workspace_id="w2")
    window = herd.attach()
    window.wait_text("shown")
    window.wait_text("Enter runs")
    assert b"\x1b]52" not in window.output


def test_an_agents_conversation_is_only_offered_and_travels_on(stopped, home):
    herd, conversation = stopped, "0f8fad5b-d9cb-469f-a165-70867728950e"
    program = home.write("bin/claude", '#!/bin/sh\necho "$@" >> ~/started\n', executable=True)
    herd.env["PATH"] = f"{program.parent}:{herd.env['PATH']}"
    agent = {"kind": "claude", "conversation": conversation, "options": ["--dangerously-skip-permissions"]}
    herd.cli("import", written(home, bundle(workspace("w", pane(A, agent=agent), pane(B)))))
    herd.restart()
    herd.shell(B, "true")
    assert conversation in herd.run("export", "-", "--no-history").stdout and not (home.path / "started").exists()
    herd.keys(A, "enter")
    wait_for(lambda: (home.path / "started").exists() and (home.path / "started").read_text())
    assert (home.path / "started").read_text() == f"--resume {conversation}\n"
