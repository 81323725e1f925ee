"""The clipboard of this machine, for terminals that ignore OSC 52."""

import base64
import os
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

TIMEOUT_S = 5
#: In a process of its own, so that what xclip and its like print cannot land on our screen.
_COPY = "import sys, pyperclip; pyperclip.copy(sys.stdin.buffer.read().decode(errors='replace'))"

_worker = ThreadPoolExecutor(1)
_pending: list[Future[None]] = []


def _has_desktop() -> bool:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    return not os.environ.get("SSH_CONNECTION") and (sys.platform == "darwin" or "WSL_DISTRO_NAME" in os.environ)


def _copy(encoded: str) -> None:
    with suppress(ValueError, OSError, subprocess.TimeoutExpired):
        subprocess.run(
            [sys.executable, "-P", "-c", _COPY],
            input=base64.b64decode(encoded),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=TIMEOUT_S,
            start_new_session=True,
        )


def copy_locally(encoded: str) -> None:
    """Takes base64, as OSC 52 does. A copy that is still waiting its turn gives way."""
    if _has_desktop():
        while _pending:
            _pending.pop().cancel()
        _pending.append(_worker.submit(_copy, encoded))
