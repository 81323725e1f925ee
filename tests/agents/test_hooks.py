import json

import pytest

from herdpy.agents.hook_text import has_hook, with_hook, without_hook

THEIRS = {"hooks": [{"type": "command", "command": "say '}' // [hi"}]}


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        '\ufeff{\r\n\t"theme": "dünkel"\r\n}\r\n',
        '// mine\n{ /* { */ "a": {"hooks": 1} // "hooks"\n}',
        json.dumps({"hooks": {}}),
        json.dumps({"hooks": {"Stop": [THEIRS]}}, indent=4),
        json.dumps({"hooks": {"Start": [THEIRS]}}, indent=2),
    ],
)
def test_the_edit_is_small_repeatable_and_reversible(text):
    installed = with_hook(text, "claude", "Start")
    assert has_hook(installed, "Start") and installed.count("\n") <= text.count("\n") + 1
    assert with_hook(installed, "claude", "Start") == installed
    assert without_hook(installed, "claude", "Start") == text


def test_the_hook_comes_out_of_a_file_that_was_formatted_anew():
    settings = {"hooks": {"Start": [THEIRS]}}
    formatted = json.dumps(json.loads(with_hook(json.dumps(settings), "claude", "Start")), indent=2)
    assert json.loads(without_hook(formatted, "claude", "Start")) == settings


@pytest.mark.parametrize("place", [0, 1])
def test_taking_it_out_of_a_formatted_file_keeps_comments_and_indentation(place):
    def formatted(groups):
        return "// mine\n" + json.dumps({"hooks": {"Start": groups}}, indent="\t", sort_keys=True)

    groups = [THEIRS]
    groups[place:place] = json.loads(with_hook("{}", "gemini", "Start"))["hooks"]["Start"]
    assert without_hook(formatted(groups), "gemini", "Start") == formatted([THEIRS])


def test_installing_follows_a_link_and_names_no_path(stopped):
    home, original = stopped.home, '{\n  "model": "opus"\n}\n'
    real, link = home.write("dotfiles/claude.json", original), home.path / ".claude/settings.json"
    real.chmod(0o644)
    link.parent.mkdir()
    link.symlink_to(real)
    for kind in ("claude", "opencode"):
        stopped.cli("integration", "install", kind)
    installed = [row["target"] for row in stopped.cli("integration", "status")["integrations"] if row["installed"]]
    assert installed == ["claude", "opencode"]
    assert "/" not in real.read_text().replace("/dev/null", "")
    for kind in installed:
        stopped.cli("integration", "uninstall", kind)
    assert link.is_symlink() and real.read_text() == original and real.stat().st_mode & 0o777 == 0o644
    assert not (home.path / ".config/opencode/plugins/herdpy.js").exists()


def test_settings_that_are_broken_are_left_alone(stopped):
    file = stopped.home.write(".gemini/settings.json", '{"a": ')
    assert "settings.json was left as it is" in stopped.fails("integration", "install", "gemini")["message"]
    assert file.read_text() == '{"a": '
