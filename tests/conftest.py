import pytest
from hypothesis import HealthCheck, settings

from tests.support.herd import Herd
from tests.support.home import Home

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    yield home
    home.kill_everything()


@pytest.fixture
def stopped(home):
    """A session whose server has not been started. An unexpected exception in it fails the test."""
    herd = Herd(home)
    yield herd
    herd.close()
    assert "Traceback" not in herd.log(), herd.log()


@pytest.fixture
def herd(stopped):
    """A running session with one pane, at its prompt."""
    stopped.start()
    stopped.wait_text(None, "$")
    return stopped
