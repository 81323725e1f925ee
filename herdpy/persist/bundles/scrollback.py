"""Scrollback as one text with a line feed after each line, and anyone's text as scrollback: characters and colour."""

import re
from collections.abc import Iterator

from herdpy.model.geometry import MAX_SIDE
from herdpy.persist.history_files import SavedHistory
from herdpy.vt import flood
from herdpy.vt.history import MAX_LINE_LENGTH, History, Limits
from herdpy.vt.line import inert
from herdpy.vt.style import SGR_BODY, end_style

#: A pane's text is its scrollback, which the limits bound, and its screen.
SCREEN_CHARACTERS = 1 << 20
#: Room for the row by which a line may pass `MAX_LINE_LENGTH`.
LONGEST_LINE = MAX_LINE_LENGTH + (64 << 10)

_LINK = re.compile(r"\x1b\]8;[ -~]*\x1b\\")
_FORWARD = re.compile(r"\x1b\[([0-9]{0,2})C")
#: Whole sequences, so that none leaves its parameters behind as text. One that never ends stops with its line.
_NOT_COLOUR = re.compile(
    rf"\x1b(?!{SGR_BODY}|\[0?K)(?:[\]PX^_k][^\x07\x1b\x9c\n]*[\x07\x9c]?|\[[0-?]*[ -/]*[@-~]?|[ -/]*[0-~]?)"
    r"|[\x00-\x07\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f\ud800-\udfff]"
)
_FILL = re.compile(rf"\x1b{SGR_BODY}\x1b\[K\x1b\[0m$")
_find_motion = re.compile(r"[\r\b\t]|\x1b\[0?K").search
_PIECE = re.compile(rf"(?:\x1b{SGR_BODY}|.){{1,{MAX_LINE_LENGTH >> 4}}}")


def as_text(history: SavedHistory) -> str:
    chunks = history.chunks[:]
    for chunk in chunks:
        chunk.keep_in_memory()
    while chunks and not chunks[0].packed():  # A running server has evicted it since the list was read.
        del chunks[0]
    return _LINK.sub("", "".join(line + "\n" for chunk in chunks for line in flood.decode(chunk)))


def _newest_lines(text: str, limits: Limits) -> list[str]:
    if len(text) > (room := limits.size + SCREEN_CHARACTERS):
        text = text[max(text.find("\n", -room) + 1, len(text) - room) :]
    text = _NOT_COLOUR.sub("", _FORWARD.sub(lambda found: " " * int(found[1] or 1), text))
    most = limits.lines + MAX_SIDE
    return [line.rstrip("\r") for line in text.removesuffix("\n").rsplit("\n", most)[-most:]] if text else []


def _overprinted(line: str) -> str:
    """What is left of a line after its tabs, backspaces, carriage returns and erasing."""
    scratch = History(flood.decode, Limits())
    scratch.push_output(line.encode() + b"\r\n", 1, "", MAX_SIDE)
    return scratch.pop()


def _inert_lines(lines: list[str]) -> Iterator[str]:
    style = ""
    for whole in lines:
        for piece in _PIECE.findall(whole) if len(whole) > LONGEST_LINE else [whole]:
            line = style + piece
            style = end_style(line)
            moves = _find_motion(line) and _find_motion(_FILL.sub("", line))
            yield inert(_overprinted(line) if moves else line)


def as_history(text: str, saved_at: float, limits: Limits) -> SavedHistory | None:
    """As much of its end as a pane keeps."""
    history = History(flood.decode, Limits(limits.lines + MAX_SIDE, limits.size + SCREEN_CHARACTERS))
    for line in _inert_lines(_newest_lines(text, limits)):
        history.push(line)
    return SavedHistory([*history.chunks, history.unsealed()], saved_at) if history.end else None
