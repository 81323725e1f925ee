"""Changing the user's files, and changing them back. No step follows a link, even one made a moment ago."""

import os
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from herdpy.errors import HerdpyError
from herdpy.persist.snapshots.changes import OWNER_ALL, Change
from herdpy.persist.snapshots.contents import changed_meanwhile, read_content
from herdpy.persist.snapshots.packs import Packs
from herdpy.persist.snapshots.scan import Progress, entry_of
from herdpy.persist.snapshots.tree import Entry, is_folder, is_leaf, same

_ENTER = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW

#: Takes a change, a descriptor of the folder that it is in, and its name there.
Step = Callable[[Change, int, str], None]


@contextmanager
def _folder_of(path: str) -> Iterator[tuple[int, str]]:
    *folders, name = path.split("/")[1:]
    descriptor = os.open("/", _ENTER)
    try:
        for folder in folders:
            outer, descriptor = descriptor, os.open(folder, _ENTER, dir_fd=descriptor)
            os.close(outer)
        yield descriptor, name
    except OSError as error:
        error.filename = path
        raise
    finally:
        os.close(descriptor)


def _status(folder: int, name: str) -> os.stat_result | None:
    try:
        return os.lstat(name, dir_fd=folder)
    except FileNotFoundError:
        return None


def _signature(status: os.stat_result | None) -> object:
    """Without the change time, which moves when another link to the same file is removed."""
    return status and (status.st_ino, status.st_mode, status.st_size, status.st_mtime_ns)


def _change_folder_mode(folder: int, name: str, change: Callable[[int], int]) -> None:
    status = _status(folder, name)
    if status and stat.S_ISDIR(status.st_mode) and change(mode := stat.S_IMODE(status.st_mode)) != mode:
        os.chmod(name, change(mode), dir_fd=folder)


def _open_up(change: Change, folder: int, name: str) -> None:
    with suppress(PermissionError):  # Another's folder may let us in as it is.
        _change_folder_mode(folder, name, lambda mode: mode | OWNER_ALL)


def _set_mode(change: Change, folder: int, name: str) -> None:
    _change_folder_mode(folder, name, lambda mode: change.after.mode if change.after else mode)


def _give_back(entry: Entry, folder: int, name: str) -> bool:
    """To its owner, if we may."""
    try:
        os.chown(name, entry.user, entry.group, dir_fd=folder, follow_symlinks=False)
    except OSError:
        return False
    return True


class Writer:
    def __init__(self, packs: Packs, key: str, statuses: Mapping[str, os.stat_result]) -> None:
        """A file is replaced or removed only while its status is that in `statuses`, of which a copy is kept."""
        self._packs = packs
        self._draft = f".herdpy-{key}"
        self._statuses = dict(statuses)

    def apply(self, changes: list[Change], progress: Progress) -> None:
        steps = self._steps(changes)
        for done, (step, change) in enumerate(steps):
            progress("Restoring files", done, len(steps))
            with _folder_of(change.path) as place:
                step(change, *place)

    def roll_back(self, changes: list[Change]) -> int:
        """Undo however much was done. What somebody has edited since stays. Returns the number of failures."""
        failures = 0
        reverse: list[Change] = []
        for change in changes:
            try:
                reverse += self._reverse(change)
            except (OSError, HerdpyError):
                failures += 1
        for step, change in self._steps(reverse):
            try:
                with _folder_of(change.path) as place:
                    step(change, *place)
            except (OSError, HerdpyError):
                failures += 1
        return failures

    def _steps(self, changes: list[Change]) -> list[tuple[Step, Change]]:
        """Folders are writable in between. A file gives way to a file in one rename, so it is never missing."""
        steps: list[tuple[Step, Change]] = [(_open_up, change) for change in changes if is_folder(change.before)]
        for change in reversed(changes):
            if change.before and (change.after is None or is_folder(change.before) != is_folder(change.after)):
                steps.append((self._remove, change))
        for change in changes:
            if is_leaf(change.after) or (change.after and not is_folder(change.before)):
                steps.append((self._make, change))
        return steps + [(_set_mode, change) for change in reversed(changes) if is_folder(change.after)]

    def _check(self, path: str, folder: int, name: str) -> None:
        if _signature(_status(folder, name)) != _signature(self._statuses.get(path)):
            raise changed_meanwhile(path)

    def _remove(self, change: Change, folder: int, name: str) -> None:
        if is_folder(change.before):
            os.rmdir(name, dir_fd=folder)
        else:
            self._check(change.path, folder, name)
            os.unlink(name, dir_fd=folder)
        self._statuses.pop(change.path, None)

    def _make(self, change: Change, folder: int, name: str) -> None:
        assert change.after
        if is_folder(change.after):
            os.mkdir(name, OWNER_ALL, dir_fd=folder)
            _give_back(change.after, folder, name)
            return
        self._write_draft(change.after, folder)
        self._check(change.path, folder, name)
        os.rename(self._draft, name, src_dir_fd=folder, dst_dir_fd=folder)

    def _write_draft(self, entry: Entry, folder: int) -> None:
        """Always a new file, so that a hard link from outside the path is not written through."""
        self._remove_draft(folder)
        if entry.kind == "link":
            os.symlink(entry.content, self._draft, dir_fd=folder)
            _give_back(entry, folder, self._draft)
            return
        with open(os.open(self._draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600, dir_fd=folder), "wb") as stream:
            stream.writelines(self._packs.read(entry.content))
            stream.flush()
            owned = _give_back(entry, folder, self._draft)
            os.fchmod(stream.fileno(), entry.mode if owned else entry.mode & ~(stat.S_ISUID | stat.S_ISGID))

    def _remove_draft(self, folder: int) -> None:
        if _status(folder, self._draft):
            os.unlink(self._draft, dir_fd=folder)

    def _reverse(self, change: Change) -> list[Change]:
        path, before, after = change
        self._statuses.pop(path, None)
        now = None
        with suppress(FileNotFoundError, NotADirectoryError), _folder_of(path) as (folder, name):
            self._remove_draft(folder)
            if status := _status(folder, name):
                self._statuses[path] = status
                now = _look(folder, name, status)
        if is_folder(now) and (is_folder(before) or is_folder(after)):
            with _folder_of(path) as place:
                _open_up(change, *place)
            return [Change(path, now, before)]
        # After a power cut, a file that had just been written may be empty.
        is_ours = now is None or same(now, after) or (now.kind == "file" and not now.size and is_leaf(after))
        return [Change(path, now, before)] if is_ours and not same(now, before) else []


def _look(folder: int, name: str, status: os.stat_result) -> Entry:
    if stat.S_ISDIR(status.st_mode):
        return entry_of(status, "folder")
    if stat.S_ISLNK(status.st_mode):
        return entry_of(status, "link", 0, os.readlink(name, dir_fd=folder))
    return entry_of(status, "file", *read_content(name, folder=folder))
