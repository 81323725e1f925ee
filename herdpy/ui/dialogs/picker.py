"""A list that narrows as the user types, with a preview of what is selected."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, zip_longest
from typing import Any

from herdpy.ui.borders import RULE
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs import fuzzy
from herdpy.ui.dialogs.base import ENTER_KEYS, Dialog
from herdpy.ui.dialogs.line_editor import LineEditor
from herdpy.ui.look import BOLD
from herdpy.ui.sheet import Spot
from herdpy.ui.text import clip, fit, over
from herdpy.vt.graphemes import text_width
from herdpy.vt.keys import Key
from herdpy.vt.line import printable, width_of
from herdpy.vt.style import sgr, styled

MAX_ROWS = 30
#: Fewer columns of a detail would say nothing.
MIN_DETAIL = 6
#: From this width on, the preview lies beside the list and not below it.
SIDE_BY_SIDE = 100
_STEPS = {"up": -1, "ctrl+p": -1, "shift+tab": -1, "down": 1, "ctrl+n": 1, "tab": 1}
_PAGES = {"pageup": -1, "pagedown": 1}


@dataclass(eq=False)
class Choice:
    """The label, the detail and the group are anyone's text; `before` and `right` are drawn as they are."""

    label: str
    run: Callable[[], None]
    detail: str = ""
    before: str = ""
    right: str = ""
    #: The heading that it is listed under while nothing is typed.
    group: str = ""
    #: More words that find it.
    also: str = ""
    value: Any = None


class Picker(Dialog):
    width = 76
    hints: Sequence[tuple[str, str]] = (("enter", "choose"), ("↑↓", "move"), ("esc", "close"))
    placeholder = "Type to search"
    #: What shows in place of an empty list.
    empty = "Nothing matches"

    def __init__(
        self,
        desk: Desk,
        title: str,
        choices: Sequence[Choice],
        selected: int = 0,
        keys: Mapping[str, tuple[str, Callable[[Choice | None], None]]] | None = None,
    ) -> None:
        """`keys` are further keys such as "ctrl+d", each with what it does, in words and in deed."""
        super().__init__(desk, title)
        self.editor = LineEditor()
        self._keys = keys or {}
        self.hints = [self.hints[0], *((key, words) for key, (words, _) in self._keys.items()), *self.hints[1:]]
        self._first, self._page = 0, 1
        self.set_choices(choices, selected)

    def set_choices(self, choices: Sequence[Choice], selected: int = 0) -> None:
        self.choices = choices
        self._label_width = max((width_of(each.before + each.label) for each in choices if each.detail), default=0)
        self._filter(selected)

    def _filter(self, selected: int) -> None:
        self.matches = self.matching(self.editor.text)
        self._select(selected)
        self.desk.redraw()

    def matching(self, query: str) -> list[tuple[Choice, Collection[int]]]:
        """The choices to list, each with the characters of its label to stress."""
        if not query.strip():
            return [(choice, ()) for choice in self.choices]
        found = ((each, fuzzy.match(query, each.label, f"{each.detail} {each.also}")) for each in self.choices)
        ranked = sorted(((each, match) for each, match in found if match), key=lambda pair: -pair[1].score)
        return [(each, match.places) for each, match in ranked]

    @property
    def selected(self) -> Choice | None:
        return self.matches[self.index][0] if self.matches else None

    def _select(self, index: int) -> None:
        self.index = max(0, min(index, len(self.matches) - 1))
        self.selection_changed()

    def selection_changed(self) -> None:
        """For a subclass to fetch a preview, say. It is first called from the constructor."""

    def query_changed(self) -> None:
        self._filter(0)

    def preview(self, width: int, height: int) -> list[str] | None:
        """Lines about the selected choice. None, always, for a picker that has no preview."""
        return None

    def choose(self, choice: Choice | None) -> None:
        if choice:
            self.close()
            choice.run()

    def scroll(self, step: int) -> None:
        self._select(self.index + step)

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self.query_changed()

    def press(self, key: Key) -> None:
        name, query = key.name, self.editor.text
        if name in self._keys:
            self._keys[name][1](self.selected)
        elif name in ENTER_KEYS:
            self.choose(self.selected)
        elif name in _STEPS:
            self._select((self.index + _STEPS[name]) % max(1, len(self.matches)))
        elif name in _PAGES:
            self.scroll(_PAGES[name] * self._page)
        else:
            super().press(key)
            self.editor.press(key)
            if self.editor.text != query:
                self.query_changed()

    def _label(self, index: int, room: int) -> str:
        """A long one starts so late that what matched shows."""
        (choice, places), look = self.matches[index], self.desk.look
        text, first = printable(choice.label), 0
        if places and text_width(text) > room <= text_width(text[: max(places) + 1]):
            first = max(0, min(min(places) - room // 6, text_width(text) - room + 1))
        runs = groupby(enumerate(text[first:], first), lambda pair: pair[0] in places)
        return "…" * bool(first) + "".join(
            styled(look.accent + sgr("1;4") if hit else BOLD * (index == self.index), "".join(c for _, c in run))
            for hit, run in runs
        )

    def _row(self, index: int, width: int, label_width: int) -> str:
        """Where there is no room for all, the detail gives way first, and the label last."""
        choice, look, width = self.matches[index][0], self.desk.look, width - 2
        right = clip(choice.right, max(width // 3, width - width_of(choice.before + printable(choice.label)) - 1))
        room = width - width_of(right) - bool(right)
        left = choice.before + self._label(index, room - width_of(choice.before))
        column = max(label_width, width_of(left))
        if choice.detail and room - column - 2 >= min(MIN_DETAIL, len(choice.detail)):
            left = f"{fit(left, column)}  {styled(look.muted, printable(choice.detail))}"
        row = f"{fit(left, room)}{' ' * bool(right)}{right} "
        return over(look.highlight, styled(look.accent, "▌") + row) if index == self.index else f" {row}"

    def _outline(self) -> list[int | str]:
        """The list's rows: indexes of matches, and headings."""
        rows: list[int | str] = []
        heading = ""
        for index, (choice, _) in enumerate(self.matches):
            if choice.group != heading and not self.editor.text.strip():
                heading = choice.group
                rows += ["", heading] if rows else [heading]
            rows.append(index)
        return rows

    def _list(self, width: int, height: int, top: int) -> list[str]:
        rows, look, self._page = self._outline(), self.desk.look, height
        at = rows.index(self.index) if rows else 0
        self._first = max(0, at - height + 1, min(self._first, at - 1, len(rows) - height))
        lines = [] if rows else [styled(look.muted, f" {printable(self.empty)}")]
        label_width = self._label_width if self._label_width <= width // 2 else width // 3
        for y, row in enumerate(rows[self._first : self._first + height], start=top):
            if isinstance(row, int):
                self.spots.append(Spot(y, 0, width, partial(self.choose, self.matches[row][0])))
                lines.append(self._row(row, width, label_width))
            else:
                lines.append(styled(look.muted + BOLD, printable(row)))
        return lines + [""] * (height - len(lines))

    def wanted_rows(self) -> int:
        """It does not depend on what is typed, so that the box keeps still."""
        return len(self.choices) + max(0, 2 * len({choice.group for choice in self.choices} - {""}) - 1)

    def body(self, width: int, height: int) -> list[str]:
        look = self.desk.look
        line, column = self.editor.draw(width, look, self.placeholder)
        self.caret = (column, 0)
        self.note = styled(look.muted, f"{self.index + 1}/{len(self.matches)}") if self.matches else ""
        room = max(1, min(MAX_ROWS, height - 2 - 2 * (height > 16)))
        rows = max(1, min(room, self.wanted_rows()))
        if width >= SIDE_BY_SIDE and (preview := self.preview(width - width * 2 // 5 - 3, room)) is not None:
            left, rule = width * 2 // 5, styled(look.border, " │ ")
            pairs = zip_longest(self._list(left, room, 2), preview[:room], fillvalue="")
            return [line, RULE, *(fit(row, left) + rule + shown for row, shown in pairs)]
        above = min(rows, room // 2)
        if room >= 8 and (preview := self.preview(width, below := room - above - 1)) is not None:
            return [line, RULE, *self._list(width, above, 2), RULE, *(preview + [""] * below)[:below]]
        return [line, RULE, *self._list(width, rows, 2)]
