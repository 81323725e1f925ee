"""One herdpy session in a private home, driven through its CLI and its socket."""

import json
import os
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

from herdpy.errors import HerdpyError
from tests.support.home import BIN, PATIENCE_S, is_running, wait_for
from tests.support.window import ClientWindow


class Herd:
    def __init__(self, home, session="default"):
        self.home = home
        self.session = session
        self.env = home.env | {"HERDPY_SESSION": session}
        self.state = home.path / ".local/state/herdpy" / session
        self.windows = []
        self._socket = None

    def run(self, *words, env=None, **options):
        """The CLI's finished process."""
        options = {"cwd": self.home.path, "capture_output": True, "text": True, "timeout": 2 * PATIENCE_S} | options
        return subprocess.run([BIN / "herdpy", *map(str, words)], env=self.env | (env or {}), **options)

    def cli(self, *words, **options):
        """The result of a command that must succeed."""
        done = self.run(*words, "--json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["result"]

    def fails(self, *words, **options):
        """The error of a command that must fail."""
        done = self.run(*words, **options)
        assert done.returncode == 1, done
        return json.loads(done.stderr)["error"]

    def start(self, *words, **options):
        status = self.cli("server", "start", *words, **options)
        self._socket = status["socket"]
        return status

    def stop(self):
        self.cli("server", "stop")

    def restart(self):
        """Stop, and start again."""
        self.stop()
        return self.start()

    def configure(self, text):
        return self.home.write(".config/herdpy/config.toml", text)

    def attach(self, *words, size=(100, 30), env=None, kind=ClientWindow):
        window = kind([BIN / "herdpy", *words], self.env | (env or {}), self.home.path, size)
        self.windows.append(window)
        return window

    @property
    def socket(self):
        self._socket = self._socket or self.cli("status")["socket"]
        return self._socket

    def connect(self):
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(2 * PATIENCE_S)
        connection.connect(self.socket)
        return connection

    def call(self, method, /, **params):
        """A request's result. An error reply is raised."""
        with self.connect() as connection, connection.makefile("rb") as reader:
            connection.sendall(json.dumps({"id": "test", "method": method, "params": params}).encode() + b"\n")
            if not (line := reader.readline()):
                raise ConnectionResetError
        reply = json.loads(line)
        if "error" in reply:
            raise HerdpyError(**reply["error"])
        return reply["result"]

    @property
    def server_pid(self):
        return self.call("server.status")["server"]["pid"]

    def kill_server(self):
        """Returns once the keeper has started the next."""
        pid = self.server_pid
        os.kill(pid, signal.SIGKILL)
        wait_for(lambda: not is_running(pid))
        assert self.server_pid != pid

    def panes(self):
        return self.call("pane.list")["panes"]

    def ids(self):
        """The stable id of every pane."""
        return [pane["terminal_id"] for pane in self.panes()]

    def pane(self, pane=None):
        return self.call("pane.get", pane_id=pane)["pane"]

    def split(self, pane=None, direction="right", **params):
        return self.call("pane.split", target_pane_id=pane, direction=direction, **params)["pane"]["terminal_id"]

    def new_tab(self, **params):
        return self.call("tab.create", **params)["root_pane"]["terminal_id"]

    def text(self, pane=None, source="recent_unwrapped", **params):
        return self.call("pane.read", pane_id=pane, source=source, **params)["read"]["text"]

    def wait_text(self, pane, text, source="recent_unwrapped"):
        wait_for(lambda: text in self.text(pane, source), lambda: f"no {text!r} in:\n{self.text(pane, source)[-3000:]}")

    def enter(self, pane, command):
        self.call("pane.run", pane_id=pane, command=command)

    def keys(self, pane, *keys):
        self.call("pane.send_keys", pane_id=pane, keys=keys)

    def shell(self, pane, command):
        """Run a command to its end."""
        mark = os.urandom(3).hex()
        self.enter(pane, f"{command}; echo end-''{mark}")
        self.wait_text(pane, f"end-{mark}")

    def processes_of(self, pane=None):
        return self.call("pane.process_info", pane_id=pane)["process_info"]

    def wait_program(self, pane, name):
        """The pid of the foreground program, once it is that one."""

        def running():
            return [each["pid"] for each in self.processes_of(pane)["foreground_processes"] if each["name"] == name]

        return wait_for(running, lambda: self.text(pane))[0]

    def saved(self):
        return json.loads((self.state / "session.json").read_text())

    def log(self):
        log = self.state / "server.log"
        return log.read_text() if log.exists() else ""

    def close(self):
        self.home.kill_everything()
        for window in self.windows:
            window.close()
        for file in (self._socket, self._socket and Path(self._socket).with_suffix(".agent")):
            with suppress(OSError, TypeError):
                os.unlink(file)
