"""The other machine's end of `--remote`. Its standard streams are ssh's."""

import io
import os
import select
import socket
import sys
import threading
import time
from collections.abc import Callable

from herdpy.cli.launch import ensure_server, open_session
from herdpy.cli.remote import MARK
from herdpy.cli.remote.relay import relay
from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.client import open_socket
from herdpy.protocol.command import Json
from herdpy.system import lock
from herdpy.system.paths import SessionPaths


class _Terminal(io.TextIOWrapper):
    """A pipe that ends at the user's terminal."""

    def isatty(self) -> bool:
        return True


def _leave_with_ssh() -> None:
    """Without a terminal no signal says that the caller has gone, and a command may wait for ever."""
    poller = select.poll()
    poller.register(1, select.POLLHUP)
    poller.poll()
    os._exit(1)


def _run(request: Json, run_cli: Callable[[list[str]], int]) -> int:
    for name, is_terminal in zip(("stdin", "stdout", "stderr"), request["terminals"], strict=True):
        if is_terminal:
            setattr(sys, name, _Terminal(getattr(sys, name).buffer, "utf-8", line_buffering=True))
    threading.Thread(target=_leave_with_ssh, daemon=True).start()
    return run_cli(request["argv"])


def _was_cut_off(paths: SessionPaths, within_s: float) -> bool:
    """A server that is stopped removes its socket; so does a reboot."""
    import psutil

    return os.path.exists(paths.socket) or time.time() - psutil.boot_time() < within_s


def _open(request: Json) -> socket.socket:
    if request["version"] != framing.VERSION:
        versions = f"herdpy is {framing.VERSION} there and {request['version']} here"
        raise HerdpyError("version_mismatch", f"{versions}; attaching needs the same version on both machines")
    paths = SessionPaths()
    if "last_seen_s" not in request:
        running = open_session(paths, request["resume"], request["folder"])["version"]
        if running != framing.VERSION:
            advice = "`herdpy --remote HOST server restart` starts the installed version, and keeps every process"
            raise HerdpyError("version_mismatch", f"the running server is {running}; {advice}")
    elif not lock.is_held(paths.lock) and _was_cut_off(paths, request["last_seen_s"]):
        ensure_server(paths, resume=request["resume"])
    return open_socket(paths)


def _attach(request: Json) -> int:
    try:
        server = _open(request)
    except (HerdpyError, OSError) as error:
        refusal = error if isinstance(error, HerdpyError) else HerdpyError("system_error", str(error))
        os.write(1, framing.encode(framing.error_reply("", refusal)))
        return 1
    os.write(1, framing.encode({"result": {"type": "ok"}}))
    relay(server, same_machine=request["machine"] == os.uname().nodename)
    return 0


def serve(run_cli: Callable[[list[str]], int]) -> int:
    for fd in (2, 1):
        os.write(fd, MARK)
    with open(0, "rb", buffering=0, closefd=False) as unbuffered:  # What follows the line is not ours.
        request = framing.decode(unbuffered.readline())
    os.environ["HERDPY_SESSION"] = request["session"]
    return _run(request, run_cli) if "argv" in request else _attach(request)
