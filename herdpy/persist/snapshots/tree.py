"""What lay at a path at one moment. Every path in it is absolute, and leads through no link."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Kind = Literal["file", "link", "folder"]
Reason = Literal["ignored", "git", "special", "unreadable", "state"]
#: By the top of each repository, the text of each .gitignore that bears on the tree.
Rules = dict[str, dict[str, str]]


class Entry(NamedTuple):
    kind: Kind
    mode: int
    size: int
    #: A file's digest, or a link's target.
    content: str
    user: int
    group: int


def same(one: Entry | None, other: Entry | None) -> bool:
    """Owners are not compared, since only root could put them back."""
    return (one and one[:4]) == (other and other[:4])


def is_folder(entry: Entry | None) -> bool:
    return entry is not None and entry.kind == "folder"


def is_leaf(entry: Entry | None) -> bool:
    """A file or a link: what the counts count."""
    return entry is not None and entry.kind != "folder"


def digests(entries: Iterable[Entry | None]) -> set[str]:
    return {entry.content for entry in entries if entry and entry.kind == "file"}


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def folders_above(paths: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for path in paths:
        while (path := os.path.dirname(path)) not in found:
            found.add(path)
    return found


class Tree(NamedTuple):
    root: str
    #: With the root itself, unless that is missing or left out.
    entries: dict[str, Entry]
    #: A folder stands for all that is in it.
    left_out: dict[str, Reason]
    rules: Rules

    def encode(self) -> bytes:
        return json.dumps(self, sort_keys=True).encode()

    @classmethod
    def decode(cls, data: bytes) -> "Tree":
        root, entries, left_out, rules = json.loads(data)
        return cls(root, {path: Entry(*fields) for path, fields in entries.items()}, left_out, rules)

    def counts(self) -> dict[str, Any]:
        return {
            "file_count": sum(map(is_leaf, self.entries.values())),
            "size_bytes": sum(entry.size for entry in self.entries.values()),
            "left_out_count": len(self.left_out),
            "left_out": dict(Counter(self.left_out.values())),
            "path_kind": root.kind if (root := self.entries.get(self.root)) else None,
        }
