"""The line below the panes: the keys that matter now, and how the session is."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from herdpy.config.keymap import Keymap
from herdpy.protocol.view import View
from herdpy.ui.look import Look
from herdpy.ui.preferences import Preferences
from herdpy.ui.sheet import Drawing
from herdpy.ui.tab_bar import Cell, line_of
from herdpy.ui.text import clip
from herdpy.vt.line import printable, width_of
from herdpy.vt.style import styled

#: What a newcomer needs first. Those that do not fit are left out from the end.
FIRST_STEPS = {
    "help": "help",
    "palette": "commands",
    "goto": "go to",
    "split_vertical": "split",
    "new_tab": "new tab",
    "detach": "detach",
}


def _first_steps(view: View, keymap: Keymap, look: Look, run: Callable[..., None]) -> list[Cell]:
    steps = list(FIRST_STEPS.items())
    if any(agent["status"] in ("blocked", "done") for agent in view["agents"]):
        steps.insert(1, ("next_agent", "next agent"))
    cells: list[Cell] = []
    for name, words in steps:
        binding = keymap.binding(name)
        for key in binding.keys(True)[:1]:
            cells.append((f" {look.hint(key, words)} ", partial(run, binding.action.method, **binding.action.params)))
    return cells


def _summary(view: View, name: str, look: Look) -> str:
    counts = Counter(agent["status"] for agent in view["agents"])
    marks = [f"{look.mark(status)} {counts[status]}  " for status in ("blocked", "done", "working") if counts[status]]
    return "".join(marks) + styled(look.muted, printable(name) + " ")


def _fitting(cells: Sequence[Cell], room: int) -> list[Cell]:
    kept = []
    for cell in cells:
        if (room := room - width_of(cell[0])) >= 0:
            kept.append(cell)
    return kept


def draw_status_bar(
    view: View, width: int, preferences: Preferences, after_prefix: bool, name: str, run: Callable[..., None]
) -> Drawing:
    look, keymap = preferences.look, preferences.keymap
    if view["hints"] and not after_prefix:
        cells: list[Cell] = [(f" {look.hint(*hint)} ", None) for hint in view["hints"]]
        return line_of(_fitting(cells, width) or cells, "", width, look)
    prefix = printable(keymap.prefix)
    lead = look.chip(prefix) if after_prefix else styled(look.highlight, f" {prefix} ")
    summary = clip(_summary(view, name, look), width // 2)
    cells = [(lead, None), *_first_steps(view, keymap, look, run)]
    if preferences.problems:  # Its notice passes, but the mistake stays. Reloading tells it again.
        cells.insert(2, (styled(look.error, " ! settings "), partial(run, "server.reload_config")))
    return line_of(_fitting(cells, width - width_of(summary) - 1), summary, width, look)
