"""Dialogs, through the real client. Keys are typed with no wait for a dialog to show."""

import subprocess

import pytest

from herdpy.protocol import catalog
from herdpy.ui.performer import DIALOGS
from tests.support.herd import Herd
from tests.support.programs import need
from tests.ui.driving import DOWN, ESCAPE, LEFT, click, echo, labels


def test_renaming_edits_the_old_name_and_loses_no_key(herd, window):
    window.type("\x02c\x02,one two\r\x02,", LEFT, "\x17 too\x04 \rclear\r")
    echo(window, "after")
    assert labels(herd, "tab")[1] == "one  too"
    window.type("\x02,\x1b[200~pasted\x02x\n\x1b[201~\r")
    window.wait(lambda: labels(herd, "tab")[1] == "pasted\ufffdx")
    window.type("\x02,never", ESCAPE, "\x02,\x7f\r")
    window.wait(lambda: labels(herd, "tab")[1] == "2")


def test_the_terminals_own_cursor_is_the_caret_of_a_prompt(window):
    def under_the_cursor():
        rows, cursor = window.rows(), window.terminal.screen.picture()[1]
        return cursor and rows[cursor[1]][cursor[0] :][:1]

    window.command("Pxyz")
    window.wait_text("xyz")
    window.type(LEFT)
    window.wait(lambda: under_the_cursor() == "z")
    window.type(ESCAPE)
    window.wait(lambda: window.terminal.screen.picture()[1] == (26, 1))


def test_closing_asks_only_where_a_program_runs(herd, window):
    (first,), busy = herd.ids(), herd.split(focus=True)
    herd.enter(busy, "sleep 1000")
    herd.wait_program(busy, "sleep")
    window.command("x")
    window.wait_text("That ends sleep")
    window.type("l\x02x\t\r")
    window.wait_gone("That ends")
    other = herd.new_tab()
    window.command("2")
    echo(window, "declined")
    assert len(herd.ids()) == 3
    herd.call("pane.close", pane_id=other)
    window.type("\x02xy")
    echo(window, "left")
    assert herd.ids() == [first]
    window.type("\x02c\x02x")
    echo(window, "again")
    assert herd.ids() == [first] and "again-2" in herd.text(first)


def test_enter_agrees_only_to_what_can_be_undone(herd, window):
    echo(window, "kept")
    window.type("\x02:erase scrollback\r\r\x02N\x02D\r")
    echo(window, "back")
    assert len(herd.ids()) == 1 and "kept-2" in herd.text()


@pytest.mark.parametrize(("words", "title"), [("resize", "Layout mode"), ("kill window", "Close tab")])
def test_the_help_knows_other_programs_words(window, words, title):
    window.command(f"?{words}")
    window.wait_text(f"▌{title}")


def test_a_notice_gives_way_to_a_dialog_and_goes_with_a_key(herd, window):
    window.resize(40, 15)
    window.command("]")
    window.wait_text("been copied")
    window.command("?")
    window.wait_text("esc close")
    assert "been copied" not in window.text()
    window.type(ESCAPE, "\x02ru")
    window.wait_text("nothing to undo")
    window.type(ESCAPE, "\x02", ESCAPE)
    echo(window, "clear")
    assert "nothing" not in window.text()


def test_a_mistake_in_the_settings_is_marked_until_it_is_mended(herd, window):
    herd.configure("[ui")
    window.command("R")
    window.wait_text("~/.config/herdpy/config.toml: not valid")
    window.command(ESCAPE)
    window.wait_text("! settings")
    herd.configure("")
    click(window, "! settings")
    window.wait_gone("! settings")


def test_a_hit_far_along_its_line_shows_on_a_narrow_screen(herd, window):
    herd.shell(None, "echo $(seq 12) needle-$((6*7)) $(seq 30)")
    window.resize(40, 15)
    window.command("/needle-4")
    window.wait(lambda: any("▌…" in row and "needle-42" in row for row in window.rows()))


def test_confirm_close_off_still_asks_for_a_workspace(herd):
    herd.configure("ui.confirm_close = false")
    window, busy = herd.attach(), herd.new_tab(focus=True)
    herd.enter(busy, "sleep 1000")
    window.wait_text("2 sleep")
    window.command("X")
    window.wait(lambda: busy not in herd.ids())
    window.command("D")
    click(window, "y yes")
    assert window.wait_exit() == 0


def test_the_help_is_searchable_and_runs_what_it_finds(herd, window):
    window.command("?splt dwn")
    window.wait(lambda: "Split down" in window.text() and "Zoom" not in window.text())
    window.type("\r")
    window.wait(lambda: len(herd.ids()) == 2)


def test_the_palette_shows_keys_asks_for_parameters_and_shows_replies(herd, window):
    window.command(":zoom")
    window.wait_text("ctrl+b z")
    window.type(ESCAPE, "\x02:pane run\recho asked-$((1+1))\r")
    window.wait_text("asked-2")
    window.command(":workspace list\r")
    window.wait_text("pane_count: 1")
    window.type(ESCAPE, "\x02:tab by number\rx\r")
    window.wait_text("valid integer")
    window.command(":config path\r")
    window.wait(lambda: ".config/herdpy/config.toml" in herd.text())


def test_go_to_previews_a_pane_as_it_changes(herd, window):
    other = herd.call("workspace.create", label="faraway")["root_pane"]["terminal_id"]
    window.command("gfaraway")
    window.wait_text("Go to")
    herd.enter(other, "echo live-$((1+1))")
    window.wait_text("live-2")
    assert herd.pane()["terminal_id"] != other
    window.type("\r")
    echo(window, "there")
    assert "there-2" in herd.text(other)
    window.type("\x02w", DOWN, "\r")
    window.wait(lambda: herd.pane()["terminal_id"] != other)


def test_moving_a_pane_to_a_picked_tab(herd, window):
    target, moved = herd.new_tab(label="target"), herd.split(focus=True)
    window.command("mtarget\r")
    window.wait(lambda: herd.pane(moved)["tab_id"] == herd.pane(target)["tab_id"])


def test_a_search_goes_to_a_hit_in_hidden_scrollback(herd, window):
    other = herd.new_tab(label="logs")
    herd.shell(other, "echo needle-$((6*7)); seq 300")
    window.command("/needle-4")
    window.wait_text("› logs")
    window.type(ESCAPE, "\x02/needle-42\r")
    window.wait(lambda: herd.pane()["terminal_id"] == other)
    window.wait(lambda: "needle-42" in window.text() and "Search every" not in window.text())


def test_the_session_picker_starts_and_switches(herd, window, home):
    echo(window, "first")
    second = Herd(home, "second")
    window.command("ssecond\r")
    window.wait(lambda: window.rows()[-1].endswith("second") and "$" in window.text())
    echo(window, "other")
    assert "other-2" in second.text()
    window.command("sdefault\r")
    window.wait_text("first-2")
    second.stop()


def test_a_new_worktree_is_listed_under_its_repository(herd, window, home):
    home.write("shop/file", "")
    script = "git init -b trunk; git add .; git -c user.name=a -c user.email=a@example.com commit -m first"
    need("git")
    subprocess.run(script, shell=True, cwd=home.path / "shop", env=home.env, check=True, capture_output=True)
    herd.call("workspace.create", cwd=str(home.path / "shop"), focus=True)
    herd.call("workspace.create", label="between")
    window.wait_text("trunk")
    window.type("touch one two\r")
    window.wait_text("±2")
    window.command("Gtopic\r")
    window.wait_text("└ topic")
    assert window.text().index("└ topic") < window.text().index("between")


def test_every_dialog_opens_and_closes_on_any_screen(herd, window):
    own = {command.method for command in catalog.all_commands() if command.runs_in == "client"}
    assert own - DIALOGS.keys() == {"ui.detach", "ui.sidebar"}
    for size in ((40, 15), (7, 3)):
        window.resize(*size)
        for method in DIALOGS:
            herd.call(method)
            window.wait_text("╭")
            window.type(ESCAPE)
            window.wait_gone("╭")
    window.resize(100, 30)
    echo(window, "alive")


def test_layout_mode_leaves_a_small_screen_to_the_panes(window):
    window.resize(40, 15)
    window.command("r")
    window.wait_text("more keys")
    assert "Layout" in window.rows()[11] and "resize" in window.rows()[12]
    window.type("?")
    window.wait_text("onto a stack")
