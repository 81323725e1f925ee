import pytest


@pytest.fixture
def window(herd):
    """A client of 100x30 on a running session, at its prompt."""
    window = herd.attach()
    window.wait_text("$")
    return window
