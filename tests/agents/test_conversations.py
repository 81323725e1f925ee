import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from herdpy.agents import traces
from herdpy.agents.attribution import Turn, attribute, squeezed
from herdpy.agents.catalog import manifest_of
from herdpy.agents.traces import Prompt
from herdpy.system.processes import describe


def turn(began, screen):
    return Turn(began, [squeezed(screen)])


def test_the_text_tells_apart_two_prompts_of_one_moment():
    prompts = [Prompt("a", 100, "fix the tests"), Prompt("b", 100, "write docs")]
    assert attribute(prompts, turn(100, "│ > fix the │\n│ tests │"), None, [(turn(100, "> write docs"), None)]) == "a"


@pytest.mark.parametrize("logged", [["a"], ["a", "b"]])
def test_the_same_prompt_at_the_same_moment_gives_no_id(logged):
    prompts = [Prompt(name, 100, "go on") for name in logged]
    assert attribute(prompts, turn(100, "go on"), "stale", [(turn(100, "go on"), None)]) is None


def test_a_rival_whose_id_is_known_leaves_no_doubt():
    prompts = [Prompt("a", 100, "go on"), Prompt("b", 101, "go on")]
    assert attribute(prompts, turn(101, "go on"), None, [(turn(100, "go on"), "a")]) == "b"
    assert attribute(prompts, turn(100, "go on"), "a", [(turn(101, "go on"), None)]) == "a"


def test_prompts_from_elsewhere_change_nothing():
    prompts = [Prompt("outside", 100, "not shown here"), Prompt("earlier", 50, "compact")]
    assert attribute(prompts, turn(100, "/compact"), "mine", []) == "mine"


def test_a_long_prompt_that_is_not_shown_counts_only_beside_a_placeholder():
    pasted, brief = Prompt("pasted", 100, "line one\nline two"), Prompt("outside", 100, "ok")
    assert attribute([pasted], turn(100, "> /compact"), "mine", []) == "mine"
    assert attribute([pasted], turn(100, "> [Pasted Text: 2 lines]"), None, []) == "pasted"
    assert attribute([pasted, brief], turn(100, "12 tokens > [Pasted Text: 2 lines]"), None, []) is None


@pytest.mark.skipif(sys.platform != "linux", reason="start ticks come from /proc")
def test_a_pid_file_of_an_earlier_process_is_ignored(tmp_path):
    spec, me = manifest_of("claude").conversation.pid_file, describe(os.getpid())
    file = tmp_path / f"sessions/{me.pid}.json"
    file.parent.mkdir()
    with open("/proc/self/stat") as stat:
        ticks = stat.read().rpartition(")")[2].split()[19]
    for started, found in ((ticks, "abc"), ("1", None)):
        file.write_text(json.dumps({"sessionId": "abc", "procStart": started}))
        assert traces.in_pid_file(spec, str(tmp_path), me) == found
    file.write_text('{"sessionId": ')
    assert traces.in_pid_file(spec, str(tmp_path), me) is None


def test_one_open_transcript_names_the_conversation_and_two_do_not(tmp_path):
    pattern, me = manifest_of("codex").conversation.open_file, [describe(os.getpid())]
    first, second = (tmp_path / f"rollout-2026-01-02T03-04-05-{digit * 36}.jsonl" for digit in "12")
    with first.open("w"):
        assert traces.in_open_files(pattern, me) == "1" * 36
        with second.open("w"):
            assert traces.in_open_files(pattern, me) is None


def test_a_log_is_read_past_its_broken_lines(tmp_path):
    lines = [b'{"session_id":"old","ts":1,"text":"x"}', b"\xff{", b"[]", b'{"session_id":"new","ts":99,"text":"hi"}']
    (tmp_path / "history.jsonl").write_bytes(b"\n".join(lines))
    assert traces.prompts_since(manifest_of("codex").conversation.log, str(tmp_path), 50) == [("new", 99, "hi")]


def test_the_prompts_of_sub_agents_are_left_out(tmp_path):
    with closing(sqlite3.connect(tmp_path / "opencode.db")) as database:
        database.executescript("""
            CREATE TABLE session AS SELECT 'main' id, NULL parent_id UNION SELECT 'sub', 'main';
            CREATE TABLE message AS SELECT id, id session_id, 99000 time_created, '{"role":"user"}' data FROM session;
            CREATE TABLE part AS SELECT id message_id, '{"text":"hi"}' data FROM message;
        """)
    assert traces.prompts_since(manifest_of("opencode").conversation.log, str(tmp_path), 50) == [("main", 99, "hi")]
