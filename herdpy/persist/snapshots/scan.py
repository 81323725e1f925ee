"""Walking a path into a `Tree`, a level at a time, so that git is asked seldom and no ignored folder is entered."""

import os
import stat
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress

from herdpy.errors import HerdpyError
from herdpy.persist.snapshots.contents import Contents
from herdpy.persist.snapshots.ignores import RULES_FILE, Repository, repository_of
from herdpy.persist.snapshots.tree import Entry, Kind, Reason, Tree, folders_above, is_within
from herdpy.system import paths
from herdpy.system.mounts import mount_points

#: Takes a phase, how much of it is done, and its total, or 0 while that is unknown.
Progress = Callable[[str, int, int], None]
Level = dict[Repository, dict[str, os.stat_result]]


def real_root(path: str) -> str:
    """Links that lead to the path are resolved; the path itself is not."""
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


def entry_of(status: os.stat_result, kind: Kind, size: int = 0, content: str = "") -> Entry:
    mode = 0 if kind == "link" else stat.S_IMODE(status.st_mode)
    return Entry(kind, mode, size, content, status.st_uid, status.st_gid)


def _is_git(name: str) -> bool:
    return name.lower() == ".git"


class Scan:
    """
    Against a tree that is `wanted` back, what that holds is read even if it is ignored now, and what it left out
    stays out. To `unlock` is to read those of its files that have lost their permissions, by lending them some.
    """

    def __init__(
        self, root: str, contents: Contents, scratch: str, wanted: Tree | None = None, unlock: bool = False
    ) -> None:
        self.tree = Tree(root, {}, {}, {})
        self.statuses: dict[str, os.stat_result] = {}
        self.ignored: set[str] = set()
        self._contents = contents
        self._scratch = scratch
        self._wanted = wanted or Tree(root, {}, {}, {})
        self._unlock = unlock
        self._relock = ExitStack()
        self._state = os.path.realpath(paths.state_root())
        self._mounts = mount_points() - {root}

    def run(self, progress: Progress) -> Tree:
        with self._relock:
            level = self._first_level()
            while level:
                level = self._visit_level(level, progress)
        return self.tree

    def _first_level(self) -> Level:
        root = self.tree.root
        try:
            status = os.lstat(root)
        except FileNotFoundError:
            return {}
        self._device = status.st_dev
        if is_within(root, self._state) or any(map(_is_git, root.split("/"))):
            self.tree.left_out[root] = "state" if is_within(root, self._state) else "git"
            return {}
        repository = self._repository(repository_of(root) or root)
        for folder in folders_above([root]):
            if is_within(folder, repository.top):
                repository.note_rules(folder)
        return {repository: {root: status}}

    def _repository(self, top: str) -> Repository:
        repository = Repository(top, self._scratch)
        self.tree.rules[top] = repository.rules
        return repository

    def _visit_level(self, level: Level, progress: Progress) -> Level:
        below: Level = defaultdict(dict)
        for repository, found in level.items():
            self.ignored |= repository.ignored(found)
            for path, status in found.items():
                if reason := self._reason_to_leave(path, status) or self._try_visit(path, status, repository, below):
                    self.tree.left_out[path] = reason
                progress("Reading files", len(self.tree.entries), 0)
        return below

    def _reason_to_leave(self, path: str, status: os.stat_result) -> Reason | None:
        if _is_git(path.rpartition("/")[2]):
            return "git"
        if path == self._state:
            return "state"
        if path in self.ignored and path not in self._wanted.entries:
            return "ignored"
        if stat.S_IFMT(status.st_mode) not in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK):
            return "special"
        return self._wanted.left_out.get(path)

    def _try_visit(self, path: str, status: os.stat_result, repository: Repository, below: Level) -> Reason | None:
        try:
            if self._unlock and path in self._wanted.entries:
                self._lend_permissions(path, status)
            self.tree.entries[path] = self._read(path, status, repository, below)
        except (PermissionError, FileNotFoundError) as error:
            if not is_within(str(error.filename), path) or is_within(str(error.filename), self._state):
                raise  # The store's own trouble.
            return "unreadable" if isinstance(error, PermissionError) else None
        self.statuses[path] = status
        return None

    def _lend_permissions(self, path: str, status: os.stat_result) -> None:
        needed = 0o500 if stat.S_ISDIR(status.st_mode) else 0o400
        if ~status.st_mode & needed and not stat.S_ISLNK(status.st_mode) and status.st_uid == os.geteuid():
            os.chmod(path, stat.S_IMODE(status.st_mode) | needed)
            self._relock.callback(os.chmod, path, stat.S_IMODE(status.st_mode))

    def _read(self, path: str, status: os.stat_result, repository: Repository, below: Level) -> Entry:
        if path in self._mounts or (stat.S_ISDIR(status.st_mode) and status.st_dev != self._device):
            raise HerdpyError("unsupported_mount", f"{path} is another mount, and a snapshot stays within one")
        if stat.S_ISREG(status.st_mode):
            return entry_of(status, "file", *self._contents.of(path, status))
        if stat.S_ISLNK(status.st_mode):
            return entry_of(status, "link", 0, os.readlink(path))
        children = _list(path)
        if path != repository.top and path not in self.ignored and f"{path}/.git" in children:
            repository = self._repository(path)
        if f"{path}/{RULES_FILE}" in children:
            repository.note_rules(path)
        below[repository].update(children)
        return entry_of(status, "folder")


def _list(folder: str) -> dict[str, os.stat_result]:
    children = {}
    with os.scandir(folder) as listing:
        for child in listing:
            with suppress(FileNotFoundError):
                children[child.path] = child.stat(follow_symlinks=False)
    return children
