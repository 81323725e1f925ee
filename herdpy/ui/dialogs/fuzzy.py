"""Matching a few typed letters against a name, in time that grows only with their lengths."""

from typing import NamedTuple


class Match(NamedTuple):
    score: float
    #: The characters of the name that matched.
    places: set[int]


def _starts_word(text: str, at: int) -> bool:
    return at == 0 or not text[at - 1].isalnum()


def _whole(word: str, text: str) -> Match | None:
    first = at = text.find(word)
    while at >= 0 and not _starts_word(text, at):
        at = text.find(word, at + 1)
    if first < 0:
        return None
    start = max(at, first)
    ends_word = not text[start + len(word) : start + len(word) + 1].isalnum()
    return Match(4 + 3 * (at >= 0) + (start == 0) + ends_word, set(range(start, start + len(word))))


def _scattered(word: str, text: str) -> Match | None:
    places = [-1]
    for letter in word:
        places.append(text.find(letter, places[-1] + 1))
        if places[-1] < 0:
            return None
    good = sum(at - 1 in places or _starts_word(text, at) for at in places[1:])
    return Match(3 * good / len(word), set(places[1:]))


def _lower(text: str) -> str:
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(letter.lower()[0] for letter in text)


def match(query: str, name: str, rest: str = "") -> Match | None:
    """Each word of the query must be in the name, letter by letter, or whole in the rest."""
    name, rest, score = _lower(name), _lower(rest), 0.0
    places: set[int] = set()
    for word in _lower(query).split():
        elsewhere = _whole(word, rest)
        options = [_whole(word, name) or _scattered(word, name), elsewhere and Match(elsewhere.score / 2.5, set())]
        if not (best := max(filter(None, options), key=lambda option: option.score, default=None)):
            return None
        score, places = score + best.score, places | best.places
    return Match(score + (name == _lower(query).strip()), places)
