"""Layout mode: single keys arrange the panes, and a panel at the bottom lists them."""

from herdpy.config.actions import ACTIONS, SIDES
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.base import CANCEL_KEYS, ENTER_KEYS, Dialog
from herdpy.ui.hint_panel import key_columns
from herdpy.vt.keys import Key


def _sides(action: str) -> list[str]:
    return [f"{action}_{side}" for side in SIDES]


#: By heading: the keys as they are shown, what they do, the keys themselves, and the action of each.
KEYS: dict[str, list[tuple[str, str, str, list[str]]]] = {
    "Pane": [
        ("hjkl", "resize", "h j k l left down up right", _sides("resize_pane") * 2),
        ("HJKL", "swap", "H J K L", _sides("swap_pane")),
        ("tab", "next pane", "tab shift+tab", ["cycle_pane_next", "cycle_pane_previous"]),
    ],
    "Move pane": [
        ("wasd", "to an edge", "a s w d", _sides("edge_pane")),
        ("WASD", "onto a stack", "A S W D", _sides("stack_pane")),
        ("m", "elsewhere", "m !", ["move_pane", "break_pane"]),
    ],
    "Arrange": [
        ("space", "preset", "space", ["next_layout"]),
        ("=", "even out", "=", ["even_layout"]),
        ("f", "flip", "f", ["flip_split"]),
    ],
    "Order": [
        ("< >", "tab", "< >", ["move_tab_previous", "move_tab_next"]),
        ("( )", "workspace", "( )", ["move_workspace_previous", "move_workspace_next"]),
        ("u U", "undo, redo", "u U", ["undo", "redo"]),
    ],
}
_ACTIONS = {
    key: ACTIONS[name]
    for rows in KEYS.values()
    for _, _, keys, names in rows
    for key, name in zip(keys.split(), names, strict=True)
}


class LayoutMode(Dialog):
    hints: tuple[tuple[str, str], ...] = (("esc", "leave"),)
    width = 80
    lies_low = True
    _shows_all = False

    def body(self, width: int, height: int) -> list[str]:
        """On a small screen the whole list would hide the panes that it is about."""
        groups = {heading: [row[:2] for row in rows] for heading, rows in KEYS.items()}
        lines = key_columns(groups, width, height, self.desk.look)
        crowds = len(lines) > height // 3
        self.hints = (*LayoutMode.hints, ("?", "fewer keys" if self._shows_all else "more keys"))[: 1 + crowds]
        if not crowds or self._shows_all:
            return lines
        return [self.desk.look.hints([*groups["Pane"][:2], groups["Arrange"][1]])]

    def press(self, key: Key) -> None:
        if key.name in (*CANCEL_KEYS, *ENTER_KEYS, "q"):
            self.close()
        elif key.name == "?":
            self._shows_all = not self._shows_all
        elif action := _ACTIONS.get(key.name):
            self.desk.perform(action)


def open_layout_mode(desk: Desk) -> None:
    desk.open(LayoutMode(desk, "Layout"))
