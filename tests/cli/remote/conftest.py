from contextlib import closing

import pytest

from tests.support.herd import Herd
from tests.support.home import Home
from tests.support.programs import need
from tests.support.sshd import SSHD, Sshd


@pytest.fixture
def there(tmp_path):
    """The other machine's session, not started."""
    herd = Herd(Home(tmp_path / "there"))
    yield herd
    herd.close()
    assert "Traceback" not in herd.log(), herd.log()


@pytest.fixture
def sshd(home, there):
    need(SSHD)
    with closing(Sshd(home, there.home)) as sshd:
        yield sshd


@pytest.fixture
def here(sshd, home):
    herd = Herd(home)
    yield herd
    herd.close()
