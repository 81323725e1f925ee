import re
import sys

from herdpy.cli.launch import ensure_server
from herdpy.errors import HerdpyError
from herdpy.model.geometry import MAX_SIDE
from herdpy.protocol.client import Client
from herdpy.protocol.command import Json
from herdpy.protocol.commands.server import ServerHandOver, ServerRestart, ServerStart, Status
from herdpy.system.paths import SessionPaths


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX]\s*([0-9]{1,9})\s*", text)
    if not found or not (2 <= int(found[1]) <= MAX_SIDE and 1 <= int(found[2]) <= MAX_SIDE):
        raise HerdpyError("invalid_params", f"{text!r} is not a size such as 120x40, from 2x1 to {MAX_SIDE}x{MAX_SIDE}")
    return int(found[1]), int(found[2])


def _status(paths: SessionPaths) -> Json:
    with Client(paths) as client:
        return client.call(Status())


def start(command: ServerStart, paths: SessionPaths) -> Json:
    ensure_server(paths, None if command.size is None else _size(command.size), command.resume)
    return _status(paths)


def restart(command: ServerRestart, paths: SessionPaths) -> Json:
    try:
        with Client(paths) as client:
            client.call(ServerHandOver(python=sys.executable))
    except HerdpyError as error:
        if error.code != "server_failed":
            raise
        ensure_server(paths)
    return _status(paths)
