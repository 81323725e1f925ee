"""A stranger's first minutes: the wheel, outside the checkout, as a user who is not root."""

import os
import pwd
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.support.herd import Herd
from tests.support.home import Home
from tests.support.window import Window

CHECKOUT = Path(__file__).parent.parent
NOBODY = pwd.getpwnam("nobody")
AS_USER = {"user": NOBODY.pw_uid, "group": NOBODY.pw_gid, "extra_groups": []} if os.getuid() == 0 else {}

pytestmark = pytest.mark.timeout(600)


def pip(*words):
    done = subprocess.run([sys.executable, "-m", "pip", *words], capture_output=True, text=True)
    if done.returncode and "NewConnectionError" in done.stderr and not os.environ.get("CI"):
        pytest.skip("pip cannot reach its index")
    assert done.returncode == 0, done.stderr


def python_for_the_user():
    """Root's own Python may be in a folder that nobody else can enter."""
    for python in (os.path.realpath(sys.executable), "/usr/local/bin/python3", "/usr/bin/python3"):
        check = ["sh", "-c", '"$0" -c "import sys; sys.exit(sys.version_info < (3, 11))"', python]
        if subprocess.run(check, cwd="/", capture_output=True, **AS_USER).returncode == 0:
            return python
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("only root can run Python 3.11 or later here")


class Stranger(Herd):
    """Only the installed command is used: the socket takes no other user's connection."""

    def __init__(self, home, installed):
        home.env["PATH"] = f"{installed}:/usr/bin:/bin"
        super().__init__(home)

    def run(self, *words):
        options = {"env": self.env, "cwd": self.home.path, "capture_output": True, "text": True}
        return subprocess.run(["herdpy", *words], **options, **AS_USER)

    def attach(self):
        become = ["setpriv", f"--reuid={NOBODY.pw_uid}", f"--regid={NOBODY.pw_gid}", "--clear-groups"] * bool(AS_USER)
        self.windows.append(Window(["env", *become, "herdpy"], self.env, self.home.path))
        return self.windows[-1]


@pytest.fixture
def folder():
    """pytest's own folders are closed to other users."""
    path = Path(tempfile.mkdtemp(prefix="herdpy-install-"))
    path.chmod(0o755)
    yield path
    shutil.rmtree(path)


def check_contents(wheel):
    packed = set(zipfile.ZipFile(wheel).namelist())
    sources = [*CHECKOUT.glob("herdpy/**/*"), *CHECKOUT.glob("themes/*.toml"), CHECKOUT / "config.example.toml"]
    files = (file.relative_to(CHECKOUT) for file in sources if file.is_file() and "__pycache__" not in file.parts)
    assert {f"herdpy/{file.as_posix().removeprefix('herdpy/')}" for file in files} <= packed
    for kind in ("themes/*.toml", "agents/*/*.toml", "system/hooks/zsh/.zshenv", "cli/skill.md"):
        assert any(Path(name).match(kind) for name in packed), kind


@pytest.fixture
def stranger(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    (wheel,) = folder.glob("*.whl")
    check_contents(wheel)
    subprocess.run([python_for_the_user(), "-m", "venv", "--without-pip", folder / "venv"], check=True)
    pip("--python", folder / "venv/bin/python", "install", "--no-compile", wheel)
    subprocess.run(["chmod", "-R", "a+rX", folder / "venv"], check=True)
    home = Home(folder / "home")
    if AS_USER:
        shutil.chown(home.path, NOBODY.pw_uid, NOBODY.pw_gid)
    herd = Stranger(home, folder / "venv/bin")
    yield herd
    herd.close()


def test_the_wheel_starts_splits_stops_and_restores(stranger):
    stranger.start()
    pane = stranger.cli("pane", "split", "--direction", "right")["pane"]["terminal_id"]
    stranger.cli("pane", "run", pane, "echo user:$(id -u):")
    stranger.cli("pane", "wait-output", pane, "--regex", "user:[1-9][0-9]*:", "--timeout", "30000")
    before = [each["terminal_id"] for each in stranger.cli("pane", "list")["panes"]]
    assert stranger.restart()["problems"] == []
    assert [each["terminal_id"] for each in stranger.cli("pane", "list")["panes"]] == before
    assert len(before) == 2
    assert (
        f"user:{AS_USER.get('user', os.getuid())}:" in stranger.run("pane", "read", pane, "--source", "recent").stdout
    )

    window = stranger.attach()
    window.wait_text("user:")
    window.command("q")
    assert window.wait_exit() == 0
    stranger.stop()
    assert "Traceback" not in stranger.log()
