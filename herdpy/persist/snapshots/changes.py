"""What it takes to turn one tree into another. This only decides; `writer` does it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from herdpy.persist.snapshots.tree import Entry, Tree, folders_above, is_folder, is_leaf, same

OWNER_ALL = 0o700

_OBSTACLES = {
    "ignored": "is ignored by git",
    "git": "belongs to git",
    "special": "is a socket, a pipe or a device",
    "unreadable": "cannot be read",
    "state": "is herdpy's own state",
}


class Change(NamedTuple):
    path: str
    before: Entry | None
    after: Entry | None

    @property
    def action(self) -> str | None:
        """None for a folder that only has to be opened up for a while."""
        if self.before is None or self.after is None:
            return "delete" if self.after is None else "create"
        if same(self.before, self.after):
            return None
        if self.before.kind != self.after.kind:
            return "replace"
        return "chmod" if self.before.content == self.after.content else "modify"


class Plan(NamedTuple):
    #: A folder comes before what is in it.
    changes: list[Change]
    #: Why it cannot be done. Nothing that a snapshot does not hold is ever replaced.
    conflicts: list[str]
    counts: dict[str, Any]


def plan(now: Tree, wanted: Tree, ignored: Collection[str]) -> Plan:
    """`ignored` is those of the present entries that git ignores, or did when the wanted tree was captured."""
    protected = {path: _OBSTACLES["ignored"] for path in ignored if path in now.entries}
    protected |= {path: _OBSTACLES[reason] for path, reason in now.left_out.items()}
    kept = protected.keys() - wanted.entries.keys()
    holding = folders_above(kept)
    changes, conflicts = {}, []
    for path in sorted(now.entries.keys() | wanted.entries.keys()):
        before, after = now.entries.get(path), wanted.entries.get(path)
        if same(before, after) or (after is None and (path in kept or path in holding)):
            continue
        if path in now.left_out or (path in protected and is_leaf(before) and is_folder(after)):
            conflicts.append(f"{path} is in the way, and {protected[path]}")
        elif path in holding and is_leaf(after):
            inside = min(other for other in kept if other.startswith(path + "/"))
            conflicts.append(f"{path} is now a folder, and {inside} in it {protected[inside]}")
        else:
            changes[path] = Change(path, before, after)
    for path in folders_above(changes) - changes.keys():
        if (folder := now.entries.get(path)) and ~folder.mode & OWNER_ALL:
            changes[path] = Change(path, folder, folder)
    counts = {
        "restored_files": sum(is_leaf(change.after) for change in changes.values()),
        "deleted_files": sum(is_leaf(change.before) and not is_leaf(change.after) for change in changes.values()),
        "unchanged_files": sum(
            is_leaf(old) and same(old, now.entries.get(path)) for path, old in wanted.entries.items()
        ),
        "left_alone": len(kept),
    }
    return Plan([changes[path] for path in sorted(changes)], conflicts, counts)
