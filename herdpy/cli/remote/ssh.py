"""One run of the user's own ssh, with herdpy at its far end."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from io import BufferedReader
from typing import cast

from herdpy.cli.remote import FAR_END, MARK
from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Json

SSH_FAILED, NOT_FOUND = 255, 127
MAX_LINE_BYTES = 1 << 16
#: How long ssh has to end after its output has, and its helpers to let go of its standard error.
PARTING_S = 2

_FOLDERS = (
    "$PIPX_BIN_DIR",
    "$HOME/.local/bin",
    "$HOME/bin",
    "$HOME/.local/share/pipx/venvs/herdpy/bin",
    "$HOME/.local/pipx/venvs/herdpy/bin",
    "/usr/local/bin",
    "/opt/homebrew/bin",
)
#: All that the login shell there ever sees. Without `'`, `\`, `!` or a newline, every shell reads it alike.
_BOOTSTRAP = "exec sh -c '{}'".format(
    f'run() {{ test -f "$1" && test -x "$1" && exec "$1" {FAR_END}; }}; run "$(command -v herdpy)"; '
    + "".join(f'run "{folder}/herdpy"; ' for folder in _FOLDERS)
    + 'run "$("$SHELL" -l -c "echo; command -v herdpy" </dev/null 2>/dev/null | grep "/herdpy$" | tail -n 1)"; '
    + f"exit {NOT_FOUND}"
)
#: Options for those whose ssh config has none: what `ssh -G` then prints, and our value.
_DEFAULTS = {"serveraliveinterval 0": "ServerAliveInterval=5", "connecttimeout none": "ConnectTimeout=15"}
_NEEDS_THE_USER = ("Permission denied (", "Host key verification failed", "Too many authentication failures")


@cache
def _defaults(host: str) -> list[str]:
    try:
        settings = subprocess.run(["ssh", "-G", "--", host], stdin=subprocess.DEVNULL, capture_output=True).stdout
    except FileNotFoundError:
        raise HerdpyError("ssh_missing", "--remote needs OpenSSH's ssh, and there is none on PATH") from None
    return [f"-o{_DEFAULTS[line]}" for line in settings.decode(errors="replace").splitlines() if line in _DEFAULTS]


def show_error(data: bytes) -> None:
    with suppress(OSError):
        os.write(2, data)


class Ssh:
    def __init__(self, host: str, options: list[str], may_ask: bool) -> None:
        """Unless it `may_ask`, neither ssh nor one that it starts for a jump host can reach the terminal."""
        if not host or host.startswith("-") or " " in host or not host.isprintable():
            raise HerdpyError("invalid_host", f"{host!r} cannot name a machine; give a host, user@host or an ssh alias")
        self.host = host
        #: Gets what comes on standard error after the mark.
        self.on_error: Callable[[bytes], object] = lambda data: None
        self._chatty = may_ask and sys.stderr.isatty()
        self._last_words = ""
        options = [*options, *_defaults(host), *([] if may_ask else ["-oBatchMode=yes"])]
        self.stream, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                ["ssh", "-T", "-oRemoteCommand=none", *options, "--", host, _BOOTSTRAP],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=subprocess.PIPE,
                start_new_session=not may_ask,
            )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        """Until the mark, ssh speaks: a banner or a request to touch a key is for the user to see at once."""
        with cast(BufferedReader, self._process.stderr) as errors:
            while (line := errors.readline(MAX_LINE_BYTES)) and not line.endswith(MARK):
                self._note(line)
                if self._chatty:
                    show_error(line)
            while data := errors.read1():
                self._note(data)
                self.on_error(data)

    def _note(self, data: bytes) -> None:
        for line in data.decode(errors="replace").splitlines():
            if line.strip() and "UNKNOWN port 65535" not in line:  # A jump host's own words say more.
                self._last_words = line.strip()

    def _lines(self) -> Iterator[bytes]:
        """Unbuffered, because the stream is handed on."""
        with suppress(ConnectionError), self.stream.makefile("rb", buffering=0) as reader:
            while line := reader.readline(MAX_LINE_BYTES):
                yield line

    def ask(self, request: Json) -> None:
        """It waits for the mark, so that no rc file can swallow the request."""
        if not any(line.endswith(MARK) for line in self._lines()):
            raise self.failure()
        with suppress(ConnectionError):
            self.stream.sendall(framing.encode(request))

    def answer(self) -> Json:
        for line in self._lines():
            return framing.decode(line)
        raise self.failure()

    def wait(self) -> int:
        code = self._process.wait()
        self._listener.join(PARTING_S)
        return code

    def failure(self) -> HerdpyError:
        """Why the far end has gone, or never came."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(PARTING_S)
        self.close()
        code = self.wait()
        words = self._last_words or f"ssh ended with code {code}"
        if code == NOT_FOUND:
            advice = "install it there with pipx; it is looked for on PATH and in ~/.local/bin"
            return HerdpyError("remote_not_installed", f"herdpy is not installed on {self.host}: {advice}")
        if 0 <= code != SSH_FAILED:
            return HerdpyError("remote_failed", f"herdpy does not start on {self.host}: {words}")
        refused = any(sign in words for sign in _NEEDS_THE_USER)
        return HerdpyError("ssh_refused" if refused else "ssh_failed", f"cannot reach {self.host}: {words}")

    def close(self) -> None:
        self._process.terminate()
        self.stream.close()
