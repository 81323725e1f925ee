"""The parts that turn values into lines, with no process."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from herdpy.config.actions import ACTIONS
from herdpy.config.keymap import Keymap
from herdpy.config.settings import KeySettings
from herdpy.config.themes import Theme
from herdpy.protocol import catalog
from herdpy.ui.dialogs import fuzzy
from herdpy.ui.dialogs.line_editor import MAX_LENGTH, LineEditor
from herdpy.ui.dialogs.palette import palette_choices
from herdpy.ui.hint_panel import draw_hint_panel
from herdpy.ui.look import look_of
from herdpy.ui.sidebar import Sidebar, waited
from herdpy.ui.status_bar import draw_status_bar
from herdpy.ui.tab_bar import draw_tab_bar
from herdpy.ui.text import paragraph
from herdpy.vt.keys import parse_key
from herdpy.vt.line import inert, plain, width_of
from tests.ui.picture import DARK, host_of

LOOK, KEYMAP = look_of(Theme(), host_of(DARK)), Keymap(KeySettings())
names = st.text("ab 中é[]\x1b\n", max_size=40)


def view_of(names, active=0, agents=()):
    common = [{"id": str(at), "status": "done" if at % 2 else None} for at in range(len(names))]
    place = {"cwd": "/srv", "repo_root": None, "is_linked_worktree": False, "changes": 3}
    return {
        "workspaces": [each | place | {"name": name, "branch": name} for each, name in zip(common, names, strict=True)],
        "tabs": [
            each | {"title": name, "zoomed": True, "synchronized": False}
            for each, name in zip(common, names, strict=True)
        ],
        "panes": [],
        "agents": list(agents),
        "hints": [],
        **dict.fromkeys(("workspace_id", "tab_id", "pane_id"), str(active)),
    }


def agent(name, status="blocked", asks=""):
    return {"pane_id": name, "workspace": "shop", "name": name, "status": status, "since": 1000, "asks": asks}


@given(st.lists(names, min_size=1, max_size=12), st.integers(4, 120), st.integers(1, 30))
def test_bars_fill_their_room_exactly_and_are_inert(names, width, height):
    view = view_of(names, len(names) // 2, [agent(name, asks=name) for name in names[1:]])
    side = Sidebar(print).draw(view, width, height, LOOK, 2000).lines
    tabs = draw_tab_bar(view, width, LOOK, True, print).lines
    status = draw_status_bar(
        view, width, SimpleNamespace(look=LOOK, keymap=KEYMAP, problems=["x"]), False, names[0], print
    ).lines
    assert len(side) == height
    assert all(width_of(line) == width and plain(inert(line)) == plain(line) for line in (*side, *tabs, *status))


@pytest.mark.parametrize("active", [0, 17, 39])
def test_what_is_current_stays_in_sight(active):
    view = view_of([f"n{at}." for at in range(40)], active)
    assert f"n{active}." in plain(draw_tab_bar(view, 40, LOOK, False, print).lines[0])
    assert f"n{active}." in plain("".join(Sidebar(print).draw(view, 24, 10, LOOK, 0).lines))


def test_an_agent_shows_its_wait_and_its_question_and_takes_a_click():
    clicks = []
    view = view_of(["shop"], agents=[agent("claude", asks="Run tests?"), agent("codex", "working")])
    lines, spots = Sidebar(lambda method, **params: clicks.append(params)).draw(view, 24, 20, LOOK, 1000 + 150)
    rows = [" ".join(plain(line)[:-1].split()) for line in lines]
    at = rows.index("! claude 2m")
    assert rows[at + 1 : at + 5] == ["shop", "Run tests?", "", "● codex working"]
    next(spot for spot in spots if spot.y == at + 2).click()
    assert clicks == [{"pane_id": "claude"}]


@pytest.mark.parametrize(("seconds", "shown"), [(-5, ("<1m", 60)), (61, ("1m", 59)), (7300, ("2h", 3500))])
def test_a_wait_says_when_it_next_changes(seconds, shown):
    assert waited(agent("a"), 1000 + seconds) == shown


def test_the_hint_panel_is_whole_at_80x24():
    text = plain("\n".join(draw_hint_panel(KEYMAP, 80, 23, LOOK).lines))
    assert all(binding.action.hint in text for binding in KEYMAP.bindings())


@pytest.mark.parametrize(
    ("start", "keys", "end"),
    [
        ("old", "n e w", "new"),
        ("old", "end s", "olds"),
        ("old", "backspace", ""),
        ("one two", "end ctrl+w", "one "),
        ("one two", "end alt+b ctrl+k ctrl+a alt+d", " "),
        ("one two", "home alt+f ctrl+u delete", "two"),
        ("a👩‍💻e\u0301", "end left backspace", "ae\u0301"),
        ("", "left backspace delete right alt+b f5", ""),
    ],
)
def test_the_line_editor(start, keys, end):
    editor = LineEditor(start)
    for key in keys.split():
        editor.press(parse_key(key))
    assert editor.text == end


def test_a_long_line_is_bounded_and_keeps_its_cursor_in_sight():
    editor = LineEditor()
    editor.insert("中" * 100_000)
    line, cursor = editor.draw(20, LOOK)
    assert len(editor.text) == MAX_LENGTH and width_of(line) == cursor == 19


def test_fuzzy_matching_prefers_whole_words_then_initials():
    ranked = ["tab", "New tab", "stable", "the animal box", "tea cabin"]
    scores = [fuzzy.match("Tab", name).score for name in ranked]
    assert scores == sorted(set(scores), reverse=True)
    assert fuzzy.match("bat", "tab") is None
    assert fuzzy.match("cl pane", "Close", "Panes").places == {0, 1}


def test_the_palette_has_every_command():
    desk = SimpleNamespace(preferences=SimpleNamespace(keymap=KEYMAP), look=LOOK, perform=print)
    labels = {choice.label for choice in palette_choices(desk)}
    methods = {action.method for action in ACTIONS.values() if action.title in labels}
    assert all(
        kind.method in methods or " ".join(kind.words) in labels for kind in catalog.all_commands() if kind.words
    )


def test_dialogs_are_not_loaded_before_the_first_paint():
    code = "import sys, herdpy.ui.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "herdpy.ui.app" in loaded
    assert not [name for name in loaded if name.startswith(("herdpy.ui.dialogs", "tomlkit", "pyperclip"))]


def test_a_long_path_breaks_between_its_names():
    assert paragraph("see /one/two/config.toml: it", 14) == ["see", "/one/two/", "config.toml:", "it"]
