import pytest


@pytest.fixture
def configure(home, monkeypatch):
    """Writes config.toml in a private home, which this process then takes for its own."""
    monkeypatch.setenv("HOME", str(home.path))
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    return lambda text: home.write(".config/herdpy/config.toml", text)
