"""All work on a snapshot's files. It runs in a worker process (see `__main__`), under the shelf's lock."""

import os
from collections.abc import Collection
from functools import cached_property
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.persist import files
from herdpy.persist.snapshots import changes
from herdpy.persist.snapshots.changes import Change, Plan
from herdpy.persist.snapshots.contents import Contents, cache_file
from herdpy.persist.snapshots.ignores import ignored_by
from herdpy.persist.snapshots.packs import UNSOUND, Packs, digest_of
from herdpy.persist.snapshots.references import snapshot_id
from herdpy.persist.snapshots.scan import Progress, Scan, real_root
from herdpy.persist.snapshots.shelf import Shelf, corrupt, explain, read_record, write_record
from herdpy.persist.snapshots.tree import Entry, Tree, digests, is_folder
from herdpy.persist.snapshots.writer import Writer

Json = dict[str, Any]

MAX_LISTED = 1000
NO_FILES = Tree("", {}, {}, {})


class Jobs:
    def __init__(self, shelf: Shelf, scratch: str, progress: Progress) -> None:
        self._shelf = shelf
        self._scratch = scratch
        self._progress = progress

    @cached_property
    def _packs(self) -> Packs:
        return Packs(self._shelf.packs)

    def create(self, key: str, summary: Json) -> Json:
        """Finish a draft."""
        tree = None
        if path := summary["path"]:
            if not os.path.lexists(path):
                raise HerdpyError("not_found", f"there is no file or folder {path}")
            tree = self._scan(real_root(path), self._packs).tree
            if tree.left_out.get(tree.root) == "unreadable":
                raise HerdpyError("backend_error", f"{path} cannot be read")
        self._commit(key, summary, tree)
        return {}

    def _scan(self, root: str, store: Packs | None, wanted: Tree | None = None) -> Scan:
        if real_root(root) != root:
            raise HerdpyError("backend_error", f"{root} now leads through a link to {real_root(root)}")
        contents = Contents(self._shelf, root, store)
        scan = Scan(root, contents, self._scratch, wanted, unlock=store is not None)
        scan.run(self._progress)
        if store:
            store.seal()
            contents.remember()
        return scan

    def _commit(self, key: str, summary: Json, tree: Tree | None) -> None:
        digest = None
        if tree:
            data = tree.encode()
            self._packs.find(digest_of([data])[1])  # An earlier copy is relied on only if it is sound.
            digest = self._packs.add(lambda: [data])[1]
            self._packs.seal()
        self._shelf.commit(key, summary | (tree or NO_FILES).counts() | {"tree": digest})

    def _tree(self, key: str) -> Tree | None:
        digest = self._shelf.summary(key)["tree"]
        return Tree.decode(b"".join(self._packs.read(digest))) if digest else None

    def _plan(self, scan: Scan, wanted: Tree) -> Plan:
        added = {path: entry for path, entry in scan.tree.entries.items() if path not in wanted.entries}
        return changes.plan(scan.tree, wanted, scan.ignored | ignored_by(wanted.rules, added, self._scratch))

    def diff(self, key: str) -> Json:
        wanted = self._tree(key)
        plan = self._plan(self._scan(wanted.root, None, wanted), wanted) if wanted else _NO_PLAN
        shown = [change for change in plan.changes if change.action]
        return plan.counts | {
            "changes": [_describe(change, (wanted or NO_FILES).root) for change in shown[:MAX_LISTED]],
            "more_changes": len(shown[MAX_LISTED:]),
            "conflicts": plan.conflicts[:MAX_LISTED],
        }

    def _all_sound(self, wanted: Collection[str]) -> bool:
        sound = True
        for done, digest in enumerate(wanted):
            self._progress("Checking the stored copies", done, len(wanted))
            sound &= self._packs.find(digest) is not None
        return sound

    def restore(self, key: str, undo: str, summary: Json) -> Json:
        """`undo` is the draft of the snapshot of what is replaced, and `summary` is its summary."""
        wanted = self._tree(key)
        if wanted is None:
            self._commit(undo, summary, None)
            return _NO_PLAN.counts
        if not self._all_sound(digests(wanted.entries.values())):
            raise corrupt(UNSOUND)
        scan, plan = self._secure(wanted)
        self._commit(undo, summary, scan.tree)
        if plan.changes:
            os.makedirs(os.path.dirname(wanted.root), exist_ok=True)
            self._apply(plan.changes, undo, scan)
        return plan.counts

    def _secure(self, wanted: Tree) -> tuple[Scan, Plan]:
        """Store all that will be replaced, and read it back. A copy found damaged is stored anew."""
        for _ in range(2):
            scan = self._scan(wanted.root, self._packs, wanted)
            plan = self._plan(scan, wanted)
            if plan.conflicts:
                raise HerdpyError("backend_error", f"nothing was changed: {plan.conflicts[0]}; move it away first")
            if self._all_sound(digests(change.before for change in plan.changes)):
                return scan, plan
        raise HerdpyError("backend_error", "nothing was changed: the disk does not keep what is written to it")

    def _apply(self, planned: list[Change], undo: str, scan: Scan) -> None:
        write_record(self._shelf.journal, [undo, planned])
        try:
            Writer(self._packs, undo, scan.statuses).apply(planned, self._progress)
        except (OSError, HerdpyError) as error:
            raise HerdpyError("backend_error", f"{explain(error)}; {self.recover()}") from None
        self._close_journal()

    def recover(self) -> str | None:
        """Roll back a restore that did not finish, if there is one, and say how that went."""
        if not self._shelf.journal.exists():
            return None
        try:
            undo, rows = read_record(self._shelf.journal)
        except HerdpyError:
            self._close_journal()
            return "the restore could not be rolled back; the newest snapshot has the files from before"
        planned = [Change(path, *(fields and Entry(*fields) for fields in entries)) for path, *entries in rows]
        failures = Writer(self._packs, undo, {}).roll_back(planned)
        self._close_journal()
        outcome = "the restore was rolled back" + (f", except in {failures} of its steps" if failures else "")
        undo_id = snapshot_id(self._shelf.root.parent.name, undo)
        return f"{outcome}; snapshot {undo_id} has the files from before"

    def _close_journal(self) -> None:
        self._shelf.journal.unlink()
        files.sync_folder(self._shelf.root)

    def delete(self, key: str) -> Json:
        deleted = self._shelf.remove(key)
        self.collect()
        return {"deleted": deleted}

    def collect(self) -> Json:
        """Free what no snapshot needs."""
        wanted: set[str] = set()
        caches = set()
        keys = self._shelf.newest_first()
        for done, key in enumerate(keys):
            self._progress("Freeing storage", done, len(keys))
            try:
                digest = self._shelf.summary(key)["tree"]
                if digest not in wanted and (tree := self._tree(key)):
                    wanted |= {digest, *digests(tree.entries.values())}
                    caches.add(cache_file(self._shelf, tree.root))
            except HerdpyError as error:
                if error.code != "corrupt_snapshot":
                    raise
        for file in set(cache_file(self._shelf, "").parent.glob("*")) - caches:
            file.unlink()
        self._packs.keep_only(wanted)
        return {}


_NO_PLAN = changes.plan(NO_FILES, NO_FILES, ())


def _describe(change: Change, root: str) -> Json:
    entry = change.after or change.before
    assert entry
    name = change.path[len(root) + 1 :] or ("." if is_folder(entry) else os.path.basename(root))
    return {"path": name, "action": change.action, "kind": entry.kind}
