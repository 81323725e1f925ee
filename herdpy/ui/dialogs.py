"""Boxes over the panes. They get their keys at once from the key router, so none is lost while one opens."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.widget import Widget

from herdpy.protocol.command import Command
from herdpy.protocol.commands.pane_layout import PaneResize
from herdpy.vt.keys import Key
from herdpy.vt.line import printable


class Dialog(Widget):
    DEFAULT_CSS = """
    Dialog {
        layer: overlay; width: 60; max-width: 100%; height: auto; max-height: 100%;
        padding: 0 1; border: round ansi_blue;
    }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = Text(printable(title))
        self.close: Callable[[], None] = lambda: None

    def press(self, key: Key) -> None:
        self.close()

    def paste(self, text: str) -> None:
        """Only a dialog with a line to edit has a use for it."""


class Prompt(Dialog):
    def __init__(self, title: str, text: str, on_enter: Callable[[str], None]) -> None:
        super().__init__(title)
        self._text = text
        self._accept = on_enter

    def render(self) -> Text:
        return Text.assemble(printable(self._text), (" ", "reverse"))

    def paste(self, text: str) -> None:
        self._text += text
        self.refresh(layout=True)

    def press(self, key: Key) -> None:
        if key.name in ("enter", "escape", "ctrl+c"):
            self.close()
        if key.name == "enter":
            self._accept(self._text)
        self._text = {"backspace": self._text[:-1], "ctrl+u": ""}.get(key.name, self._text)
        self.paste(key.typed)


class Confirm(Dialog):
    def __init__(self, question: str, on_yes: Callable[[], None]) -> None:
        super().__init__(question)
        self._on_yes = on_yes

    def render(self) -> str:
        return "y yes · n no"

    def press(self, key: Key) -> None:
        self.close()
        if key.name in ("y", "Y"):
            self._on_yes()


class Picker(Dialog):
    def __init__(self, title: str, choices: Sequence[tuple[str, Callable[[], None]]]) -> None:
        super().__init__(title)
        self._choices = choices
        self._index = 0

    def render(self) -> Text:
        first = max(0, self._index - 10)
        lines = list(enumerate(self._choices))[first : first + 15]
        return Text("\n").join(Text(printable(name), "reverse" * (at == self._index)) for at, (name, _) in lines)

    def press(self, key: Key) -> None:
        step = {"down": 1, "j": 1, "up": -1, "k": -1}.get(key.name, 0)
        self._index = (self._index + step) % len(self._choices)
        self.refresh(layout=True)
        if not step:
            self.close()
        if key.name == "enter":
            self._choices[self._index][1]()


class LayoutMode(Dialog):
    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__("Layout")
        self._send = send

    def render(self) -> str:
        return "h j k l resize · esc leave"

    def press(self, key: Key) -> None:
        for letter, direction in zip("hjkl", ("left", "down", "up", "right"), strict=True):
            if key.name in (letter, direction):
                self._send(PaneResize(direction=direction))  # type: ignore[arg-type]
        if key.name in ("escape", "enter", "q"):
            self.close()
