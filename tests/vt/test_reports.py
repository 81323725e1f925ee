"""Answers to questions, and what a program has for the user."""

import pytest

from herdpy import __version__
from herdpy.vt.alerts import Alert
from herdpy.vt.colours import BACKGROUND, Host
from tests.vt.screens import after, answer


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("␛[c␛[>c␛[5n", "␛[?62;22;52c␛[>1;10;0c␛[0n"),
        ("␛[?15n␛[?25n␛[?26n", "␛[?13n␛[?21n␛[?27;0n"),
        ("␛[>0q", f"␛P>|herdpy {__version__}␛\\"),
        ("␛[6nabcde␛[?6n", "␛[1;1R␛[?1;5R"),
        ("␛[2;3r␛[?6h\n␛[6n", "␛[2;1R"),
        ("␛[?2026$p␛[?2026h␛[?2026$p", "␛[?2026;2$y␛[?2026;1$y"),
        ("␛[?69h␛[?69$p␛[?2027$p␛[4$p␛[8$p", "␛[?69;0$y␛[?2027;3$y␛[4;2$y␛[8;0$y"),
        ("␛[?1000h␛[?1002h␛[?1000$p", "␛[?1000;2$y"),
        ("␛[?7s␛[?7l␛[?7r␛[?7$p", "␛[?7;1$y"),
        ("␛[1;38;2;1;2;3m␛P$qm␛\\", "␛P1$r0;1;38;2;1;2;3m␛\\"),
        ("␛[2;3r␛[5 q␛P$qr␛\\␛P$q q␛\\␛P$qs␛\\", "␛P1$r2;3r␛\\␛P1$r5 q␛\\␛P0$r␛\\"),
        ("␛P+q436f;7878;ls\r␛\\", "␛P1+r436f=323536␛\\␛P0+r7878␛\\␛P0+r␛\\"),
        ("␛[18t␛[14t␛[16t", "␛[8;3;5t␛[4;48;40t␛[6;16;8t"),
        ("␛]11;?\a␛]4;1;?␛\\", "␛]11;rgb:0000/0000/0000\a␛]4;1;rgb:cdcd/0000/0000␛\\"),
        ("␛]10;#123456\a␛]10;?;?\a", "␛]10;rgb:1212/3434/5656\a␛]11;rgb:0000/0000/0000\a"),
        ("␛[>1u␛[>5u␛[?u␛[<u␛[?u␛[<9u␛[?u", "␛[?5u␛[?1u␛[?0u"),
        ("␛[=3u␛[=4;2u␛[=1;3u␛[?u␛[?1049h␛[?u", "␛[?6u␛[?0u"),
        ("␛[>4;2m␛[?4m␛[>4m␛[?4m", "␛[>4;2m␛[>4;0m"),
        ("␛]52;c;?\a␛]2;rm -rf\a␛[21t", ""),
    ],
)
def test_answers(question, reply):
    assert answer(after(""), question) == reply


def test_colours_and_light_or_dark_are_the_hosts():
    terminal = after("", host=Host({BACKGROUND: (255, 255, 238)}))
    assert answer(terminal, "␛]11;?\a␛[?996n") == "␛]11;rgb:ffff/ffff/eeee\a␛[?997;2n"


def test_a_program_that_asks_hears_of_each_new_size():
    terminal = after("␛[?2048h")
    terminal.resize(10, 2)
    assert answer(terminal, "") == "␛[48;3;5;48;40t␛[48;2;10;32;80t"


def test_titles_directories_and_cursor_shapes():
    terminal = after("␛]0;one\a␛[22t␛]2;two\a␛]1;icon\a␛[23t␛]7;file://h/tmp␛\\␛[6 q")
    assert (terminal.screen.title, terminal.commands.directory_url, terminal.cursor_shape) == ("one", "file://h/tmp", 6)
    assert after("␛[?12;25h").cursor_shape == 1


def test_notifications_but_not_progress_reports():
    assert after("\a\a␛]9;done\a␛]9;4;1;50\a␛]777;notify;make;a;b\a").commands.alerts.take() == [
        Alert("bell"),
        Alert("notification", "done"),
        Alert("notification", "a;b", "make"),
    ]


def test_the_last_copy_wins_and_no_flood_of_notifications_crowds_it_out():
    copies = "␛]52;c;YQ==\a␛]52;c;Yg==\a␛]52;;YQ==\a␛]52;p;cA==\a␛]52;c;not base64!\a"
    alerts = after(copies + "".join(f"␛]9;n{number}\a" for number in range(99))).commands.alerts.take()
    assert alerts[:2] == [Alert("clipboard", "YQ==", "c"), Alert("clipboard", "cA==", "p")]
    assert len(alerts) == 18
