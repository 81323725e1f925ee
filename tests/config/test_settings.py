import re

import pytest

from herdpy.config.editing import keep_setting
from herdpy.config.keymap import Keymap
from herdpy.config.loader import Config, checked
from herdpy.config.settings import Settings
from herdpy.errors import HerdpyError
from tests.reference_settings import ROOT, current_files

OFF = "[session]\nsave_history = false\nresume_agents_on_restore = false\n"


def switches(config):
    return config.settings.session.save_history, config.settings.session.resume_agents_on_restore


def test_the_example_and_the_docs_are_current():
    for file, text in current_files().items():
        assert file.read_text() == text, "run python -m tests.reference_settings"


def test_the_example_holds_the_defaults_even_in_its_comments(configure):
    example = (ROOT / "config.example.toml").read_text()
    assert checked(example).model_dump() == Settings().model_dump()
    uncommented = checked(re.sub(r"^# (\w+ = |\[\[)", r"\1", example, flags=re.MULTILINE))
    *bindings, own = Keymap(uncommented.keys).bindings()
    assert bindings == Keymap(Settings().keys).bindings() and own.action.method == "shell.run"


@pytest.mark.parametrize("page", ["settings.md", "keys.md"])
def test_the_examples_in_the_docs_are_valid(configure, page):
    for example in re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL):
        assert checked(example) != Settings()


def test_a_file_as_people_save_it(configure):
    configure(
        '\ufeff[Keys]\r\nPrefix = " Ctrl+A "\r\n[UI]\r\nsidebar-width = "30"\r\n'
        '[theme]\r\nname = "Tokyo Night"\r\n[terminal]\r\nshell_mode = "Non-Login"\r\n'
    )
    config = Config()
    settings = config.settings
    assert config.problems == []
    assert (settings.keys.prefix, settings.ui.sidebar_width) == ("ctrl+a", 30)
    assert (settings.theme.name, settings.terminal.shell_mode) == ("tokyo-night", "non_login")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[ui]\nsidebar_widht = 3", "ui.sidebar_widht: there is no such key; did you mean ui.sidebar_width?"),
        ("[sesion]", "did you mean session?"),
        ("prefix = 'ctrl+a'", "did you mean keys.prefix?"),
        ("[ui]\nsave_history = true", "did you mean session.save_history?"),
        (
            "[keys]\nsplit_vertcal = 'prefix+v'",
            "keys.split_vertcal: there is no such action; did you mean keys.split_v",
        ),
        ("[keys]\nprefix = 'ctlr+a'", "keys.prefix: unknown key 'ctlr+a'"),
        ("[keys]\nzoom = 3", "keys.zoom: 3 will not do"),
        ("[keys]\nzoom = 'z'", "did you mean prefix+z?"),
        ("[keys]\nzoom = 'ctrl+b'", "keys.zoom: ctrl+b is the prefix"),
        ("[keys]\nzoom = 'prefix+shift+5'", "write the character"),
        ("[keys]\nzoom = 'f2'\nhelp = 'F2'", "keys.help: f2 is bound to keys.zoom too"),
        ("[keys]\nswitch_tab = 'alt+x'", "has no number"),
        ("[[keys.command]]\nkey = 'f2'\ncomand = 'ls'", "did you mean keys.command.command?"),
        ("theme = 'nord'", "it should be a table, written [theme]"),
        ("[theme]\nname = 'gruvbx'", "theme.name: there is no theme 'gruvbx'; did you mean gruvbox?"),
        ("[ui]\nsidebar_width = 500", "ui.sidebar_width: 500 will not do"),
        ("[terminal]\nshell_mode = 'logn'", "'auto', 'login' or 'non_login'"),
        ("[terminal]\nnew_cwd = 'home.'", "did you mean home?"),
        ("[ui]\nsidebar_width\xa0= 30", "no-break space"),
        ("[ui\n", "line 1"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("a = " + "9" * 5000, "not valid TOML", id="digits"),
        (b"\xff\xfe[\0", "not UTF-8"),
        pytest.param("#" * (2 << 20), "limit of 1 MiB", id="huge"),
    ],
)
def test_a_mistake_is_named_and_the_last_good_settings_stay(configure, text, words):
    configure("[ui]\nsidebar_width = 33")
    config = Config()
    file = configure(text)
    config.reload()
    assert any(problem.startswith(f"{file}: ") and words in problem for problem in config.problems), config.problems
    assert config.settings.ui.sidebar_width == Config().settings.ui.sidebar_width == 33


def test_a_broken_file_never_turns_history_or_resume_back_on(configure):
    configure(OFF)
    config = Config()
    configure("[[[")
    config.reload()
    assert switches(config) == switches(Config()) == (False, False)
    configure("")
    assert switches(Config()) == (True, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (OFF + "oops", (False, False)),
        ("[session]\nsave_histroy = False", (False, True)),
        ("session = {resume_agents_on_restore = false, save_history = false", (False, False)),
        ("[session]\n# save_history = false\noops", (True, True)),
        ("[keys]\nclear_history = false\noops", (True, True)),
        (OFF.encode("utf-16"), (False, False)),
    ],
)
def test_a_file_that_was_never_good_still_turns_off_what_it_means_to(configure, text, expected):
    configure(text)
    assert switches(Config()) == expected


def test_a_damaged_copy_turns_nothing_on(configure, home):
    configure("[[[")
    home.write(".local/state/herdpy/.last-good-config.toml", "[session]\nsave_hi")
    assert switches(Config()) == (False, False)


def test_keeping_a_setting_changes_nothing_else(configure, home):
    before = '# mine\r\n[Theme]\r\nname = "nord"  # for now\r\n\r\n[ui]\r\nsidebar_width = 30\r\n'
    real, link = home.write("dotfiles/herdpy.toml", before), configure("")
    real.chmod(0o640)
    link.unlink()
    link.symlink_to(real)
    keep_setting("theme", "name", "dracula")
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert real.read_bytes() == before.replace("nord", "dracula").encode()


@pytest.mark.parametrize("text", ["", "theme.auto_switch = false", "theme = {}", "[ui]\nconfirm_close = false"])
def test_a_setting_is_kept_in_any_form_of_table(configure, text):
    configure(text)
    keep_setting("theme", "name", "nord")
    assert Config().settings.theme.name == "nord"


def test_a_broken_file_is_not_rewritten(configure):
    file = configure("[ui")
    with pytest.raises(HerdpyError, match="was not saved"):
        keep_setting("theme", "name", "nord")
    assert file.read_text() == "[ui"


def test_check_and_path_on_the_command_line(stopped, home):
    assert stopped.run("config", "path").stdout == f"{home.path}/.config/herdpy/config.toml\n"
    assert stopped.cli("config", "check")["exists"] is False
    stopped.configure("[ui]\nconfirm_clos = true")
    home.write(".config/herdpy/themes/mine.toml", "accent = 'bleu'")
    message = stopped.fails("config", "check")["message"]
    assert "ui.confirm_close?" in message and "mine.toml: accent" in message and "did you mean blue?" in message


def test_history_stays_off_the_disk_when_a_start_finds_the_file_broken(stopped):
    stopped.configure(OFF)
    stopped.start()
    stopped.stop()
    stopped.configure("[sess")
    assert "not valid TOML" in stopped.start()["problems"][0]
    stopped.shell(None, "echo secret-$((1+1))")
    stopped.restart()
    assert "secret-2" not in stopped.text()


@pytest.mark.parametrize(("setting", "folder"), [("follow", "b"), ("home", ""), ("Current", "a"), ("~/c", "c")])
def test_where_a_new_pane_starts(stopped, home, setting, folder):
    for name in "abc":
        home.write(f"{name}/file", "")
    stopped.configure(f"terminal.new_cwd = '{setting}'")
    stopped.start(cwd=home.path / "a")
    stopped.shell(None, "cd ~/b")
    assert stopped.pane(stopped.split())["cwd"] == str(home.path / folder)
