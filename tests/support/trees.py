"""Folders of files, for the tests of snapshots."""

import os
import stat
import subprocess
from pathlib import Path


def write(root, contents):
    for name, data in contents.items():
        file = Path(root, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data if isinstance(data, bytes) else data.encode())


def look(root):
    """All that is under a path, read with no help from herdpy."""
    root = Path(root)
    if not os.path.lexists(root):
        return None
    mode = root.lstat().st_mode
    if stat.S_ISDIR(mode):
        return mode, {child.name: look(child) for child in root.iterdir()}
    return mode, os.readlink(root) if stat.S_ISLNK(mode) else root.read_bytes() if stat.S_ISREG(mode) else None


def git(folder, *words):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "protocol.file.allow=always"]
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", "-C", folder, *settings, *words], check=True, capture_output=True, env=env)


def size_of(folder):
    return sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file())
