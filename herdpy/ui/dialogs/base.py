"""What every dialog has: a box with a title and its keys, and a way out."""

from collections.abc import Sequence

from herdpy.ui.borders import BOX_MARGIN, box
from herdpy.ui.desk import Desk
from herdpy.ui.sheet import Drawing, Spot
from herdpy.vt.keys import Key
from herdpy.vt.line import width_of

CANCEL_KEYS = ("escape", "ctrl+c", "ctrl+g")
#: An Enter that was typed before the terminal became ours arrives as a line feed.
ENTER_KEYS = ("enter", "ctrl+j")


class Dialog:
    """A subclass gives `body` and `press`. It is drawn again after every key."""

    #: With its border. It shrinks to the screen.
    width = 60
    #: Keys for the bottom border, each with what it does. Those that do not fit are left out from the end.
    hints: Sequence[tuple[str, str]] = (("esc", "close"),)
    #: Whether it keeps to the bottom of the screen, so that the panes can be watched.
    lies_low = False

    def __init__(self, desk: Desk, title: str) -> None:
        self.desk = desk
        self.title = title
        #: `body` may set these, counting from its own first cell: the terminal's cursor, and what can be clicked.
        self.caret: tuple[int, int] | None = None
        self.spots: list[Spot] = []
        #: A line for the right end of the top border.
        self.note = ""

    def body(self, width: int, height: int) -> list[str]:
        """At most `height` lines, as `herdpy.ui.text` makes them. Longer ones are cut."""
        raise NotImplementedError

    def press(self, key: Key) -> None:
        if key.name in CANCEL_KEYS:
            self.cancel()

    def paste(self, text: str) -> None:
        """Only a dialog with a line to edit has a use for it."""

    def scroll(self, step: int) -> None:
        """The wheel has turned."""

    def close(self) -> None:
        if self in self.desk.dialogs:
            self.desk.dialogs.remove(self)
            self.desk.redraw()

    def cancel(self) -> None:
        self.close()

    @property
    def colour(self) -> str:
        return self.desk.look.accent

    @property
    def cursor(self) -> tuple[int, int] | None:
        return self.caret and (self.caret[0] + BOX_MARGIN[0], self.caret[1] + BOX_MARGIN[1])

    def draw(self, columns: int, rows: int) -> Drawing:
        look, width, (left, top) = self.desk.look, min(self.width, columns), BOX_MARGIN
        height, self.spots = max(1, rows - 2 * top), []
        body = self.body(max(1, width - 2 * left), height)[:height]
        hints = list(self.hints)
        while hints and width_of(look.hints(hints)) > width - 6:
            hints.pop()
        spots = [Spot(y + top, start + left, end + left, click) for y, start, end, click in self.spots]
        return Drawing(box(look, body, width, self.colour, self.title, self.note, look.hints(hints)), spots)
