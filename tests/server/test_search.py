"""Searching scrollback, and opening it in an editor."""

import os

from tests.support.home import wait_for
from tests.support.programs import need


def texts(herd, text, **params):
    return [match["text"] for match in herd.call("pane.search", text=text, **params)["matches"]]


def test_every_pane_is_searched_newest_first_also_after_a_restart(herd):
    (first,), second = herd.ids(), herd.new_tab()
    herd.shell(first, r"printf 'Old nee\e[31mdle\e[0m\n'; seq 20000")
    herd.shell(second, r"printf 'n%s %s\n' eedle 1 eedle 2")
    for _ in range(2):
        matches = herd.cli("search", "needle")["matches"]
        assert [(match["terminal_id"], match["text"]) for match in matches] == [
            (second, "needle 2"),
            (second, "needle 1"),
            (first, "Old needle"),
        ]
        herd.restart()
    assert texts(herd, "old needle") == texts(herd, "needle", pane_id=first) == ["Old needle"]
    assert texts(herd, "Needle") == texts(herd, "n.edle") == []


def test_hits_are_bounded_in_number_and_length(herd):
    herd.shell(None, r"seq -f 'hit%g' 900; printf '%05000d-lo%s-%05000d\n' 0 ng 0")
    found = herd.call("pane.search", text="hit", limit=3)
    assert ([match["text"] for match in found["matches"]], found["truncated"]) == (["hit900", "hit899", "hit898"], True)
    (text,) = texts(herd, "-long-")
    assert "0-long-0" in text and len(text) < 500
    assert herd.fails("search", "")["code"] == "invalid_params"


def test_text_under_a_full_screen_program_is_found(herd):
    herd.shell(None, r"printf 'mark-%s\n\e[?1049hmark-%s\n' under over")
    assert texts(herd, "mark-u") + texts(herd, "mark-o") == ["mark-under", "mark-over"]


def test_jumping_to_a_hit(herd):
    pane = herd.new_tab()
    herd.shell(pane, "echo far-$((1+1))-away; seq 500")
    window = herd.attach()
    window.wait_text("$")
    (match,) = herd.call("pane.search", text="far-2")["matches"]
    herd.call("pane.copy_mode", pane_id=match["pane_id"], line=match["line"], search="far-2")
    window.wait_text("far-2-away")
    window.type("vEy")
    window.wait_gone("far-2-away")
    herd.call("pane.paste")
    herd.wait_text(pane, "$ far-2-away")


def editing(herd, home, editor):
    """Opens the scrollback of a pane in the first of two tabs. The editor comes from the rc file."""
    herd.env["TMPDIR"] = str(home.write("tmp dir/.keep", "").parent)
    home.write(".bashrc", f"PS1='$ '\nunset HISTFILE\nexport EDITOR='{editor}'\n")
    herd.start()
    herd.new_tab()
    herd.shell(None, r"printf '\e[31m%0100d\n' 7; seq 50")
    return herd.ids(), herd.cli("pane", "edit-scrollback")["pane"]


def wait_until_gone(herd, home, before):
    wait_for(lambda: herd.ids() == before, lambda: herd.text())
    assert os.listdir(home.path / "tmp dir") == [".keep"]
    assert herd.pane()["terminal_id"] == before[0]
    assert herd.fails("pane", "reopen")["code"] == "nothing_to_reopen"


def test_the_editor_gets_a_private_file_that_goes_with_its_tab(stopped, home):
    script = home.write("editor", '#!/bin/sh\ncp -p "$2" "$HOME/$1"\n', executable=True)
    before, pane = editing(stopped, home, f"{script} copy")
    assert pane["private"]
    wait_until_gone(stopped, home, before)
    copy = home.path / "copy"
    assert f"\n{7:0100}\n1\n2\n" in copy.read_text()
    assert copy.stat().st_mode & 0o777 == 0o600
    stopped.call("layout.undo")
    assert stopped.ids() == before[:1]


def test_vim_starts_at_the_end_and_outlives_the_server(stopped, home):
    need("vim")
    before, pane = editing(stopped, home, "vim -n")
    stopped.wait_text(pane["terminal_id"], "49\n50\n")
    stopped.cli("server", "restart")
    stopped.keys(pane["terminal_id"], ":", "q", "enter")
    wait_until_gone(stopped, home, before)


def test_the_editors_tab_does_not_return_after_a_stop(stopped, home):
    before, pane = editing(stopped, home, "sleep 1000; :")
    stopped.wait_program(pane["terminal_id"], "sleep")
    stopped.restart()
    wait_for(lambda: os.listdir(home.path / "tmp dir") == [".keep"])
    wait_until_gone(stopped, home, before)


def test_a_missing_editor_is_named(stopped, home):
    before, pane = editing(stopped, home, "no-such-editor")
    stopped.wait_text(pane["terminal_id"], "no-such-editor failed")
    stopped.call("pane.close")
    wait_until_gone(stopped, home, before)
