"""Reading an agent's command line: which options carry over, and which conversation it names."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from herdpy.agents.manifest import ID, Manifest

_holds_secret = re.compile(
    r"""(?i)(key|token|secret|password|credentials?|authorization)\\?["']?\s*[:=]|\bbearer\s|\bsk-\w|://[^/\s]+:[^/\s]+@"""
).search


class Arguments(NamedTuple):
    #: Each with its values.
    options: list[list[str]]
    #: Subcommands, folders and prompts.
    plain: list[str]


def _name(option: Sequence[str]) -> str:
    return option[0].partition("=")[0]


def _selector(manifest: Manifest) -> str:
    """The option or subcommand that comes before the id in the resume command."""
    words = manifest.resume.command
    place = next((index for index, word in enumerate(words) if ID in word), 0)
    return "" if not place else words[place - 1] if words[place] == ID else _name([words[place]])


def _selectors(manifest: Manifest) -> set[str]:
    return {_selector(manifest), *manifest.launch.selectors}


def parse(manifest: Manifest, words: Sequence[str]) -> Arguments:
    """An option that the manifest does not list is taken to have no value."""
    spellings = [spelling.partition(" ") for spelling in (*manifest.launch.drop, *manifest.launch.carry)]
    counts = dict.fromkeys(_selectors(manifest), 1)
    counts |= {name: len(words) if value.endswith("...") else bool(value) for name, _, value in spellings}
    found, rest = Arguments([], []), list(words)
    while rest:
        word = rest.pop(0)
        if word == "--":
            break
        if not word.startswith("-"):
            found.plain.append(word)
            continue
        if word[1:2] != "-" and counts.get(word[:2]) and word[2:3] not in ("", "="):
            word, rest = word[:2], [word[2:], *rest]
        values = list(takewhile(lambda value: not _is_option(value), rest[: counts.get(word, 0)]))
        found.options.append([word, *values])
        del rest[: len(values)]
    return found


def _is_option(word: str) -> bool:
    return bool(re.match(r"--?[\w-]+(=|\Z)", word))


def is_headless(manifest: Manifest, arguments: Arguments) -> bool:
    return not {*map(_name, arguments.options), *arguments.plain[:1]}.isdisjoint(manifest.launch.headless)


def conversation_in(manifest: Manifest, arguments: Arguments) -> str | None:
    if any(_name(option) in manifest.launch.forks for option in arguments.options):
        return None
    selectors = _selectors(manifest)
    for words in (*reversed(arguments.options), arguments.plain[:2]):
        if words and _name(words) in selectors:
            value = words[-1] if len(words) > 1 else words[0].partition("=")[2]
            return value if manifest.accepts(value) else None
    return None


def _listed(manifest: Manifest, arguments: Arguments) -> Iterator[list[str]]:
    names = {spelling.partition(" ")[0] for spelling in manifest.launch.carry}
    return (option for option in arguments.options if _name(option) in names)


def carried(manifest: Manifest, arguments: Arguments) -> tuple[list[str], bool]:
    """The words of the options that carry over, and whether one was left out because it holds a secret."""
    options = list(_listed(manifest, arguments))
    safe = [option for option in options if not any(map(_holds_secret, option))]
    return [word for option in safe for word in option], safe != options
