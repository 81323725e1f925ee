import pytest

from herdpy.cli import parser
from herdpy.cli.help import WIDTH, by_noun
from herdpy.protocol import catalog


def parse(line):
    options = parser.parse_global(line.split())
    kind = catalog.by_words(options.words) or parser.no_such_command(options.words)
    return kind, parser.parse_command(kind, options.words[len(kind.words) :], options).params()


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("pane process-info --pane p2", "pane process-info p2"),
        ("pane split --direction down --pane=p2", "pane split p2 --direction down"),
        ("pane zoom --on --current", "pane zoom mine --mode on"),
        ("pane current --current", "pane current --pane mine"),
        ("pane send-keys --current esc enter", "pane send-keys mine esc enter"),
        ("pane read p2 --ansi", "pane read p2 --format ansi"),
        ("tab list --workspace-id w1", "tab list --workspace w1"),
        ("wait output p2 --match x", "pane wait-output p2 --match x"),
        ("agent read a --ansi", "agent read a --format ansi"),
        ("pane split --current --direction right", "pane split mine"),
        ("status server", "status"),
    ],
)
def test_herdrs_spellings(monkeypatch, theirs, ours):
    monkeypatch.setenv("HERDPY_PANE", "mine")
    assert parse(theirs) == parse(ours)


def test_clear_is_an_empty_name_and_text_after_two_dashes_is_text():
    assert parse("pane rename p2 --clear")[1] == {"pane_id": "p2", "label": ""}
    assert parse("agent rename a --clear")[1] == {"target": "a", "name": ""}
    assert parse("agent start a --kind codex --pane p2 -- --pane x")[1]["args"] == ["--pane", "x"]
    assert parse("pane send-text p2 -- --current")[1] == {"pane_id": "p2", "text": "--current"}


@pytest.mark.parametrize(
    ("line", "params"),
    [
        ("pane run p2 ls -la", {"pane_id": "p2", "command": "ls -la"}),
        ("pane run p2 df -h", {"pane_id": "p2", "command": "df -h"}),
        ("pane run p2 git log -- file", {"pane_id": "p2", "command": "git log -- file"}),
        ("pane run --json p2 gh pr list --json id", {"pane_id": "p2", "command": "gh pr list --json id"}),
        ("pane run p2 -- git archive --remote box", {"pane_id": "p2", "command": "git archive --remote box"}),
        ("pane run p2 ls --session work --json", {"pane_id": "p2", "command": "ls"}),
        ("pane run --pane p2 echo hi", {"pane_id": "p2", "command": "echo hi"}),
        ("pane run ls --pane p2", {"pane_id": "p2", "command": "ls"}),
        ("pane run ls", {"command": "ls"}),
        ("pane send-text p2 -x", {"pane_id": "p2", "text": "-x"}),
        ("pane send-text p2 -- --", {"pane_id": "p2", "text": "--"}),
        ("pane send-text -- -x", {"text": "-x"}),
        ("tab rename t2 two words --json", {"tab_id": "t2", "label": "two words"}),
        ("tab create --label -dev --focus", {"label": "-dev", "env": {}, "focus": True}),
    ],
)
def test_text_may_have_dashes_and_several_words(line, params):
    assert parse(line)[1] == params


@pytest.mark.parametrize(
    "line",
    [
        "pane run 0123456789abcdef",
        "pane run --wait p2 ls",
        "pane run p2 rm file --session work",
        "tab rename t2 a --claer",
        "tab create --label --focus",
    ],
)
def test_a_slip_is_not_taken_for_text(line):
    with pytest.raises(SystemExit) as caught:
        parse(line)
    assert caught.value.code == 2


@pytest.mark.parametrize(
    ("line", "code", "text"),
    [
        ("--help", 0, "worktree"),
        ("help pane", 0, "Split a pane in two"),
        ("pane", 2, "Split a pane in two"),
        ("help pane split", 0, "(default: right)"),
        ("help pane run p2 rm file", 0, "Enter a command"),
        ("pane run p2 --help", 0, "Enter a command"),
        ("pane splt", 2, "did you mean `herdpy pane split`?"),
        ("zzz", 2, "see `herdpy --help`"),
    ],
)
def test_help(capsys, line, code, text):
    with pytest.raises(SystemExit) as caught:
        parse(line)
    assert caught.value.code == code
    assert text in " ".join(capsys.readouterr()[bool(code)].split())


def test_the_overview_fits_a_terminal_and_every_command_has_help(capsys):
    with pytest.raises(SystemExit):
        parse("--help")
    assert max(map(len, capsys.readouterr().out.splitlines())) <= WIDTH
    for command in (command for commands in by_noun().values() for command in commands):
        assert command.summary() and parser.command_parser(command).format_help()
