"""Bindings and settings, through the real client."""

from tests.support.home import wait_for
from tests.ui.driving import ESCAPE, echo, labels, pane_size, styled_text
from tests.ui.picture import DARK, LIGHT, attach_in, host_of

GRUVBOX_PANEL, GRUVBOX_LIGHT_PANEL, NORD_PANEL = "48;2;29;32;33", "48;2;242;229;188", "48;2;39;44;54"


def test_a_pause_after_the_prefix_shows_its_keys_and_moves_nothing(herd, window):
    size = pane_size(herd)
    window.command("")
    window.wait_text("split right")
    assert pane_size(herd) == size
    window.type("v")
    window.wait_gone("split right")
    window.wait(lambda: len(herd.ids()) == 2)


def test_the_prefix_twice_reaches_the_pane_and_an_unbound_key_does_not(herd, window):
    window.type("cat -v\r")
    herd.wait_program(None, "cat")
    window.type("\x02\x02\x02~\x11\x10end\r")
    window.wait(lambda: herd.text().count("^B^Pend") == 2)


def test_a_reload_rebinds_keys_in_every_client(herd, window, home):
    other = herd.attach()
    other.wait_text("ctrl+b")
    herd.configure(
        '[keys]\nprefix = "C-a"\nnew_tab = "alt+t"\nsplit_vertical = ""\n[ui]\nsidebar_width = 30\n'
        '[[keys.command]]\nkey = "prefix+y"\ncommand = "echo $HERDPY_PANE > ran; echo no luck >&2; exit 3"\n'
        '[[keys.command]]\nkey = "f5"\ncommand = "echo in-$((1+1))"\ntype = "pane"'
    )
    window.command("R")
    window.wait_text("Settings reloaded")
    other.wait_text("ctrl+a")
    window.wait(lambda: pane_size(herd)[0] == 70)
    window.type("\x01v\x01y")
    window.wait_text("no luck")
    assert [(home.path / "ran").read_text().strip()] == herd.ids()
    window.type("\x1bt\x1b[15~")
    window.wait_text("in-2")
    assert (len(labels(herd, "tab")), len(herd.ids())) == (2, 3)


def test_a_character_can_be_the_prefix(herd):
    herd.configure('keys.prefix = "`"')
    window = herd.attach()
    window.wait_text("$")
    window.type("echo 'a``b'$((1+1))\r`c")
    window.wait(lambda: len(herd.ids()) == 2)
    herd.wait_text(herd.ids()[0], "a`b2")


def test_a_mistake_is_shown_and_the_panes_work(stopped):
    stopped.configure("[keys]\nprefx = 'ctrl+a'")
    window = stopped.attach()
    window.wait_text("keys.prefix?")
    echo(window, "works")


def test_the_layout_keys_and_layout_mode(herd, window):
    def rects():
        panes = herd.call("pane.layout")["layout"]["panes"]
        return {herd.pane(each["pane_id"])["terminal_id"]: (each["rect"]["x"], each["rect"]["y"]) for each in panes}

    (first,) = herd.ids()
    window.type("\x02v\x02H")
    window.wait(lambda: rects()[first][0] > 0)
    window.command("rlf")
    window.wait_text("to an edge")
    window.wait(lambda: rects()[first][1] > 0)
    window.type("s")
    window.wait(lambda: rects()[first] == (0, 0))
    window.type("uu", ESCAPE, "\x02!")
    window.wait(lambda: len(labels(herd, "tab")) == 2)
    window.command("u")
    window.wait(lambda: len(labels(herd, "tab")) == 1 and rects()[first][0] > 0)
    window.command("Y")
    window.wait(lambda: "typing in all panes" in window.text() and window.text().count("synced") == 2)


def test_a_theme_is_tried_at_once_and_kept_on_enter(herd, window):
    file = herd.configure("# mine\n")
    window.command("tnord")
    window.wait(lambda: NORD_PANEL in styled_text(window).splitlines()[-1])
    window.type(ESCAPE)
    window.wait(lambda: NORD_PANEL not in styled_text(window))
    assert file.read_text() == "# mine\n"
    window.command("tgruvbox\r")
    window.wait(lambda: 'name = "gruvbox"' in file.read_text())
    later = herd.attach()
    later.wait(lambda: GRUVBOX_PANEL in styled_text(later))
    assert file.read_text().startswith("# mine\n")


def test_the_theme_follows_the_terminal_and_panes_keep_their_palette(herd):
    herd.configure('[theme]\nname = "gruvbox"\nauto_switch = true')
    herd.shell(None, r"printf '\e[31mred\e[0m\n'")
    host = host_of(LIGHT)
    window = attach_in(herd, host, (100, 30))
    window.wait(lambda: GRUVBOX_LIGHT_PANEL in styled_text(window))
    host.colours |= host_of(DARK).colours
    window.type("\x1b[?997;1n")
    window.wait(lambda: GRUVBOX_PANEL in styled_text(window) and GRUVBOX_LIGHT_PANEL not in styled_text(window))
    assert "\x1b[31mred" in styled_text(window)


def test_an_unseen_command_has_the_login_of_the_last_attach(herd, home):
    herd.attach(env={"DISPLAY": ":42"}).wait_text("$")
    herd.call("shell.run", command="echo $DISPLAY > draft; mv draft display")
    wait_for((home.path / "display").exists)
    assert (home.path / "display").read_text() == ":42\n"
