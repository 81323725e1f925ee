"""Export, then import, gives the same tree and the same text."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from herdpy.model.session import Session
from herdpy.persist.bundles import formats, native, planning, scrollback
from herdpy.persist.bundles.bundle import panes_of
from herdpy.persist.history_files import SavedHistory
from herdpy.vt import flood
from herdpy.vt.history import Limits
from herdpy.vt.line import plain
from herdpy.vt.terminal import Terminal
from tests.bundles import samples

PIECES = [
    *("word ", "中文", "e\u0301", "👩‍💻", "\u2028", "x" * 45, "\r\n", "\r\n", "line\r\n" * 30, "\t", "\r", "\b"),
    *("\x1b[31m", "\x1b[1;4:3;38;2;1;2;3m", "\x1b[44m", "\x1b[0m", "\x1b[K", "\x1b[2A", "\x1b[?1049h", "\x1b[?1003h"),
]
outputs = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
sessions = st.lists(samples.workspaces(), min_size=1, max_size=3, unique_by=lambda workspace: workspace.name)


def lines_of(history):
    return [line for chunk in history.chunks for line in flood.decode(chunk)] if history else []


def printed(output):
    terminal = Terminal(20, 5)
    terminal.feed(output.encode())
    return SavedHistory.of_terminal(terminal, 0)


def cleaned(text, limits=None):
    return lines_of(scrollback.as_history(text, 0, limits or Limits()))


def tree(workspace):
    tabs = [
        (tab.label, tab.layout, tab.focus, tab.zoomed, tab.floating, [(p.id, p.label, p.cwd) for p in tab.panes])
        for tab in workspace.tabs
    ]
    return workspace.name, workspace.cwd, workspace.revision, workspace.tabs.index(workspace.tab), tabs


@given(sessions, st.lists(outputs, min_size=1, max_size=4))
def test_any_session_returns_with_the_same_tree_and_text(workspaces, outputs):
    histories = {pane.id: printed(output) for pane, output in zip(panes_of(workspaces), outputs, strict=False)}
    texts = [(pane_id, scrollback.as_text(history)) for pane_id, history in histories.items()]
    bundle = formats.parse(json.loads(b"".join(native.write(workspaces, texts))))
    plan = planning.plan_import(bundle.workspaces, Session(), set(), planning.Directories("/home", "existing"))
    assert list(map(tree, plan.workspaces)) == list(map(tree, workspaces))
    assert not {workspace.id for workspace in plan.workspaces} & {workspace.id for workspace in workspaces}
    for pane, pane_id in zip(panes_of(bundle.workspaces), plan.pane_ids, strict=True):
        assert cleaned(bundle.scrollback.get(pane, "")) == lines_of(histories.get(pane_id))


@given(st.lists(st.sampled_from([*PIECES, *"\x1b\x1b[]P\\\x07\x9b\x9d\x00\n;08mKC", "\ud800"]), max_size=30))
def test_no_escape_but_colour_survives_in_any_text(pieces):
    for line in cleaned("".join(pieces)):
        without_fill = line.removesuffix("\x1b[K\x1b[0m")
        assert not re.search("[\x00-\x1f\x7f-\x9f]", re.sub("\x1b\\[[0-9;:]*m", "", without_fill))


def test_whole_sequences_go_and_their_text_stays():
    text = (
        "\x1b]52;c;aGk=\x07a\x1b[?1003hb\x1b]8;;http://x\x1b\\c\x1b]8;;\x1b\\\x1bP+q54\x1b\\d\x1b[6n\x1b(0\x1bc\n"
        "\x1b]0;never ended\n10%\r100%\r\na\tb\x1b[2Cc\nkept\x1b[K\x1b[0m\n"
    )
    assert list(map(plain, cleaned(text))) == ["abcd", "", "100%", "a       b  c", "kept"]


def test_a_colour_carries_over_a_line_feed_and_not_past_the_end():
    assert cleaned("\x1b[31mone\ntwo") == ["\x1b[31mone\x1b[0m", "\x1b[31mtwo\x1b[0m"]


def test_links_are_not_exported():
    assert scrollback.as_text(printed("\x1b]8;;file://host/x\x1b\\x\x1b]8;;\x1b\\")).count("\x1b]") == 0


def test_only_the_end_of_a_long_text_is_kept_and_an_endless_line_is_cut():
    lines = cleaned("".join(f"{number}\n" for number in range(100_000)), Limits(lines=100))
    assert lines[-1] == "99999" and 100 <= len(lines) < 3000
    lines = cleaned("y" * (1 << 20))
    assert "".join(lines) == "y" * (1 << 20) and max(map(len, lines)) <= scrollback.LONGEST_LINE
