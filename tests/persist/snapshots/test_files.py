"""A restore gives the captured files back exactly, and can be undone."""

import errno
import os
import random
import shutil
import sys

import pytest

from herdpy.errors import HerdpyError
from herdpy.persist.snapshots import contents, scan
from tests.support.trees import look, write


def test_restore_counts_and_is_undone_and_reused(store, root):
    write(root, {"same": "1", "edited": "2", "gone/deep/file": "3", "big": os.urandom(1000) * 3000, "empty": ""})
    (root / "hollow").mkdir()
    before, key = look(root), store.create(root)
    untouched = (root / "same").stat()
    write(root, {"edited": "x", "new/file": "y", "big": "z"})
    shutil.rmtree(root / "gone")
    (root / "hollow").rmdir()
    after = look(root)
    changes = {change["path"]: change["action"] for change in store.jobs().diff(key)["changes"]}
    assert changes == dict.fromkeys(["gone", "gone/deep", "gone/deep/file", "hollow"], "create") | {
        "big": "modify",
        "edited": "modify",
        "new": "delete",
        "new/file": "delete",
    }
    assert look(root) == after
    assert store.restore(key) == (3, 1, 2)
    assert look(root) == before
    assert (root / "same").stat().st_ctime_ns == untouched.st_ctime_ns
    assert store.restore(store.undo) == (3, 1, 2)
    assert look(root) == after
    store.restore(key)
    assert store.restore(key) == (0, 0, 5)


def _grow(chance, path, outside, depth=0):
    kind = chance.choice(["file", "file", "link", "none"] + ["folder"] * (6 - 2 * depth))
    if kind == "file":
        path.write_bytes(chance.choice([b"", b"a", b"b", b"\0\xff\r\n"]))
        path.chmod(chance.choice([0o644, 0o755, 0o400]))
    elif kind == "link":
        path.symlink_to(chance.choice([outside, outside / "a", "nowhere", ".."]))
    elif kind == "folder":
        path.mkdir()
        for name in ("a", "a.b", "c"):
            _grow(chance, path / name, outside, depth + 1)
        path.chmod(chance.choice([0o755, 0o700, 0o555]))


class Killed(BaseException):
    pass


@pytest.mark.parametrize("seed", range(25))
def test_any_tree_turns_into_any_other_and_a_kill_at_any_step_rolls_back(store, home, unprivileged, seed):
    chance, root, outside = random.Random(seed), home.path / "project", home.path / "outside"
    write(outside, {"a": "precious", "c/a": "precious"})
    precious = look(outside)
    while not os.path.lexists(root):
        _grow(chance, root, outside)
    first, key = look(root), store.create(root)
    root.rename(home.path / "old")
    _grow(chance, root, outside)
    second, share = look(root), chance.random()

    def die(phase, done, total):
        if phase == "Restoring files" and done == int(share * total):
            raise Killed

    with pytest.raises(Killed):
        store.restore(key, progress=die)
    assert "rolled back;" in store.jobs().recover()
    assert look(root) == second
    store.restore(key)
    assert look(root) == first
    store.restore(store.undo)
    assert (look(root), look(outside)) == (second, precious)


def test_odd_names_return(store, root):
    names = ["new\nline", " space ", "-rf", ":(top)x", "*", "back\\slash", "中文", "n" * 255]
    names += [os.fsdecode(b"caf\xe9")] * (sys.platform == "linux")
    write(root, {f"{name}/{name}": name.encode(errors="replace") for name in names} | {".gitignore": "*.log"})
    (root / "link").symlink_to(names[-1])
    before, key = look(root), store.create(root)
    shutil.rmtree(root)
    assert store.restore(key) == (len(names) + 2, 0, 0)
    assert look(root) == before


def test_one_file_and_an_empty_folder_are_captures(store, root):
    empty = store.create(root)
    write(root, {"file": "1", "other": "1"})
    single = store.create(root / "file")
    write(root, {"file": "2", "other": "2"})
    assert store.restore(single) == (1, 0, 0)
    assert [(root / name).read_text() for name in ("file", "other")] == ["1", "2"]
    assert store.restore(empty) == (0, 2, 0)
    assert not list(root.iterdir())


def test_a_hard_link_from_outside_is_not_written_through(store, root, home):
    write(root, {"file": "old"})
    key = store.create(root)
    write(root, {"file": "new"})
    os.link(root / "file", home.path / "twin")
    os.link(root / "file", root / "added")
    assert store.restore(key) == (1, 1, 0)
    assert ((root / "file").read_text(), (home.path / "twin").read_text()) == ("old", "new")


def test_a_parent_swapped_for_a_link_is_refused(store, root, home):
    write(root, {"src/file": "1"})
    write(home.path, {"elsewhere/src/precious": "2"})
    key, before = store.create(root / "src"), look(home.path / "elsewhere")
    shutil.rmtree(root)
    root.symlink_to(home.path / "elsewhere")
    with pytest.raises(HerdpyError, match="through a link"):
        store.restore(key)
    assert look(home.path / "elsewhere") == before


def _at_first_step(act):
    return lambda phase, done, total: act() if (phase, done) == ("Restoring files", 0) else None


def test_a_folder_swapped_for_a_link_during_the_restore_is_not_followed(store, root, home):
    write(root, {"src/file": "old"})
    key = store.create(root)
    write(root, {"src/file": "new", "src/added": "new"})
    before = look(root / "src")

    def swap():
        (root / "src").rename(home.path / "moved")
        (root / "src").symlink_to(home.path / "moved")

    with pytest.raises(HerdpyError, match="rolled back"):
        store.restore(key, progress=_at_first_step(swap))
    assert look(home.path / "moved") == before


def test_an_edit_during_the_restore_is_kept_and_the_rest_rolls_back(store, root):
    write(root, {"a": "old", "z": "old"})
    key = store.create(root)
    write(root, {"a": "new", "z": "new", "added": "new"})
    with pytest.raises(HerdpyError, match=r"changed meanwhile.*rolled back;") as caught:
        store.restore(key, progress=_at_first_step(lambda: write(root, {"z": "newest"})))
    assert caught.value.code == "backend_error"
    assert {file.name: file.read_text() for file in root.iterdir()} == {"a": "new", "z": "newest", "added": "new"}


def test_files_that_lost_their_permissions_return_and_unreadable_ones_stay(store, root, unprivileged):
    write(root, {"folder/file": "old", "secret": "1"})
    (root / "secret").chmod(0)
    before, key = look(root / "folder"), store.create(root)
    assert store.shelf.summary(key)["left_out"] == {"unreadable": 1}
    write(root, {"folder/file": "new"})
    for name, mode in (("folder/file", 0), ("folder", 0), ("secret", 0o600)):
        (root / name).chmod(mode)
    assert store.restore(key) == (1, 0, 0)
    assert (look(root / "folder"), (root / "secret").read_text()) == (before, "1")


def test_special_files_are_neither_read_nor_replaced(store, root):
    write(root, {"file": "1"})
    os.mkfifo(root / "pipe")
    key = store.create(root)
    assert store.shelf.summary(key)["left_out"] == {"special": 1}
    assert store.restore(key) == (0, 0, 1)
    (root / "pipe").rename(root / "file")
    with pytest.raises(HerdpyError, match=r"nothing was changed.*a pipe"):
        store.restore(key)
    assert (root / "file").is_fifo()


def test_the_state_folder_inside_the_path_is_left_alone(store, home):
    key = store.create(home.path)
    assert store.shelf.summary(key)["left_out"] == {"state": 1}
    assert store.restore(key) == (0, 0, 1)
    assert store.shelf.newest_first() == [store.undo, key]


def test_another_mount_is_refused_whole(store, root, monkeypatch):
    write(root, {"file": "1", "disk/file": "2"})
    monkeypatch.setattr(scan, "mount_points", lambda: {str(root), str(root / "disk")})
    with pytest.raises(HerdpyError) as caught:
        store.create(root)
    assert (caught.value.code, store.shelf.newest_first()) == ("unsupported_mount", [])
    store.create(root / "disk")


def test_an_unchanged_file_is_not_read_again_but_a_disguised_edit_is_seen(store, root, monkeypatch):
    write(root, {"file": "old", "other": "1"})
    reads, read = [], contents.read_content
    monkeypatch.setattr(contents, "read_content", lambda path, *rest: reads.append(path) or read(path, *rest))
    for name in ("FINE_TICK_NS", "COARSE_TICK_NS"):
        monkeypatch.setattr(contents, name, 10**12)
    store.create(root)
    for name in ("FINE_TICK_NS", "COARSE_TICK_NS"):
        monkeypatch.setattr(contents, name, 0)
    store.create(root)
    assert len(reads) == 4, "a status as young as the clock's tick proves nothing"
    key = store.create(root)
    assert len(reads) == 4
    status = (root / "file").stat()
    while (root / "file").stat().st_ctime_ns == status.st_ctime_ns:
        write(root, {"file": "new"})
        os.utime(root / "file", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert store.restore(key) == (1, 0, 1)


def test_a_file_that_the_disk_cannot_read_is_named(store, root, monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO, "Input/output error")

    write(root, {"worn": "1"})
    monkeypatch.setattr(os, "pread", fail)
    with pytest.raises(OSError, match=r"Input/output error.*project/worn"):
        store.create(root)
