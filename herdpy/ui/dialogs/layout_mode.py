"""Layout mode: single keys arrange the panes, and a panel at the bottom lists them."""

from herdpy.config.actions import ACTIONS
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.base import CANCEL_KEYS, Dialog
from herdpy.ui.hint_panel import key_columns
from herdpy.ui.text import width_of
from herdpy.vt.keys import Key

_SIDES = ("left", "down", "up", "right")


def _sides(action: str) -> list[str]:
    return [f"{action}_{side}" for side in _SIDES]


#: By heading: the keys as they are shown, what they do, the keys themselves, and the action of each.
KEYS: dict[str, list[tuple[str, str, str, list[str]]]] = {
    "Pane": [
        ("hjkl", "resize", "h j k l left down up right", _sides("resize_pane") * 2),
        ("tab", "next pane", "tab shift+tab", ["cycle_pane_next", "cycle_pane_previous"]),
    ],
}
_ACTIONS = {
    key: ACTIONS[name]
    for rows in KEYS.values()
    for _, _, keys, names in rows
    for key, name in zip(keys.split(), names, strict=True)
}


class LayoutMode(Dialog):
    hints = (("esc", "leave"),)
    lies_low = True

    def _rows(self, width: int, height: int) -> list[str]:
        groups = {heading: [row[:2] for row in rows] for heading, rows in KEYS.items()}
        return key_columns(groups, width, height, self.desk.look)

    def body(self, width: int, height: int) -> list[str]:
        return self._rows(width, height)

    def press(self, key: Key) -> None:
        if key.name in (*CANCEL_KEYS, "enter", "q"):
            self.close()
        elif action := _ACTIONS.get(key.name):
            self.desk.perform(action)


def open_layout_mode(desk: Desk) -> None:
    desk.open(LayoutMode(desk, "Layout"))
