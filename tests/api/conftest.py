import pytest

from herdpy import connect


@pytest.fixture
def client(herd, monkeypatch):
    """The Python client, connected to the test's session."""
    monkeypatch.setenv("HOME", str(herd.home.path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    with connect(herd.session) as client:
        yield client
