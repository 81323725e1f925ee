"""The programs that are compared, each in a private home with its default settings."""

import itertools
import os
import shutil
import subprocess
import tempfile
from time import perf_counter

from tests.bench.terminal import BenchTerminal
from tests.support.home import BIN, Home

PROMPT = "ready>"
_marks = itertools.count(1000)


class Peer:
    """A bare PTY. The others put themselves between it and the shell."""

    name = "bare PTY"
    program = "bash"
    split_keys = None

    def __init__(self):
        self.home = Home(tempfile.mkdtemp(prefix="bench"))
        self.home.write(".bashrc", f"PS1='{PROMPT} '\nunset HISTFILE\n")
        self.home.write(".bash_profile", ". ~/.bashrc\n")
        self.terminal = None

    @classmethod
    def path(cls):
        return shutil.which(cls.program, path=f"{BIN}:{os.environ['PATH']}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.home.kill_everything()
        self.detach()
        shutil.rmtree(self.home.path, ignore_errors=True)

    def start_argv(self):
        return [self.path()]

    def attach_argv(self):
        return self.start_argv()

    def open(self, argv):
        """Seconds until the prompt is drawn, and until a key typed then is echoed."""
        terminal = self.terminal = BenchTerminal(argv, self.home.env, self.home.path)
        drawn = terminal.wait_for(PROMPT) - terminal.began
        terminal.type("ж")
        echoed = terminal.wait_for("ж") - terminal.began
        terminal.type("\x15")
        terminal.drain(0.5)
        terminal.answering = False
        return drawn, echoed

    def start(self):
        return self.open(self.start_argv())

    def attach(self):
        return self.open(self.attach_argv())

    def detach(self):
        if self.terminal:
            self.terminal.close()
            self.terminal = None

    def run(self, *words):
        done = subprocess.run([self.path(), *words], env=self.home.env, cwd=self.home.path, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    def time_command(self, command):
        """Seconds from Enter until a mark that is printed after the command is drawn."""
        terminal, mark = self.terminal, next(_marks)
        tidy = r"\033[?2026l\033[<99u\033[?1049l\033[<99u\033[>4m\033[r\033[0m"
        terminal.type(f"stty -echo; {command}; printf '{tidy}\\nMARK%s\\n' {mark}; cat >/dev/null")
        terminal.settle()
        began = perf_counter()
        terminal.type("\r")
        seconds = terminal.wait_for(f"MARK{mark}") - began
        terminal.settle()
        terminal.type("\x03")
        terminal.settle()
        terminal.type("stty sane; clear\r")
        terminal.settle()
        return seconds

    def own_processes(self):
        return [process for process in self.home.processes() if process.name() not in ("bash", "cat", "sleep")]


class Herdpy(Peer):
    name = program = "herdpy"
    split_keys = "\x02v"
    new_tab_keys = "\x02c"


class Tmux(Peer):
    name = program = "tmux"
    split_keys = "\x02%"
    new_tab_keys = "\x02c"

    def __init__(self):
        super().__init__()
        self.home.env["TMUX_TMPDIR"] = str(self.home.path)

    def attach_argv(self):
        return [self.path(), "attach"]


class Zellij(Peer):
    name = program = "zellij"
    split_keys = "\x1bn"

    def __init__(self):
        super().__init__()
        self.home.env |= {"ZELLIJ_SOCKET_DIR": str(self.home.path / "sockets"), "TMPDIR": str(self.home.path)}
        # Its plugins are compiled at the first start, which users pay for only once.
        self.home.env["XDG_CACHE_HOME"] = os.path.join(tempfile.gettempdir(), f"bench-zellij-cache-{os.getuid()}")
        self.home.write(".config/zellij/config.kdl", "show_startup_tips false\nshow_release_notes false\n")
        self._session = f"bench{next(_marks)}-{os.getpid()}"

    def start_argv(self):
        return [self.path(), "--session", self._session]

    def attach_argv(self):
        return [self.path(), "attach", self._session]


MULTIPLEXERS = [peer for peer in (Herdpy, Tmux, Zellij) if peer.path()]
