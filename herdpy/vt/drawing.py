"""Writing text at the cursor: whole runs where they fit, graphemes where they do not."""

from collections.abc import Sequence

from herdpy.vt import modes
from herdpy.vt.editing import EditingScreen
from herdpy.vt.graphemes import JOINER, SPACER, extend, grapheme_cells, simple_cells, unit_width, units
from herdpy.vt.run import RUNS
from herdpy.vt.style import spans

ASCII = "B"
CHARSETS = {
    "0": str.maketrans("_`abcdefghijklmnopqrstuvwxyz{|}~", " ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·"),
    "A": str.maketrans("#", "£"),
}


class DrawingScreen(EditingScreen):
    #: The names of the sets G0 to G3; pyte's `charset` says which one is in use.
    charsets: list[str]
    #: The set that the next character alone comes from.
    single_shift: int | None
    #: Whether text lands as it is: no charset translates it, and it pushes nothing aside.
    verbatim: bool

    def update_verbatim(self) -> None:
        translated = self.single_shift is not None or self.charsets[self.charset] != ASCII
        self.verbatim = not translated and modes.INSERT not in self.mode

    def designate_charset(self, slot: int, name: str) -> None:
        self.charsets[slot] = name if name in CHARSETS else ASCII
        self.update_verbatim()

    def lock_charset(self, slot: int) -> None:
        self.charset = slot
        self.update_verbatim()

    def shift_in(self) -> None:
        self.lock_charset(0)

    def shift_out(self) -> None:
        self.lock_charset(1)

    def shift_once(self, slot: int) -> None:
        self.single_shift = slot
        self.update_verbatim()

    def draw(self, data: str) -> None:
        """Write printable text, which may have SGR in it."""
        source = self.style + data
        run = RUNS[source]
        cursor = self.cursor
        end = cursor.x + run.width
        if end > self.columns or run.joins or not self.verbatim:
            for style, text in spans(source):
                self._draw_span(self._translate(text), style)
        elif run.width:
            self.rows[cursor.y].write(cursor.x, run)
            cursor.x = end
        self.style = run.end_style

    def repeat(self, count: int) -> None:
        if before := self.rows[self.cursor.y].grapheme_before(self.cursor.x):
            grapheme, width, _ = before
            count = min(count, self.columns * self.lines)
            self._draw_cells(grapheme_cells(grapheme, width) * count, self.style)

    def _translate(self, text: str) -> str:
        if self.verbatim:
            return text
        first = ""
        if self.single_shift is not None:
            first, text = text[0].translate(CHARSETS.get(self.charsets[self.single_shift], {})), text[1:]
            self.single_shift = None
            self.update_verbatim()
        return first + text.translate(CHARSETS.get(self.charsets[self.charset], {}))

    def _draw_span(self, text: str, style: str) -> None:
        cells = simple_cells(text)
        if cells is not None:
            self._draw_cells(cells, style)
            return
        for unit in units(text):
            if simple_cells(unit) is None and self._join(unit):
                continue
            if len(unit) == 2:
                self._join(JOINER)
            if width := unit_width(unit):
                self._draw_cells(grapheme_cells(unit[-1], width), style)

    def _join(self, unit: str) -> bool:
        """Add a unit to the grapheme before the cursor, if it belongs there."""
        cursor = self.cursor
        row = self.rows[cursor.y]
        if not (before := row.grapheme_before(cursor.x)):
            return False
        grapheme, width, style = before
        joined = extend(grapheme, width, unit)
        if joined is None:
            return False
        start = cursor.x - width
        if joined[1] == width:
            row.replace(start, cursor.x, grapheme_cells(*joined), [style] * width)
            return True
        if cursor.x == self.columns or modes.INSERT in self.mode:
            row.replace(start, cursor.x, (), ())
        cursor.x = start
        self._draw_cells(grapheme_cells(*joined), style)
        return True

    def _draw_cells(self, cells: Sequence[str], style: str) -> None:
        cursor = self.cursor
        start = 0
        while start < len(cells):
            end = min(start + max(0, self.columns - cursor.x), len(cells))
            if end < len(cells) and cells[end] == SPACER:
                end -= 1
            if end == start:
                self._make_room(2 if SPACER in cells[start : start + 2] else 1)
                continue
            if modes.INSERT in self.mode:
                self.insert_characters(end - start)
            self.rows[cursor.y].put(cursor.x, cells[start:end], style)
            cursor.x += end - start
            start = end

    def _make_room(self, width: int) -> None:
        if modes.AUTOWRAP in self.mode:
            self.rows[self.cursor.y].wrapped = True
            self.cursor.x = 0
            self.next_row("")
        else:
            self.cursor.x = min(self.column, self.columns - width)
