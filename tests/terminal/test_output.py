"""From a program in a pane, through the real server and client, to a host terminal."""

import re

import pytest

from herdpy.ui.host_alerts import guess_terminal, spell
from herdpy.vt.alerts import Alert
from herdpy.vt.colours import BACKGROUND
from herdpy.vt.line import to_cells
from tests.vt.screens import spelt


def prints(herd, text, pane=None):
    herd.shell(pane, f"cat {herd.home.write('output', spelt(text))}")


def style_of(window, character):
    window.wait_text(character)
    rows = (to_cells(row.text) for row in window.terminal.screen.picture().rows)
    return next(styles[cells.index(character)] for cells, styles in rows if character in cells).replace("\x1b", "␛")


def asked(herd, question, end):
    """What a program in the pane gets for an answer, up to its last character."""
    script = f"stty -echo; printf '{question}'; IFS= read -rd {end} got; stty echo; printf %s \"$got\" >answer"
    herd.shell(None, script.replace("␛", r"\e"))
    return (herd.home.path / "answer").read_text().replace("\x1b", "␛")


def test_styles_links_and_a_panes_own_colours_reach_the_host(herd):
    window = herd.attach()
    styles = ["␛[31m", "␛[38;5;1m", "␛[48;2;1;2;3m", "␛[2;3;9m", "␛[4:3;58:5:9m", "␛]8;;http://a/␛\\"]
    prints(herd, "".join(f"{style}{letter}␛[m" for style, letter in zip(styles, "αβγδεζ", strict=True)) + "␛]8;;\a\n")
    assert [style_of(window, letter) for letter in "αβγδεζ"] == styles
    prints(herd, "␛]4;1;#040506\a␛[?5h")
    window.wait(lambda: style_of(window, "α") == "␛[7;38;2;4;5;6m")


def test_bells_notifications_and_the_last_copy_of_any_pane_reach_the_host(herd):
    window, hidden = herd.attach(), herd.new_tab()
    window.wait_text("$")
    prints(herd, "␛]52;c;YQ==\a\a")
    prints(herd, "␛]52;c;Yg==\a␛]52;c;?\a", hidden)
    prints(herd, "␛]52;c;YQ==\a␛]777;notify;make;done\a")
    window.wait(lambda: b"make: done" in window.output)
    assert set(window.terminal.commands.alerts.take()) == {
        Alert("clipboard", "YQ==", "c"),
        Alert("bell"),
        Alert("notification", "make: done"),
    }
    assert b"52;c;?" not in window.output


@pytest.mark.parametrize(
    ("terminal", "sequence"),
    [
        ("iTerm2 3.5", "␛]9; 1;a: b␛\\"),
        ("WezTerm 2024", "␛]777;notify;1,a;b␛\\"),
        (guess_terminal({"TERM": "foot"}), "␛]777;notify;1,a;b␛\\"),
        ("kitty(0.36)", "␛]99;e=1;MTthOiBi␛\\"),
        ("tmux 3.3a", "␛]9; 1;a: b␛\\\a"),
    ],
)
def test_a_notification_takes_the_form_that_the_host_knows(terminal, sequence):
    assert spell(Alert("notification", "b", "1;a"), terminal).encode() == spelt(sequence)


def test_a_notification_cannot_carry_a_sequence():
    assert spell(Alert("notification", "\x1b\\\x1b[2J\a"), "foot").count("\x1b") == 2


def test_questions_are_answered_in_order_with_no_client(herd):
    answers = asked(herd, r"␛[>c␛]11;?\a␛[?2026$p", "y")
    assert answers == "␛[>1;10;0c␛]11;rgb:0000/0000/0000\a␛[?2026;2$"


def test_light_and_dark_follow_the_host(herd):
    window = herd.attach()
    window.wait_text("$")
    herd.enter(None, r"printf '\e[?2031hwait''ing'; cat -v")
    window.wait_text("waiting")
    window.terminal.commands.palette[BACKGROUND] = (255, 255, 255)
    window.type("\x1b[?997;2n")
    window.wait_text("[?997;2n")


def test_a_new_server_is_told_the_hosts_colours(herd):
    window = herd.attach()
    window.terminal.commands.palette[BACKGROUND] = (255, 255, 255)
    window.wait(lambda: "ffff" in asked(herd, r"␛]11;?\a␛[5n", "n"))
    herd.kill_server()
    window.wait(lambda: "ffff" in asked(herd, r"␛]11;?\a␛[5n", "n"))


def test_an_update_that_never_ends_shows_after_all(herd):
    window = herd.attach()
    window.wait_text("$")
    herd.enter(None, r"printf '\e[?2026hunfini''shed'; sleep 100")
    window.wait_text("unfinished")


def test_text_after_a_disputed_grapheme_is_placed_by_its_column(herd):
    window = herd.attach()
    prints(herd, "⚠\ufe0f<\n")
    window.wait_text("⚠\ufe0f<")
    assert re.search("⚠\ufe0f\x1b\\[[0-9]+G<", window.output.decode(errors="replace"))


def test_an_agent_erases_only_its_own_history_and_clear_erases_all(herd, home):
    script = "#!/bin/bash\nseq -f own-%g 99; printf '\\e[2J\\e[3J\\e[Hredrawn\\n'; read\n"
    home.write("bin/claude", script, executable=True)
    herd.shell(None, "seq -f before-%g 99")
    herd.enter(None, "bin/claude")
    herd.wait_text(None, "redrawn")
    assert "before-1\n" in herd.text() and "before-99\n" in herd.text() and "own-" not in herd.text()
    herd.keys(None, "enter")
    herd.shell(None, r"printf '\e[H\e[2J\e[3J'")
    assert "before" not in herd.text()
