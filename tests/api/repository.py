"""A git repository in a private home."""

import subprocess

from tests.support.programs import need


def git(home, folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = [need("git"), "-C", folder, *identity, *words]
    return subprocess.run(command, env=home.env, check=True, capture_output=True, text=True).stdout.strip()


def make_repository(home, name="project"):
    folder = home.write(f"{name}/file", "one\n").parent
    for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "first"]):
        git(home, folder, *words)
    return folder
