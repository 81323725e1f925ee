"""Snapshots of a tree of 10,000 files, as whole commands, beside `git add -A` into a new repository."""

import os
import random
from statistics import median
from time import perf_counter

from tests.bench.peers import Herdpy
from tests.support.trees import git, write

FILES, ROUNDS = 10_000, 5


def source_tree(count=FILES):
    """Distinct files of words, 6 KB on average, three folders deep."""
    chance = random.Random(0)
    words = [chance.randbytes(chance.randint(1, 5)).hex() for _ in range(5000)]
    tree = {".gitignore": "*.log\nbuild/\n"}
    for number in range(1, count):
        text = " ".join(chance.choices(words, k=1 + int(chance.expovariate(1 / 850))))
        tree[f"part{number % 10}/module{number % 100}/unit{number % 500}/file{number}.py"] = f"{number} {text}"
    return tree


def _seconds(work, *arguments):
    os.sync()
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def snapshots():
    tree, rounds = source_tree(), []
    for _ in range(ROUNDS):
        with Herdpy() as peer:
            root = peer.home.path / "project"
            write(root, tree)
            git(root, "init")
            peer.run("server", "start")
            create = ("snapshot", "create", "--path", root)
            rounds.append([_seconds(peer.run, *create), _seconds(peer.run, *create), _seconds(git, root, "add", "-A")])
    first, unchanged, added = map(median, zip(*rounds, strict=True))
    yield f"first snapshot of {FILES:,} files", "s", {"herdpy": first}
    yield "snapshot of the same files, unchanged", "s", {"herdpy": unchanged}
    yield "git add -A of the same files", "s", {"bare PTY": added}
