import ctypes
import os
import sys

import pytest

from herdpy.persist.snapshots.jobs import Jobs
from herdpy.persist.snapshots.shelf import Shelf


class Store:
    """The worker's jobs, run in this process."""

    def __init__(self, state):
        self.shelf = Shelf(str(state))

    def jobs(self, progress=lambda *_: None):
        return Jobs(self.shelf, str(self.shelf.root / "scratch"), progress)

    def create(self, path):
        key = self.shelf.begin()
        self.jobs().create(key, {"path": str(path)})
        return key

    def restore(self, key, **options):
        """The numbers of files restored, deleted and unchanged."""
        self.undo = self.shelf.begin()
        counts = self.jobs(**options).restore(key, self.undo, self.shelf.summary(key))
        return counts["restored_files"], counts["deleted_files"], counts["unchanged_files"]


@pytest.fixture
def store(home, monkeypatch):
    for name in ("XDG_STATE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(home.path))
    return Store(home.path / ".local/state/herdpy/default")


@pytest.fixture
def root(home):
    (home.path / "project").mkdir()
    return home.path / "project"


@pytest.fixture
def unprivileged():
    """Permissions bind even root, for the length of the test."""
    if os.geteuid():
        yield
        return
    if sys.platform != "linux":
        pytest.skip("root ignores permissions")
    libc, header, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH
    assert libc.capset(header, sets) == 0
    yield
    sets[0] = effective
    assert libc.capset(header, sets) == 0
