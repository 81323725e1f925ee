"""Files that the user names on a command line, where "-" is a pipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from herdpy.errors import HerdpyError
from herdpy.persist import files


@contextmanager
def refusing(verb: str, name: str) -> Iterator[None]:
    """Make what goes wrong name the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, HerdpyError) as error:
        code = error.code if isinstance(error, HerdpyError) else "invalid_file"
        raise HerdpyError(code, f"cannot {verb} {'the pipe' if name == '-' else name}: {files.cause(error)}") from None


def read_named(name: str, limit: int) -> bytes:
    if name == "-" and sys.stdin.isatty():
        raise HerdpyError("invalid_file", "nothing is piped in")
    with sys.stdin.buffer if name == "-" else open(name, "rb") as stream:
        if os.fstat(stream.fileno()).st_size > limit or len(data := stream.read(limit + 1)) > limit:
            most = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
            raise HerdpyError("too_large", f"it is larger than the limit of {most}")
    return data


def write_named(name: str, data: bytes) -> None:
    """A file is private, and is replaced whole or not at all."""
    if name in ("-", "/dev/stdout"):
        # Under PYTHONUNBUFFERED, `sys.stdout.buffer` may write a part and say nothing.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(data)
        sys.stdout = sys.stderr  # Whatever the command goes on to say is no part of the file.
    elif os.path.exists(name) and not os.path.isfile(name):
        Path(name).write_bytes(data)
    else:
        files.write_durably(Path(name), data)
