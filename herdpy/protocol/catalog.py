"""Finding commands. Those of the method `pane.split` are in the modules `pane` and `pane_*`, loaded on demand."""

import os
from collections.abc import Iterator
from importlib import import_module

from herdpy.errors import HerdpyError
from herdpy.protocol import commands
from herdpy.protocol.command import Command

#: Where the commands of one word are declared, so that finding them does not load all the others.
_NOUNS = {"status": "server", "search": "pane", "export": "bundle", "import": "bundle"}


def all_commands(noun: str = "") -> Iterator[type[Command]]:
    """Every command, those of one noun first."""
    names = [name[:-3] for name in os.listdir(commands.__path__[0]) if name.endswith(".py") and name[0] != "_"]
    for name in sorted(names, key=lambda name: (name.partition("_")[0] != noun, name)):
        module = import_module(f"{commands.__name__}.{name}")
        for value in vars(module).values():
            declared_here = isinstance(value, type) and value.__module__ == module.__name__
            if declared_here and issubclass(value, Command) and value.method:
                yield value


def by_method(method: str) -> type[Command]:
    for command in all_commands(method.partition(".")[0]):
        if command.method == method:
            return command
    raise HerdpyError("unknown_method", f"herdpy has no method {method[:80]!r}")


def by_words(words: list[str]) -> type[Command] | None:
    """The command that a command line starts with."""
    for command in all_commands(_NOUNS.get(words[0], words[0])):
        if command.words and command.words == tuple(words[: len(command.words)]):
            return command
    return None


def module_name(command: type[Command]) -> str:
    """Its handler is in a module of this name too."""
    return command.__module__.rpartition(".")[2]
