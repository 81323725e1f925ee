"""History can hold secrets."""

import zlib

import pytest

from herdpy.persist.history_files import MAGIC


def on_disk(herd):
    contents = [file.read_bytes() for file in herd.state.rglob("*") if file.is_file()]
    packed = [data[len(MAGIC) + 4 :].partition(b"\n")[2] for data in contents if data.startswith(MAGIC)]
    return b"".join(contents + [zlib.decompress(data) for data in packed])


@pytest.mark.parametrize("switch", ["pane", "setting"])
def test_going_private_deletes_what_is_on_disk_and_keeps_it_on_screen(herd, switch):
    herd.shell(None, "echo old-secret; seq 30000")
    herd.restart()
    herd.enter(None, "sh -c 'sleep 1000; : argument-secret'")
    herd.wait_program(None, "sleep")
    herd.call("session.save")
    assert b"old-secret" in on_disk(herd) and b"argument-secret" in (herd.state / "session.json").read_bytes()
    if switch == "pane":
        herd.cli("pane", "private", "--mode", "on")
    else:
        herd.configure("[session]\nsave_history = false\n")
        herd.cli("server", "reload-config")
        herd.call("session.save")
    assert b"secret" not in on_disk(herd)
    assert "\nold-secret\n" in herd.text()
    herd.restart()
    assert b"secret" not in on_disk(herd) and "secret" not in herd.text()


def test_a_private_pane_keeps_its_history_through_a_crash(herd):
    herd.cli("pane", "private", "--mode", "on")
    herd.shell(None, "seq 30000")
    herd.call("session.save")
    herd.kill_server()
    assert "\n".join(map(str, range(1, 30001))) in herd.text()


def test_clear_erases_the_history_on_disk_too(herd):
    herd.shell(None, "echo old-secret; seq 30000")
    herd.call("session.save")
    herd.shell(None, r"printf '\e[H\e[2J\e[3J'")
    herd.call("session.save")
    assert b"secret" not in on_disk(herd)


@pytest.mark.parametrize("mistake", ["save_histroy = false", "save_history = false\noops"])
def test_a_mistake_in_the_settings_deletes_nothing_and_saves_nothing_new(herd, mistake):
    herd.shell(None, "echo old-text")
    herd.enter(None, "sh -c 'sleep 1000; : old-argument'")
    herd.wait_program(None, "sleep")
    herd.stop()
    herd.configure(f"[session]\n{mistake}\n")
    herd.start()
    running, closed = herd.split(), herd.split()
    herd.shell(closed, "echo secret")
    herd.call("pane.close", pane_id=closed)
    herd.enter(running, "sh -c 'sleep 1000; : secret'")
    herd.wait_program(running, "sleep")
    herd.restart()
    assert b"secret" not in on_disk(herd)
    assert "\nold-text\n" in herd.text() and "Enter runs: sleep 1000; : old-argument" in herd.text()
