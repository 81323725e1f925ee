"""Reading and replacing the small text files that hold settings and themes."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from herdpy.config.schema import MistakeError

MAX_BYTES = 1 << 20


def read_text(file: Path) -> str:
    """A missing file reads as an empty one."""
    try:
        if not os.path.lexists(file):
            return ""
        if not file.is_file():
            raise MistakeError("it is not a file, or it links to none")
        if file.stat().st_size > MAX_BYTES:
            raise MistakeError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
        return file.read_bytes().decode("utf-8-sig")
    except UnicodeError:
        raise MistakeError("it is not UTF-8 text; save it in that encoding") from None
    except OSError as error:
        raise MistakeError(f"it cannot be read: {error.strerror}") from None


def replace_text(file: Path, text: str) -> None:
    """Whole or not at all. A link stays a link, as people keep these files among their dotfiles."""
    file = file.resolve()
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as stream:
            stream.write(text)
        with suppress(FileNotFoundError):
            shutil.copymode(file, draft)
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)
