"""The keys that can follow the prefix, in columns."""

from collections.abc import Mapping, Sequence

from herdpy.config.keymap import Keymap
from herdpy.ui.borders import box
from herdpy.ui.look import BOLD, Look
from herdpy.ui.sheet import Drawing
from herdpy.ui.text import fit
from herdpy.vt.line import width_of
from herdpy.vt.style import styled

GAP = 2

Groups = Mapping[str, Sequence[tuple[str, str]]]


def _block(heading: str, hints: Sequence[tuple[str, str]], look: Look) -> list[str]:
    key_width = max(width_of(key) for key, _ in hints)
    return [styled(BOLD, heading), *(look.hint(key.rjust(key_width), words) for key, words in hints)]


def _pack(blocks: list[list[str]], height: int) -> list[list[str]]:
    columns: list[list[str]] = []
    for block in blocks:
        if columns and len(columns[-1]) + 1 + len(block) <= height:
            columns[-1] += ["", *block]
        else:
            columns += [block[at : at + height] for at in range(0, len(block), height)]
    return columns


def key_columns(groups: Groups, width: int, height: int, look: Look) -> list[str]:
    """The fewest rows that fit the width. Columns for which even the full height leaves no room are left out."""
    blocks = [_block(heading, hints, look) for heading, hints in groups.items()]
    height = max(1, height)
    for rows in range(min(height, max(map(len, blocks), default=1)), height + 1):
        columns = _pack(blocks, rows)
        widths = [max(map(width_of, column)) for column in columns]
        if sum(widths) + GAP * (len(widths) - 1) <= width:
            break
    while len(widths) > 1 and sum(widths) + GAP * (len(widths) - 1) > width:
        widths.pop()
    gap = " " * max(GAP, min(3 * GAP, (width - sum(widths)) // max(1, len(widths) - 1)))
    return [
        gap.join(fit(column[y] if y < len(column) else "", own) for column, own in zip(columns, widths, strict=False))
        for y in range(max(map(len, columns[: len(widths)]), default=0))
    ]


def _groups(keymap: Keymap) -> Groups:
    keys: dict[str, dict[str, list[str]]] = {}
    for binding in keymap.bindings():
        action, first = binding.action, binding.keys(True)[:1]
        if first and (action.hint or not action.keys):
            keys.setdefault(action.group, {}).setdefault(action.hint or action.title[:24], []).extend(first)
    return {group: [(_joined(own), words) for words, own in hints.items()] for group, hints in keys.items()}


def _joined(keys: list[str]) -> str:
    return "".join(keys) if len(keys) == 4 == len("".join(keys)) else " ".join(keys)


def draw_hint_panel(keymap: Keymap, room: int, height: int, look: Look) -> Drawing:
    rows = key_columns(_groups(keymap), room - 4, height - 2, look)
    hints = [(key, "every key") for key in keymap.binding("help").keys(True)[:1]] + [("esc", "never mind")]
    width = min(room, max([36, *map(width_of, rows)]) + 4)
    return Drawing(box(look, rows, width, look.accent, f"After {keymap.prefix}", footer=look.hints(hints)))
