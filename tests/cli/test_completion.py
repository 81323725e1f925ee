import pytest

from herdpy.protocol import catalog
from tests.support.programs import need
from tests.support.window import Window

SHELLS = {
    "bash": (".bashrc", "PS1='ready> '; eval \"$(herdpy completion bash)\""),
    "zsh": (".zshrc", "PS1='ready> '; autoload -Uz compinit; compinit -u -D; eval \"$(herdpy completion zsh)\""),
    "fish": (
        ".config/fish/config.fish",
        "function fish_prompt; printf 'ready> '; end; set fish_autosuggestion_enabled 0\n"
        "herdpy completion fish | source",
    ),
}
COMPLETIONS = {
    "works": "workspace",
    "--json pane wait-o": "--json pane wait-output",
    "pane split --dire": "pane split --direction",
    "pane split --direction r": "pane split --direction right",
    "pane split --direction=d": "pane split --direction=down",
    "pane run p1 'a b' --js": "pane run p1 'a b' --json",
    "pane close p": "pane close p1",
    "tab create --cwd pro": "tab create --cwd project/",
    "import ~/project/fi": "import ~/project/file",
    "layout apply my\\ w": "layout apply my\\ work.toml",
    "attach de": "attach default",
    "--remote bu": "--remote builder",
}


def offered(herd, line):
    done = herd.run("--complete", f"herdpy {line}")
    assert (done.returncode, done.stderr) == (0, "")
    return {row.partition("\t")[0] for row in done.stdout.splitlines()}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_the_real_shell(herd, shell):
    herd.home.write(*SHELLS[shell])
    herd.home.write("project/file", "")
    herd.home.write("my work.toml", "")
    herd.home.write(".ssh/config", "Host *\n  User me\nHost builder bu*\n")
    (herd.home.path / ".local/share/fish/generated_completions").mkdir(parents=True)
    window = Window([need(shell)], herd.env, herd.home.path)
    herd.windows.append(window)
    for typed, whole in COMPLETIONS.items():
        window.wait(lambda: window.text().rstrip().endswith("ready>"))
        window.type(f"herdpy {typed}\t")
        window.wait_text(f"ready> herdpy {whole}")
        window.type("\x15")


def test_the_words_come_from_the_declarations(stopped):
    declared = [kind.words for kind in catalog.all_commands() if kind.words]
    assert offered(stopped, "") >= {words[0] for words in declared} | {"attach", "open", "ls"}
    assert offered(stopped, "pane ") == {words[1] for words in declared if words[0] == "pane"}
    assert offered(stopped, "--") >= {"--remote", "--session", "--skill", "--no-resume"}
    assert offered(stopped, "completion ") == set(SHELLS)


@pytest.mark.parametrize(
    "line", ["pane close ", "nonsense ", "pane run p1 'open ", "--session / pane get ", "pane zz\\"]
)
def test_nothing_is_said_where_nothing_is_known(stopped, line):
    assert offered(stopped, line) == set()


def test_ids_of_this_machine_are_not_offered_for_another(herd):
    assert offered(herd, "pane close ") == {"p1"}
    assert offered(herd, "--remote box pane close ") == set()
