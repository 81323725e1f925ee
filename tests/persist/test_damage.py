"""Damaged files, a full disk, and files that the user has touched."""

import dataclasses
import json
import random
import resource
import shutil
from pathlib import Path

import psutil
import pytest

from herdpy.model import layout, records
from herdpy.persist import schema
from herdpy.persist.repair import repair
from herdpy.persist.session_file import GENERATIONS, MAX_BYTES
from tests.support.home import wait_for

SAMPLES = Path(__file__).parent.parent / "data" / "formats"


@pytest.fixture
def saved(herd):
    """A stopped session of two panes, the second with several chunks of history."""
    herd.shell(herd.split(), "seq 40000")
    herd.pane_ids = herd.ids()
    herd.stop()
    return herd


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"version": 1, "worksp', b"\0" * 500, b"[" * 200_000, b'{"version": 1, "workspaces": 7}', b"null"],
    ids=["empty", "cut", "zeros", "nested", "wrong", "null"],
)
def test_a_damaged_layout_costs_nothing_and_is_kept(saved, damage):
    (saved.state / "session.json").write_bytes(damage)
    problems = saved.start()["problems"]
    assert saved.ids() == saved.pane_ids and "\n40000\n" in saved.text(saved.pane_ids[1])
    assert "session.json is damaged" in problems[0]
    assert [file.read_bytes() for file in (saved.state / "damaged").iterdir()] == [damage]


def test_the_user_is_told_in_the_client(saved):
    with open(saved.state / "session.json", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    saved.attach(size=(160, 40)).wait_text("damaged")


def test_history_stays_when_every_save_is_lost(saved):
    for file in (saved.state / "session.json", *saved.state.glob("generations/*")):
        file.write_text("")
    saved.start()
    saved.restart()
    saved.call("session.save")
    assert set(saved.pane_ids) < {folder.name for folder in (saved.state / "history").iterdir()}


def test_a_newer_format_is_refused_and_left_untouched(saved):
    file = saved.state / "session.json"
    file.write_text(newer := json.dumps(saved.saved() | {"version": schema.VERSION + 1}))
    assert "newer herdpy" in saved.fails("server", "start")["message"]
    wait_for(lambda: not saved.home.processes())
    assert file.read_text() == newer and not (saved.state / "damaged").exists()


def test_a_file_that_the_user_edited_and_linked_loads_and_stays_a_link(saved, home):
    document = saved.saved()
    document["workspaces"][0]["label"] = "édité"
    text = "\ufeff" + json.dumps(document, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    real, file = home.write("dotfiles/session.json", text), saved.state / "session.json"
    file.unlink()
    file.symlink_to(real)
    assert saved.start()["problems"] == []
    assert saved.call("workspace.get")["workspace"]["label"] == "édité"
    saved.call("workspace.rename", label="again")
    saved.stop()
    assert file.is_symlink() and "again" in real.read_text()


def test_a_damaged_chunk_costs_only_its_own_lines(saved):
    pane = saved.pane_ids[1]
    chunk = sorted((saved.state / "history" / pane).glob("*.chunk"))[0]
    lost = int(chunk.name.split("-")[1])
    data = bytearray(chunk.read_bytes())
    data[len(data) // 2] ^= 1
    chunk.write_bytes(data)
    saved.start()
    wait_for(lambda: "history is damaged" in str(saved.call("server.status")["problems"]))
    saved.restart()
    assert "\n".join(map(str, range(lost + 1, 40001))) in saved.text(pane)
    assert "this part of the history is damaged" in saved.text(pane)


def test_every_file_cut_short_at_random(saved, tmp_path):
    whole, chance = tmp_path / "whole", random.Random(1)
    shutil.copytree(saved.state, whole)
    names = sorted(file.relative_to(whole) for file in whole.rglob("*") if file.is_file())
    assert any(name.suffix == ".chunk" for name in names)
    for name in names:
        shutil.rmtree(saved.state)
        shutil.copytree(whole, saved.state)
        data = (whole / name).read_bytes()
        (saved.state / name).write_bytes(data[: chance.randrange(len(data) + 1)])
        saved.start()
        assert saved.ids() == saved.pane_ids, name
        numbers = [int(line) for line in saved.text(saved.pane_ids[1]).splitlines() if line.isdigit()]
        assert numbers == sorted(set(numbers)) and (len(numbers) == 40000 or saved.pane_ids[1] in name.parts), name
        assert numbers, name
        saved.stop()


def test_a_full_disk_keeps_the_last_save_and_the_session_and_says_so(herd):
    server, pane = psutil.Process(herd.server_pid), herd.split()
    herd.call("session.save")
    good = herd.saved()
    server.rlimit(resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
    herd.call("pane.rename", pane_id=pane, label="late")
    herd.shell(pane, "seq 30000")
    assert "cannot save" in wait_for(lambda: herd.call("server.status")["save_error"])
    assert herd.fails("server", "stop")["code"] == "save_failed"
    assert herd.saved() == good
    server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    wait_for(lambda: not herd.call("server.status")["save_error"])
    herd.home.kill_everything()
    herd.start()
    assert herd.pane(pane)["label"] == "late" and "\n1\n2\n" in herd.text(pane) and "\n30000\n" in herd.text(pane)


def test_only_new_history_is_written_and_generations_are_bounded(herd):
    def chunks():
        return {file: file.stat().st_mtime_ns for file in herd.state.glob("history/*/*.chunk")}

    herd.shell(None, "seq 30000")
    herd.call("session.save")
    before = chunks()
    for number in range(GENERATIONS + 3):
        herd.call("pane.rename", label=str(number))
        herd.shell(None, "echo more")
        herd.call("session.save")
    assert before and before.items() <= chunks().items()
    assert len(list(herd.state.glob("generations/*"))) == GENERATIONS


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_the_sample_of_every_format_loads(stopped, version):
    shutil.copytree(SAMPLES / str(version), stopped.state)
    assert stopped.start("--no-resume")["problems"] == []
    editor, log, *rest = stopped.panes()
    assert (editor["label"], log["cwd"], len(rest)) == ("editor", "/usr", 7)
    assert "Enter runs: claude" in stopped.text("a000000000000001")
    assert "78b3c4dbfaa9bb2f" in {pane["terminal_id"] for pane in rest}, "it went down with the machine"
    assert stopped.call("pane.layout", pane_id=editor["pane_id"])["layout"]["splits"][0]["ratio"] == 0.3
    assert "Enter runs: tail -f /dev/null" in stopped.text(editor["pane_id"])
    text = stopped.text(log["pane_id"], format="ansi")
    assert "\n".join(map(str, range(1, 15001))) in text and "\x1b[31mred 中" in text


@pytest.mark.parametrize("env", [{"A": "\0"}, {"A=B": "c"}, {"A": "\ud800"}], ids=["nul", "equals", "surrogate"])
def test_a_variable_that_no_process_can_have_stops_only_its_pane(herd, env):
    pane = herd.split()
    herd.stop()
    document = herd.saved()
    document["workspaces"][0]["tabs"][0]["panes"][1]["env"] = env
    (herd.state / "session.json").write_text(json.dumps(document))
    herd.start()
    assert [each["exited"] for each in herd.panes()] == [False, True] and "cannot start" in herd.text(pane)


def fields_in_use(record):
    """Every field of every record in it, and whether that differs from its default."""
    if isinstance(record, list):
        for item in record:
            yield from fields_in_use(item)
    for field in dataclasses.fields(record) if dataclasses.is_dataclass(record) else ():
        value = getattr(record, field.name)
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        yield (type(record), field.name), value != default
        yield from fields_in_use(value)


def test_the_newest_sample_uses_every_field_and_is_written_back_as_it_is():
    document = json.loads((SAMPLES / str(schema.VERSION) / "session.json").read_text())
    saved = schema.parse(document)
    kinds = [kind for module in (records, layout) for kind in vars(module).values() if dataclasses.is_dataclass(kind)]
    every = {(kind, field.name) for kind in kinds for field in dataclasses.fields(kind)}
    assert {field for field, used in fields_in_use(saved.workspaces + saved.closed) if used} == every
    assert repair(saved.workspaces, set()) == saved.workspaces
    assert json.loads(json.dumps(saved.model_dump())) == document
