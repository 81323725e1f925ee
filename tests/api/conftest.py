import pytest

from herdpy import connect
from tests.api.repository import make_repository
from tests.api.tour import STAND_IN


@pytest.fixture
def tour_herd(stopped, home):
    """A session as the tour needs it."""
    folder = home.write("bin/claude", STAND_IN, executable=True).parent
    stopped.start("--size", "120x40", cwd=make_repository(home), env={"PATH": f"{folder}:{home.env['PATH']}"})
    return stopped


@pytest.fixture
def client(herd, monkeypatch):
    """The Python client, connected to the test's session."""
    monkeypatch.setenv("HOME", str(herd.home.path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    with connect(herd.session) as client:
        yield client
