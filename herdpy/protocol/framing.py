"""One JSON object per line."""

import json

from herdpy import __version__
from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json

PROTOCOL = 22
VERSION = f"{__version__}+herdpy"
MAX_REQUEST_BYTES = 8 << 20

_to_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def encode(message: Json) -> bytes:
    # A lone surrogate, which stands for a byte of a name that is not UTF-8, becomes its JSON escape.
    return (_to_text(message) + "\n").encode(errors="backslashreplace")


def decode(line: bytes) -> Json:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise HerdpyError("invalid_request", f"the line is not JSON: {error}") from None
    if not isinstance(message, dict):
        raise HerdpyError("invalid_request", "each line must be a JSON object")
    return message


def too_large() -> HerdpyError:
    return HerdpyError("request_too_large", f"a request may be at most {MAX_REQUEST_BYTES >> 20} MiB")


def error_reply(request_id: object, error: HerdpyError) -> Json:
    return {"id": request_id, "error": {"code": error.code, "message": error.message}}


class Lines:
    """Cuts a stream into lines."""

    def __init__(self) -> None:
        self._rest = bytearray()

    @property
    def waiting(self) -> int:
        """The bytes of a line that has not ended yet."""
        return len(self._rest)

    def feed(self, data: bytes) -> list[bytes]:
        *lines, rest = data.split(b"\n")
        if lines and self._rest:
            lines[0] = bytes(self._rest) + lines[0]
            self._rest.clear()
        self._rest += rest
        return [line for line in lines if line.strip()]


def check_version(client: str) -> None:
    """Frames and views change between versions, so an attached client must be the server's own."""
    if client != VERSION:
        raise HerdpyError(
            "version_mismatch",
            f"the server is {VERSION} and this client is {client}; "
            "`herdpy server restart` starts the installed version, and keeps every process",
        )
