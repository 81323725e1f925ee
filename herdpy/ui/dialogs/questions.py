"""Dialogs that ask for a yes, or for a line of text."""

from collections.abc import Callable

from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.base import ENTER_KEYS, Dialog
from herdpy.ui.dialogs.line_editor import LineEditor
from herdpy.ui.sheet import Spot
from herdpy.ui.text import paragraph
from herdpy.vt.keys import Key
from herdpy.vt.line import width_of
from herdpy.vt.style import styled


class Confirm(Dialog):
    """y agrees, and enter takes the marked answer. Other keys decline, so that typing on unawares destroys nothing."""

    width = 54
    hints = ()

    def __init__(
        self, desk: Desk, title: str, question: str, on_yes: Callable[[], None], undoable: bool = False
    ) -> None:
        super().__init__(desk, title)
        self._yes_marked = undoable
        self._question = question
        self._on_yes = on_yes

    @property
    def colour(self) -> str:
        return self.desk.look.warning

    def body(self, width: int, height: int) -> list[str]:
        look = self.desk.look
        lines = [row for line in self._question.splitlines() for row in paragraph(line, width) or [""]]
        lines = [*lines[: max(0, height - 2)], ""][: height - 1]
        yes, no = (
            look.chip(words, look.warning) if marked else styled(look.highlight, f" {words} ")
            for words, marked in (("y yes", self._yes_marked), ("n no", not self._yes_marked))
        )
        middle = width_of(yes) + 2
        self.spots = [Spot(len(lines), 0, middle - 2, self._agree), Spot(len(lines), middle, middle + 6, self.cancel)]
        return [*lines, f"{yes}  {no}"]

    def _agree(self) -> None:
        self.close()
        self._on_yes()

    def press(self, key: Key) -> None:
        if key.name in ("y", "Y") or (key.name in ENTER_KEYS and self._yes_marked):
            self._agree()
        elif key.name in ("left", "right", "tab", "shift+tab"):
            self._yes_marked = not self._yes_marked
        else:
            self.cancel()


class Prompt(Dialog):
    hints = (("enter", "accept"), ("esc", "cancel"))

    def __init__(self, desk: Desk, title: str, on_enter: Callable[[str], None], text: str = "", help: str = "") -> None:
        super().__init__(desk, title)
        self._editor = LineEditor(text)
        self._accept = on_enter
        self._help = help

    def body(self, width: int, height: int) -> list[str]:
        line, column = self._editor.draw(width, self.desk.look)
        self.caret = (column, 0)
        return [line, *(styled(self.desk.look.muted, row) for row in paragraph(self._help, width))]

    def paste(self, text: str) -> None:
        self._editor.insert(text)

    def press(self, key: Key) -> None:
        if key.name in ENTER_KEYS:
            self.close()
            self._accept(self._editor.text)
        else:
            super().press(key)
            self._editor.press(key)
