import os
import stat

from tests.support.home import wait_for


def shape(herd):
    """Everything about the layout that must survive, by stable id."""
    stable = {pane["pane_id"]: pane["terminal_id"] for pane in herd.panes()}
    layouts = [herd.call("pane.layout", pane_id=pane)["layout"] for pane in stable]
    return (
        [(pane["terminal_id"], pane["label"], pane["cwd"], pane["focused"]) for pane in herd.panes()],
        [(tab["stable_id"], tab["label"], tab["focused"]) for tab in herd.call("tab.list")["tabs"]],
        [(each["stable_id"], each["label"]) for each in herd.call("workspace.list")["workspaces"]],
        [(each["zoomed"], stable[each["focused_pane_id"]], each["splits"]) for each in layouts],
    )


def test_the_workspace_returns_as_it_was_with_fresh_runtime_ids(herd):
    right = herd.split(ratio=0.3, cwd="/usr")
    herd.split(right, "down", ratio=0.7, focus=True)
    herd.call("pane.rename", pane_id=right, label="[b]ü\n'\"")
    herd.call("pane.zoom", pane_id=right)
    herd.call("workspace.create", label="second", focus=True)
    herd.new_tab(label="logs", focus=True)
    before, old_ids = shape(herd), {pane["pane_id"] for pane in herd.panes()}
    herd.restart()
    assert shape(herd) == before
    assert not old_ids & {pane["pane_id"] for pane in herd.panes()}


def test_history_returns_in_colour_above_a_dim_line_and_with_no_modes(herd):
    herd.shell(None, r"seq 30000; printf '\e[31mred\e[0m\n\e[?1003h'")
    herd.enter(None, r"printf '\e[?1049hHID''DEN'")
    herd.wait_text(None, "HIDDEN", "visible")
    herd.restart()
    text = herd.text(format="ansi")
    assert "\n".join(map(str, range(1, 30001))) in text and "HIDDEN" not in text and "\x1b[?" not in text
    assert text.index("\x1b[31mred") < text.index("\x1b[0;2m── saved")


def test_the_latest_directory_is_saved_on_every_cycle(herd, home):
    for name in (b"one", b"t w'o", b"not-utf8-\xff"):
        folder = home.path / "places" / os.fsdecode(name)
        folder.mkdir(parents=True)
        herd.shell(None, f"cd ~/places/{chr(name[0])}*")
        herd.restart()
        assert herd.pane()["cwd"] == os.readlink(f"/proc/{herd.processes_of()['shell_pid']}/cwd") == str(folder)


def test_a_missing_directory_stays_wanted_until_the_user_moves_on(herd, home):
    disk = home.path / "disk"
    disk.mkdir()
    pane = herd.new_tab(cwd=str(disk))
    herd.stop()
    disk.rmdir()
    herd.start()
    herd.shell(pane, "true")
    assert herd.pane(pane)["cwd"] == str(home.path) and f"{disk} is missing" in herd.text(pane)
    herd.stop()
    disk.mkdir()
    herd.start()
    assert herd.pane(pane)["cwd"] == str(disk)


def test_variables_that_were_given_return_and_exported_ones_do_not(herd):
    pane = herd.new_tab(env={"GIVEN": "yes"})
    herd.shell(pane, "export EXPORTED=yes")
    herd.restart()
    herd.shell(pane, 'echo "<$GIVEN:$EXPORTED>"')
    assert "<yes:>" in herd.text(pane)


def test_saving_needs_no_stop_and_its_files_are_private(herd, home):
    pane = herd.split()
    herd.shell(pane, "echo kept")
    wait_for(lambda: (herd.state / "history" / pane / "tail").exists())
    herd.call("session.save")
    home.kill_everything()
    modes = {stat.S_IMODE(file.stat().st_mode) for file in (herd.state, *herd.state.rglob("*"))}
    assert modes == {0o600, 0o700}
    herd.start()
    assert "\nkept\n" in herd.text(pane)


def test_a_shell_that_does_not_exist_loses_nothing(herd):
    herd.shell(None, "echo before")
    herd.stop()
    herd.start(env={"SHELL": "/no/such/shell"})
    assert "cannot start /no/such/shell" in herd.text() and herd.pane()["exited"]
    assert herd.fails("pane", "split")["code"] == "spawn_failed"
    herd.restart()
    assert "\nbefore\n" in herd.text() and len(herd.panes()) == 1
