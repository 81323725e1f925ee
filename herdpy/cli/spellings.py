"""Other ways to write a command line, which herdr's users and tools have, turned into ours."""

import os
from collections.abc import Container

from herdpy.protocol.command import Command

_COMMANDS = {
    ("session", "attach"): ["attach"],
    ("status", "server"): ["status"],
    ("wait", "output"): ["pane", "wait-output"],
    ("completions",): ["completion"],
}
#: Flags with no value: the parameters that each is for, and the words that it stands for.
SHORTHANDS = {
    "--ansi": (["format"], ["--format", "ansi"]),
    "--raw": (["format"], ["--format", "ansi"]),
    "--toggle": (["mode"], ["--mode", "toggle"]),
    "--on": (["mode"], ["--mode", "on"]),
    "--off": (["mode"], ["--mode", "off"]),
    "--clear": (["label", "name"], [""]),
    "--verbose": (["target"], []),  # `agent explain` always shows all of its evidence.
}


def our_command(words: list[str]) -> list[str]:
    for theirs, ours in _COMMANDS.items():
        if tuple(words[: len(theirs)]) == theirs:
            return ours + words[len(theirs) :]
    return words


def our_arguments(kind: type[Command], declared: Container[str], words: list[str]) -> list[str]:
    """A flag that the command has `declared` keeps its own meaning."""
    first = next((name for name, parameter in kind.parameters.items() if parameter.positional), "")
    #: `--pane ID` for a pane's id that is an argument, and so for a tab's and a workspace's.
    id_flag = "--" + first.split("_")[-2] if first.endswith("_id") else None
    ids: list[str] = []
    ours: list[str] = []
    rest = iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if word == "--":
            ours += [word, *rest]
        elif flag in declared:
            ours.append(word)
        elif flag == id_flag:
            ids.append(value if equals else next(rest, flag))
        elif word == "--current" and (id_flag == "--pane" or "--pane" in declared):
            if pane := os.environ.get("HERDPY_PANE"):
                ids += [pane] if id_flag == "--pane" else ["--pane", pane]
        elif word in SHORTHANDS and kind.parameters.keys() & SHORTHANDS[word][0]:
            ours += SHORTHANDS[word][1]
        elif flag.endswith("-id") and flag.removesuffix("-id") in declared:
            ours.append(flag.removesuffix("-id") + equals + value)
        else:
            ours.append(word)
    return ids + ours
