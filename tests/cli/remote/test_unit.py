"""The systemd unit of docs/remote.md."""

import re
import shlex
import subprocess
from pathlib import Path

from tests.support.home import BIN, is_running, wait_for

UNIT = re.search(r"(?s)```ini\n(.*?)```", (Path(__file__).parents[3] / "docs/remote.md").read_text())[1]


def test_its_commands_return_and_keep_the_panes_until_the_stop(stopped):
    def execute(key):
        line = re.search(rf"(?m)^{key}=-?(.*)", UNIT)[1].replace("%h", str(stopped.home.path)).replace("%i", "default")
        # Capturing waits for every process that keeps the unit's output open.
        subprocess.run(shlex.split(line), env=stopped.home.env, check=True, capture_output=True)

    (stopped.home.path / ".local").mkdir()
    (stopped.home.path / ".local/bin").symlink_to(BIN)
    execute("ExecStart")
    server, shell, panes = stopped.server_pid, stopped.processes_of()["shell_pid"], stopped.ids()
    execute("ExecReload")
    assert stopped.server_pid != server and stopped.processes_of()["shell_pid"] == shell
    execute("ExecStop")
    wait_for(lambda: not is_running(shell) and not stopped.home.processes())
    execute("ExecStart")
    assert stopped.ids() == panes
