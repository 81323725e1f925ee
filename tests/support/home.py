"""A private home, and the processes that were started in it."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import current_thread, main_thread
from weakref import WeakSet

import psutil

BIN = Path(sys.executable).parent
PATIENCE_S = 30

#: Every wait reads them, as a real terminal would: a client that cannot write reads no keys.
OPEN_WINDOWS = WeakSet()


def wait_for(condition, what=lambda: "", seconds=PATIENCE_S):
    """The condition's first true value."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (value := condition()):
        for window in list(OPEN_WINDOWS) if current_thread() is main_thread() else ():
            window.read()
        assert time.monotonic() < deadline, f"gave up waiting\n{what()}"
        time.sleep(pause)
        pause = min(0.05, pause * 1.5)
    return value


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Home:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / ".bashrc").write_text("PS1='$ '\nunset HISTFILE\n")
        self.env = {
            "HOME": str(self.path),
            "PATH": f"{BIN}:{os.environ['PATH']}",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            # Marks every process that is ours to end, whatever it does to its HOME.
            "PRIVATE_HOME": str(self.path),
        }

    def write(self, name, text, executable=False):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        if executable:
            file.chmod(0o755)
        return file

    def processes(self):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.pid != os.getpid() and process.environ().get("PRIVATE_HOME") == str(self.path):
                    found.append(process)
        return found

    def kill_everything(self):
        """As a power cut does: no process sees another end."""
        while processes := self.processes():
            for end in (psutil.Process.suspend, psutil.Process.kill):
                for process in processes:
                    with suppress(psutil.Error):
                        end(process)
            wait_for(lambda: not any(is_running(process.pid) for process in processes))
