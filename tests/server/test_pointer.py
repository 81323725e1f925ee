"""The mouse and copy mode, through the real client on a real PTY."""

import re
from base64 import b64decode

import pytest

from herdpy.vt.mouse import ALT, MOTION, SHIFT, WHEEL_DOWN, WHEEL_UP


@pytest.fixture
def window(herd):
    window = herd.attach()
    window.wait_text("$")
    return window


def find(window, text):
    """The cell where some text starts, once it shows."""
    return window.wait(lambda: [(row.index(text), y) for y, row in enumerate(window.rows()) if text in row])[-1]


def report(button, x, y, end="M"):
    return f"\x1b[<{button};{x + 1};{y + 1}{end}"


def drag(start, *stops, held=0):
    moves = "".join(report(MOTION | held, *stop) for stop in stops)
    return report(held, *start) + moves + report(held, *(start, *stops)[-1], "m")


def wait_copied(window, text):
    window.wait(lambda: text.encode() in map(b64decode, re.findall(rb"\x1b\]52;c;([\w+/=]*)", window.output)))


def widths(herd):
    return [pane["rect"]["width"] for pane in herd.call("pane.layout")["layout"]["panes"]]


def test_copy_mode_holds_still_joins_wrapped_lines_and_pastes(herd, window):
    line = "start-" + "0" * 150 + "-end"
    herd.shell(None, "printf 'st%s-%0150d-end\\n' art 0; seq 100")
    window.command("[")
    window.type("?start-\r")
    window.wait_text("start-0")
    herd.shell(None, "seq 3000")
    window.type("v$")
    window.wait_text("extend")
    assert "start-0" in window.text()
    window.type("y")
    wait_copied(window, line)
    window.wait_text("3000")
    herd.call("pane.paste")
    herd.wait_text(None, f"$ {line}")


def test_a_click_focuses_a_pane_or_opens_it_in_its_stack(herd, window):
    right = herd.split()
    stacked = herd.call("pane.stack", pane_id=right)["pane"]["terminal_id"]
    herd.call("pane.rename", pane_id=stacked, label="folded")
    herd.shell(right, "echo right-$((1+1))")
    window.type(drag(find(window, "right-2")))
    window.wait(lambda: herd.pane()["terminal_id"] == right)
    window.type(drag(find(window, "folded")))
    window.wait_gone("right-2")
    assert herd.pane()["terminal_id"] == stacked
    assert b"\x1b]52" not in window.output


def test_dragging_a_border_is_one_step(herd, window):
    herd.split()
    x, y = find(window, "││")
    left, right = widths(herd)
    window.type(drag((x + 1, y), (x - 3, y), (x + 4, y - 1), (x - 9, y)))
    window.wait(lambda: widths(herd) == [left - 10, right + 10])
    assert herd.pane()["pane_id"] == "p1"
    herd.call("layout.undo")
    assert widths(herd) == [left, right]


def test_selecting_copies(herd, window):
    herd.shell(None, r"clear; printf '%s (~/a-b/c.py:3), then\n' see and")
    x, y = find(window, "see (")
    window.type(drag((x + 2, y + 1), (x + 3, y), (x + 16, y)))
    wait_copied(window, "3), then\nand")
    window.type(drag((x + 1, y), (x + 2, y + 1), held=ALT))
    wait_copied(window, "ee\nnd")
    window.type(drag((x + 8, y)) * 2)
    wait_copied(window, "~/a-b/c.py:3")
    window.type(drag((x + 8, y + 1)) * 3)
    wait_copied(window, "and (~/a-b/c.py:3), then")
    herd.shell(None, "echo live-$((1+1))")
    window.wait_text("live-2")


def test_the_wheel_scrolls_until_the_end_or_a_key(herd, window):
    herd.shell(None, "seq -f 'row-%g.' 100")
    place = find(window, "row-99.")
    window.type(report(WHEEL_UP, *place) * 15)
    window.wait_text("row-45.")
    herd.shell(None, "echo new-$((1+1))")
    window.type(report(WHEEL_DOWN, *place) * 15)
    window.wait_text("new-2")
    window.type(report(WHEEL_UP, *place) * 15)
    window.wait_gone("new-2")
    window.type("echo typed-$((1+1))\r")
    window.wait_text("typed-2")


def test_a_program_gets_the_mouse_unless_shift_is_held(herd, window):
    herd.enter(None, r"clear; printf '\e[?1002h\e[?1006h%s-word\n' some; cat -v")
    x, y = find(window, "some-word")
    window.type(drag((x, y), (x + 3, y), held=SHIFT))
    wait_copied(window, "some")
    window.type("a", drag((x + 1, y), (x + 2, y)), report(WHEEL_UP, x, y))
    herd.wait_text(None, "\na^[[<0;2;1M^[[<32;3;1M^[[<0;3;1m^[[<64;1;1M")


def test_the_wheel_is_arrows_on_the_alternate_screen(herd, window):
    herd.enter(None, r"printf '\e[?1049h%s-screen\n' other; cat -v")
    window.type(report(WHEEL_DOWN, *find(window, "other-screen")))
    herd.wait_text(None, "^[[B" * 3)
