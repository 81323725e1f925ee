"""Where things are kept. These are strings, because every command needs them and pathlib is slow to import."""

import os
import re
import stat
import zlib

from herdpy.errors import HerdpyError

DEFAULT_SESSION = "default"

_is_session_name = re.compile(r"\w[\w.-]{0,63}", re.ASCII).fullmatch


def home() -> str:
    return os.path.expanduser("~")


def _xdg(variable: str, default: str) -> str:
    base = os.environ.get(variable, "")
    return os.path.join(base if os.path.isabs(base) else os.path.join(home(), default), "herdpy")


def config_folder() -> str:
    return _xdg("XDG_CONFIG_HOME", ".config")


def config_file() -> str:
    return os.path.join(config_folder(), "config.toml")


def state_root() -> str:
    return _xdg("XDG_STATE_HOME", ".local/state")


def bundled(name: str) -> str:
    """A file that a wheel holds inside the package, and a checkout beside it."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    inside = os.path.join(package, name)
    return inside if os.path.exists(inside) else os.path.join(os.path.dirname(package), name)


def session_names() -> list[str]:
    root = state_root()
    names = os.listdir(root) if os.path.isdir(root) else []
    return sorted(name for name in names if _is_session_name(name) and os.path.isdir(os.path.join(root, name)))


def _socket_folder() -> str:
    """Not under $HOME, which may be too long for a socket, nor $XDG_RUNTIME_DIR, which a logout removes."""
    folder = f"/tmp/herdpy-{os.getuid()}"
    os.makedirs(folder, 0o700, exist_ok=True)
    status = os.lstat(folder)
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise HerdpyError("unsafe_socket_folder", f"{folder} must be a folder of yours with mode 700")
    return folder


class SessionPaths:
    def __init__(self, name: str | None = None) -> None:
        self.name = name if name is not None else os.environ.get("HERDPY_SESSION") or DEFAULT_SESSION
        if not _is_session_name(self.name):
            raise HerdpyError(
                "invalid_session_name",
                f"{self.name!r} cannot name a session: use up to 64 letters, digits, '_', '.' and '-', "
                "and start with a letter or a digit",
            )
        self.state = os.path.join(state_root(), self.name)
        self.lock = os.path.join(self.state, "lock")
        self.log = os.path.join(self.state, "server.log")
        checksum = zlib.crc32(os.fsencode(os.path.realpath(self.state)))
        stem = os.path.join(_socket_folder(), f"{self.name[:32]}-{checksum:08x}")
        self.socket = stem + ".sock"
        #: A link to the ssh-agent of the latest login.
        self.ssh_agent = stem + ".agent"

    def create(self) -> None:
        for folder in (state_root(), self.state):
            os.makedirs(folder, 0o700, exist_ok=True)
