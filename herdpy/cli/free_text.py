"""Text on a command line, which argparse would take for options or for arguments too many."""

from argparse import ArgumentParser

from herdpy.protocol.command import Command

#: What follows the pane is typed into it.
TYPING = ("pane.run", "pane.send_text")
_HELP = ("-h", "--help")
#: The options that say where the text goes.
_WHERE = ("--session", "--remote", "--pane")


def values_attached(parser: ArgumentParser, words: list[str]) -> list[str]:
    """`--match -x` becomes `--match=-x`, unless `-x` is an option too."""
    known = parser._option_string_actions
    kept: list[str] = []
    for index, word in enumerate(words):
        if word == "--":
            return kept + words[index:]
        wants_value = kept and kept[-1] in known and known[kept[-1]].nargs != 0
        if wants_value and word.startswith("-") and word.partition("=")[0] not in known:
            kept[-1] += f"={word}"
        else:
            kept.append(word)
    return kept


def _not_options(words: list[str]) -> list[int]:
    """The places of the words that are not herdpy's own options or their values."""
    places: list[int] = []
    rest = enumerate(words)
    for index, word in rest:
        flag, equals, _ = word.partition("=")
        if word == "--":
            return places + list(range(index + 1, len(words)))
        if flag in _WHERE:
            if not equals:
                next(rest, None)
        elif word not in ("--json", "--current") and (word not in _HELP or len(places) > 1):
            places.append(index)
    return places


def split_typed(parser: ArgumentParser, kind: type[Command], words: list[str]) -> tuple[list[str], str | None]:
    """The words to parse, with a stand-in for the text to type, and that text.

    Options may follow a text of one word. One of several words runs to the end, so `pane run p2 gh pr list --json id`
    is typed whole.
    """
    if kind.method not in TYPING or not (places := _not_options(words)) or words[places[0]].startswith("-"):
        return words, None
    pane_is_given = any(word.partition("=")[0] in ("--pane", "--current") for word in words[: places[0]])
    if not (text := places if pane_is_given else places[1:]):
        return words, None
    end = len(words) if text[1:] else text[0] + 1
    unclear = [word for word in words[text[0] : end] if word.partition("=")[0] in _WHERE]
    if unclear and "--" not in words[: text[0]]:
        parser.error(f"{unclear[0]} may be herdpy's or part of the text; put the text in quotes")
    return [*words[: text[0]], "TEXT", *words[end:]], " ".join(words[text[0] : end])
