"""Installing and removing the optional hook with which an agent names its conversation."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from herdpy import agents
from herdpy.agents import hook_text
from herdpy.agents.manifest import Hook, Manifest
from herdpy.errors import HerdpyError
from herdpy.persist import files

MAX_FILE_BYTES = 4 << 20

_PLUGIN = Path(agents.__path__[0], "opencode_plugin.js")


def _or_new(text: str) -> str:
    return text if text.removeprefix("\ufeff").strip() else hook_text.NEW_FILE


class HookFile:
    def __init__(self, manifest: Manifest, hook: Hook) -> None:
        self.path = Path((hook.home or manifest.home).folder(os.environ, os.getcwd()), hook.path)
        self.note = hook.note
        self._kind = manifest.kind
        self._event = hook.event

    @contextmanager
    def _text(self) -> Iterator[str]:
        try:
            yield files.read_file(self.path, MAX_FILE_BYTES).decode() if self.path.exists() else ""
        except (OSError, ValueError, RecursionError, HerdpyError) as error:
            cause = files.cause(error) if isinstance(error, OSError | HerdpyError) else str(error)
            raise HerdpyError("invalid_file", f"{self.path} was left as it is: {cause}") from None

    def _write(self, text: str) -> None:
        mode = stat.S_IMODE(self.path.stat().st_mode) if self.path.exists() else 0o600
        files.make_folder(self.path.parent)
        files.write_durably(self.path, text.encode())
        self.path.chmod(mode)

    def is_installed(self) -> bool:
        with self._text() as text:
            return hook_text.has_hook(_or_new(text), self._event) if self._event else "herdpy" in text

    def install(self) -> bool:
        """False if there was nothing to do."""
        with self._text() as text:
            if self._event:
                wanted = hook_text.with_hook(_or_new(text), self._kind, self._event)
            elif text and not self.is_installed():
                raise ValueError("it is not herdpy's")
            else:
                wanted = _PLUGIN.read_text()
            if wanted != text:
                self._write(wanted)
            return wanted != text

    def uninstall(self) -> bool:
        if not self.is_installed():
            return False
        with self._text() as text:
            rest = hook_text.without_hook(text, self._kind, self._event) if self._event else None
            if rest is None or (rest == hook_text.NEW_FILE and not self.path.is_symlink()):
                self.path.unlink()
            else:
                self._write(rest)
        return True
