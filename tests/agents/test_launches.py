import shlex

import pytest

from herdpy.agents import arguments
from herdpy.agents.catalog import catalog, manifest_of
from herdpy.agents.recognition import recognise, record_of
from herdpy.agents.resuming import resume_job
from herdpy.config.settings import SessionSettings
from herdpy.model.records import Agent, Pane
from herdpy.persist.starts import Surroundings, choose_starts
from herdpy.system.processes import Process


def sighting(*commands):
    """Each command is the child of the one before."""
    return recognise([Process(pid, pid - 1, "", shlex.split(each), "/", 0) for pid, each in enumerate(commands, 10)])


@pytest.mark.parametrize(
    ("commands", "kind", "pids"),
    [
        (["node /p/.bin/codex", "/p/vendor/bin/codex", "codex app-server"], "codex", [10, 11]),
        (["npm exec gemini", "sh -c gemini", "node --max-old-space-size=9 /p/.bin/gemini"], "gemini", [12]),
        (["bun run /p/@anthropic-ai/claude-code/cli.js", "bash -c x", "claude"], "claude", [10]),
        (["/bin/sh /bin/opencode", "/p/opencode.exe"], "opencode", [10, 11]),
        (["claude --model mcp"], "claude", [10]),
        (["cursor-agent"], "cursor", [10]),
    ],
)
def test_an_agent_is_recognised_through_its_wrappers(commands, kind, pids):
    found = sighting(*commands)
    assert (found.manifest.kind, [process.pid for process in found.processes]) == (kind, pids)


@pytest.mark.parametrize("command", ["vim claude", "claude -p hi", "codex -m M exec x", "node -e claude", "node", ""])
def test_other_programs_are_not_agents(command):
    assert sighting(command) is None


@pytest.mark.parametrize(
    ("command", "conversation", "options"),
    [
        ("claude -c --add-dir a b --model=M -w tree hi", None, "--add-dir a b --model=M"),
        ("claude -r abc --dangerously-skip-permissions", "abc", "--dangerously-skip-permissions"),
        ("claude --resume --model M", None, "--model M"),
        ("claude --resume abc --fork-session", None, ""),
        ("claude --append-system-prompt '- be brief' -- --bare", None, "--append-system-prompt '- be brief'"),
        ("codex -sread-only resume abc -c a=1 'go on'", "abc", "-s read-only -c a=1"),
        ("codex resume --last onward", None, ""),
        ("gemini --resume latest -s -i hi", None, "-s"),
        ("gemini -r 3", None, ""),
        ("opencode /usr -s ses_1 --prompt /bin", "ses_1", "/usr"),
        ("omp --resume=/a/b.jsonl", "/a/b.jsonl", ""),
    ],
)
def test_what_carries_over(command, conversation, options):
    found = sighting(command)
    assert arguments.conversation_in(found.manifest, found.arguments) == conversation
    assert shlex.join(record_of(found, {}).options) == options


@pytest.mark.parametrize(
    "command", ["""claude --settings '{"env": {"MY_API_KEY": "x"}}'""", "codex -c p.experimental_bearer_token=x"]
)
def test_an_option_with_a_secret_is_not_kept_and_the_agent_is_only_offered(command):
    agent = record_of(sighting(command), {})
    assert agent.offered and not agent.options


def test_every_resume_command_names_its_conversation_when_it_runs(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert len(catalog().manifests) == 22 and not catalog().problems
    for kind, manifest in catalog().manifests.items():
        if manifest.resume.command:
            found = sighting(resume_job(manifest, Agent(kind, "id-1", env={"CLAUDE_CONFIG_DIR": str(tmp_path)})).text)
            assert (found.manifest.kind, arguments.conversation_in(manifest, found.arguments)) == (kind, "id-1")


def test_a_record_gives_only_what_its_manifest_allows():
    codex = manifest_of("codex")
    job = resume_job(codex, Agent("codex", "abc", options=("--search", "a prompt", "--new"), env={"LD_PRELOAD": "x"}))
    assert (job.argv, job.env) == (("codex", "resume", "abc", "--search"), {})
    assert not any(resume_job(codex, Agent("codex", bad)) for bad in ("--yolo", "a b", "a\n", "$(id)", "/a"))


def test_a_conversation_with_no_transcript_starts_afresh(tmp_path):
    (tmp_path / "projects/work").mkdir(parents=True)
    (tmp_path / "projects/work/used.jsonl").touch()
    agents = [Agent("claude", each, env={"CLAUDE_CONFIG_DIR": str(tmp_path)}) for each in ("used", "unused")]
    assert [resume_job(manifest_of("claude"), agent).argv[1] for agent in agents] == ["--resume", "--session-id"]


@pytest.mark.parametrize(
    ("fields", "settings", "start"),
    [
        ({}, {}, "resume"),
        ({}, {"resume_agents_on_restore": False}, "offer"),
        ({"offered": True}, {}, "offer"),
        ({"cwd": "/gone"}, {}, "offer"),
        ({"quit_at": 150}, {}, "offer"),
        ({"quit_at": 90}, {}, "resume"),
        ({"kind": "unheard-of"}, {}, "shell"),
    ],
)
def test_when_an_agent_starts_by_itself(fields, settings, start):
    pane = Pane(cwd="/", agent=Agent(**{"kind": "codex", "conversation": "abc", "cwd": "/"} | fields))
    around = Surroundings(SessionSettings(**settings), "/", {"/"}.__contains__, booted_at=100)
    assert choose_starts([pane], around)[0].kind == start
