"""ssh runs a command without the user's profile, so a server that it starts would give its panes a bare PATH."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress

PATIENCE_S = 10
_SAVE_VARIABLES = 'import json, os, sys; f = open(sys.argv[1], "w"); json.dump(dict(os.environ), f); f.close()'
#: Every command that comes through ssh finds the session by these, without the profile.
_SETTLED = ("HOME", "XDG_STATE_HOME")


def login_environment() -> dict[str, str] | None:
    """The variables of a login shell, if one gives them in time."""
    shell = os.environ.get("SHELL") or "/bin/sh"
    with tempfile.NamedTemporaryFile() as file, suppress(OSError, ValueError, subprocess.TimeoutExpired):
        subprocess.run(
            [
                f"-{os.path.basename(shell)}",
                "-c",
                shlex.join([sys.executable, "-IS", "-c", _SAVE_VARIABLES, file.name]),
            ],
            executable=shell,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=PATIENCE_S,
        )
        return {**os.environ, **{name: value for name, value in json.load(file).items() if name not in _SETTLED}}
    return None
