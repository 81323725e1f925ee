"""What git ignores. Git itself is asked, a batch of paths at a time, and it writes nothing."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from herdpy.errors import HerdpyError
from herdpy.persist import files
from herdpy.persist.snapshots.tree import Entry, Rules, folders_above, is_folder, is_within

RULES_FILE = ".gitignore"
#: The rest of git's variables would point it at another repository, or change what a path means.
_KEPT_VARIABLES = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")


def repository_of(path: str) -> str | None:
    """The nearest folder that has a .git, from this one up."""
    tops = (folder for folder in (Path(path), *Path(path).parents) if not folder.is_symlink())
    return next((str(top) for top in tops if os.path.lexists(top / ".git")), None)


def _git(folder: str, *words: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    env = {name: value for name, value in os.environ.items() if name in _KEPT_VARIABLES or name[:4] != "GIT_"}
    env |= {"GIT_CEILING_DIRECTORIES": os.path.dirname(folder), "GIT_FLUSH": "0", "GIT_OPTIONAL_LOCKS": "0"}
    try:
        argv = ["git", "-C", folder, "-c", "core.fsmonitor=", *words]
        return subprocess.run(argv, input=given, capture_output=True, env=env)
    except FileNotFoundError:
        raise HerdpyError("backend_error", "git is needed to tell which files are ignored; install it") from None


def _new_folder(scratch: str) -> str:
    folder = Path(scratch, os.urandom(8).hex())
    files.make_folder(folder)
    return str(folder)


def _names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


class Repository:
    """A folder that is no repository, or one that git cannot open, still has its .gitignore files obeyed."""

    def __init__(self, top: str, scratch: str) -> None:
        self.top = top
        self.rules: dict[str, str] = {}
        self._scratch = scratch
        self._prefix = top.rstrip("/") + "/"

    def note_rules(self, folder: str) -> None:
        file = Path(folder, RULES_FILE)
        with suppress(OSError):
            if file.is_file() and not file.is_symlink():
                self.rules[str(file)] = os.fsdecode(file.read_bytes())

    @cached_property
    def _tracked(self) -> set[str] | None:
        """What a rule matches but git tracks, with the folders that lead there. None with no repository."""
        if not os.path.lexists(self._prefix + ".git"):
            return None
        done = _git(self.top, "--work-tree=.", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
        paths = {self._prefix + name for name in _names(done.stdout)}
        return None if done.returncode else paths | folders_above(paths)

    @cached_property
    def _options(self) -> list[str]:
        if self._tracked is not None:
            return ["--work-tree=."]
        empty = _new_folder(self._scratch)
        _git(empty, "init", "--bare", "--template=")
        return ["--work-tree=.", f"--git-dir={empty}"]

    def ignored(self, paths: Collection[str]) -> set[str]:
        # The "./" keeps a name that starts with a colon from being read as an option of the pathspec.
        names = "".join(f"./{path[len(self._prefix) :]}\0" for path in paths if path != self.top)
        if not names or (self._tracked is None and not self.rules):
            return set()
        # With the index, git would search all of it for each path.
        done = _git(self.top, *self._options, "check-ignore", "--no-index", "--stdin", "-z", given=os.fsencode(names))
        if done.returncode not in (0, 1):
            problem = os.fsdecode(done.stderr).strip().rpartition("\n")[2]
            raise HerdpyError("backend_error", f"git cannot tell what is ignored in {self.top}: {problem}")
        return {self._prefix + name[2:] for name in _names(done.stdout)} - (self._tracked or set())


def ignored_by(rules: Rules, entries: Mapping[str, Entry], scratch: str) -> set[str]:
    """Which of these some earlier rules match. The rules are laid out again in a scratch folder."""
    tops, by_top = sorted(rules, key=len, reverse=True), defaultdict(list)
    for path in entries:
        by_top[next((top for top in tops if is_within(path, top)), "")].append(path)
    found = set()
    for top, paths in by_top.items():
        if rules.get(top):
            copy = _new_folder(scratch)
            places = {os.path.normpath(os.path.join(copy, os.path.relpath(path, top))): path for path in paths}
            repository = Repository(copy, scratch)
            for file, text in rules[top].items():
                place = Path(copy, os.path.relpath(file, top))
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(os.fsencode(text))
                repository.note_rules(str(place.parent))
            for folder in (place for place, path in places.items() if is_folder(entries[path])):
                with suppress(FileExistsError, NotADirectoryError):
                    os.makedirs(folder)
            found |= {places[place] for place in repository.ignored(places)}
    return found
