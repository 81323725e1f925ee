"""Content is stored once, freed when nothing needs it, and checked before it is used."""

import os

import pytest

from herdpy.errors import HerdpyError
from tests.support.trees import look, size_of, write

SIZE = 200_000


def test_content_is_stored_once_and_freed_with_its_last_snapshot(store, root):
    shared = os.urandom(SIZE)
    write(root, {"a": shared, "b": shared, "own": os.urandom(SIZE)})
    first = store.create(root)
    (root / "own").unlink()
    before, second = look(root), store.create(root)
    assert round(size_of(store.shelf.root) / SIZE) == 2
    assert [store.jobs().delete(first)["deleted"] for _ in range(2)] == [True, False]
    assert round(size_of(store.shelf.root) / SIZE) == 1
    (root / "a").unlink()
    store.restore(second)
    assert look(root) == before
    for key in store.shelf.newest_first():
        store.jobs().delete(key)
    assert size_of(store.shelf.root) == 0


def _flip(file):
    """As a failing disk does: the file's time stays."""
    data, status = bytearray(file.read_bytes()), file.stat()
    data[len(data) // 2] ^= 1
    file.write_bytes(data)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


def _largest_pack(store):
    return max(store.shelf.packs.iterdir(), key=lambda pack: pack.stat().st_size)


@pytest.mark.parametrize("damage", [_flip, os.unlink, lambda file: os.truncate(file, 10)])
@pytest.mark.parametrize("part", ["contents", "tree", "summary"])
def test_damage_is_found_before_anything_changes(store, root, damage, part):
    write(root, {"file": os.urandom(SIZE)})
    key = store.create(root)
    tree, contents = sorted(store.shelf.packs.iterdir(), key=lambda pack: pack.stat().st_size)
    damage({"contents": contents, "tree": tree, "summary": store.shelf.folder(key) / "summary"}[part])
    write(root, {"added": "1"})
    before = look(root)
    with pytest.raises(HerdpyError) as caught:
        store.restore(key)
    assert (caught.value.code, look(root)) == ("corrupt_snapshot", before)
    again = store.create(root)
    store.jobs().delete(key)
    (root / "file").unlink()
    store.restore(again)
    assert look(root) == before


def test_a_file_is_not_deleted_on_the_strength_of_a_damaged_copy(store, root):
    empty = store.create(root)
    write(root, {"file": os.urandom(SIZE)})
    before = look(root)
    store.create(root)
    _flip(_largest_pack(store))
    assert store.restore(empty) == (0, 1, 0)
    store.restore(store.undo)
    assert look(root) == before
