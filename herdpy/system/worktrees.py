"""A git repository's worktrees, through git itself. Every call blocks."""

import itertools
import os
import re
import subprocess
from typing import NamedTuple

from herdpy.errors import HerdpyError

#: A checkout runs hooks and filters, which may fetch large files.
TIMEOUT_S = 600
MAX_FOLDER_NAME = 60
_HEADS, _REMOTES = "refs/heads/", "refs/remotes/"
#: A server started from a git hook inherits these, and they would point git at that repository.
_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY")


class Checkout(NamedTuple):
    path: str
    branch: str | None
    is_linked: bool
    is_bare: bool
    is_detached: bool
    is_prunable: bool


def _run(folder: str, *words: str) -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _LOCATORS}
    try:
        return subprocess.run(
            ["git", "-C", folder, *words],
            env=environment | {"GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_S,
        )
    except FileNotFoundError:
        raise HerdpyError("git_failed", "worktrees need git, which is not on the server's PATH") from None
    except subprocess.TimeoutExpired:
        raise HerdpyError("git_failed", f"git {words[0]} did not finish in {TIMEOUT_S} s") from None
    except ValueError:
        raise HerdpyError("invalid_params", "a branch or a path holds a character that no name can have") from None


def _git(folder: str, *words: str, code: str = "git_failed") -> str:
    done = _run(folder, *words)
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())[-500:].removeprefix("fatal: ")
        raise HerdpyError(code, f"git, in {folder}: {complaint or 'it failed without a word'}")
    return os.fsdecode(done.stdout)


def _checkout(record: str, is_linked: bool) -> Checkout:
    fields = dict(field.partition(" ")[::2] for field in record.split("\0"))
    branch = fields.get("branch", "").removeprefix(_HEADS) or None
    return Checkout(fields["worktree"], branch, is_linked, "bare" in fields, "detached" in fields, "prunable" in fields)


class Repository:
    """The repository that a folder is in, with its checkouts as they were when it was made."""

    def __init__(self, folder: str) -> None:
        _git(folder, "rev-parse", "--git-dir", code="not_git_worktree")
        listing = _run(folder, "worktree", "list", "--porcelain", "-z")
        # git has had -z since 2.36.
        text = os.fsdecode(listing.stdout) or _git(folder, "worktree", "list", "--porcelain").replace("\n", "\0")
        self.checkouts = [_checkout(record, index > 0) for index, record in enumerate(text.split("\0\0")) if record]
        self.main = self.checkouts[0]
        top = os.fsdecode(_run(folder, "rev-parse", "--show-toplevel").stdout).removesuffix("\n")
        #: The checkout that holds the folder.
        self.source = (top and self.at(top)) or self.main

    def at(self, path: str) -> Checkout | None:
        real = os.path.realpath(path)
        return next((each for each in self.checkouts if os.path.realpath(each.path) == real), None)

    def on(self, branch: str) -> Checkout | None:
        return next((each for each in self.checkouts if each.branch == branch), None)

    def _refs(self, pattern: str) -> list[str]:
        return _git(self.source.path, "for-each-ref", "--format=%(refname)", pattern).split("\n")[:-1]

    def unused_branch(self) -> str:
        taken = {ref.removeprefix(_HEADS).partition("/")[0] for ref in self._refs(_HEADS)}
        return next(name for number in itertools.count(1) if (name := f"worktree-{number}") not in taken)

    def unused_path(self, parent: str, branch: str) -> str:
        name = re.sub(r"[^\w.]+", "-", branch).strip("-.")[:MAX_FOLDER_NAME] or "worktree"
        stem = os.path.join(parent, os.path.basename(self.main.path), name)
        paths = (stem if number == 1 else f"{stem}-{number}" for number in itertools.count(1))
        return next(path for path in paths if not os.path.lexists(path) and not self.at(path))

    def _check_new(self, path: str, branch: str) -> None:
        """git makes the branch before it looks at the path, and would leave it behind."""
        reserved = branch.startswith("-") or branch in ("HEAD", "@")
        if reserved or _run(self.source.path, "check-ref-format", _HEADS + branch).returncode:
            raise HerdpyError("invalid_branch", f"git does not allow {branch[:80]!r} as the name of a branch")
        if other := self.on(branch):
            raise HerdpyError("worktree_exists", f"{branch} is checked out in {other.path}; `worktree open` goes there")
        if self.at(path) or (os.path.lexists(path) and not (os.path.isdir(path) and not os.listdir(path))):
            raise HerdpyError("worktree_exists", f"{path} is in use already")

    def _start_of(self, branch: str, base: str | None) -> str:
        if _REMOTES + branch in self._refs(_REMOTES + branch):  # A local one of that name would hide it.
            advice = f"give {branch.partition('/')[2]!r} to work on it"
            raise HerdpyError("invalid_branch", f"{branch} is a remote's branch; {advice}")
        if base is None and len(remote := self._refs(f"{_REMOTES}*/{branch}")) == 1:
            return remote[0]
        base = base or "HEAD"
        found = _run(self.source.path, "rev-parse", "--verify", "--quiet", "--end-of-options", base + "^{commit}")
        if found.returncode:
            raise HerdpyError("invalid_base", f"{self.source.path} has no commit {base[:80]!r} to start a branch from")
        return found.stdout.decode().strip()

    def add(self, path: str, branch: str, base: str | None) -> Checkout:
        """Check a branch out. One that does not exist starts from `base`, a remote's branch of its name, or HEAD."""
        self._check_new(path, branch)
        exists = _HEADS + branch in self._refs(_HEADS + branch)
        words = ["--", path, branch] if exists else ["-b", branch, "--", path, self._start_of(branch, base)]
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        except OSError as error:
            raise HerdpyError("invalid_path", f"a worktree cannot go to {path}: {error.strerror}") from None
        _git(self.source.path, "worktree", "add", "--quiet", *words)
        return Checkout(os.path.realpath(path), branch, True, False, False, False)

    def _nested(self, checkout: Checkout) -> str | None:
        """In an ignored folder git would delete it unasked, with its changes."""
        inside = (each.path for each in self.checkouts if each.path.startswith(checkout.path + "/"))
        return next((f"another worktree inside it, {path}" for path in inside if os.path.isdir(path)), None)

    def remove(self, checkout: Checkout, force: bool) -> None:
        if not force and os.path.isdir(checkout.path) and (work := self._nested(checkout) or _unsaved_work(checkout)):
            raise HerdpyError("dirty_worktree_requires_force", f"{checkout.path} has {work}; --force discards that")
        _git(self.main.path, "worktree", "remove", *["--force"] * force, "--", checkout.path)


def _unsaved_work(checkout: Checkout) -> str | None:
    """git's own check overlooks a detached HEAD, and new files too if status.showUntrackedFiles is off."""
    if _git(checkout.path, "status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"):
        return "uncommitted changes"
    if checkout.is_detached and not _git(checkout.path, "for-each-ref", "--count=1", "--contains=HEAD"):
        return "commits that are on no branch"
    return None
