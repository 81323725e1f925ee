"""Text and markup that is written in one go, measured once."""

from collections.abc import Sequence

from herdpy.vt.cache import Memo
from herdpy.vt.graphemes import MAX_GRAPHEME_LENGTH, is_loose, may_join, simple_cells
from herdpy.vt.line import from_cells, to_cells
from herdpy.vt.style import LINK_START, MARKUP, RESET, STYLE_AFTER, closing

MAX_MARKUP_PER_CELL = 64


class Run:
    __slots__ = ("cells", "end_style", "joins", "styles", "text", "width")

    def __init__(self, source: str) -> None:
        self.cells: Sequence[str] | None = None
        self.styles: Sequence[str] = ()
        #: Whether it has to be drawn a grapheme at a time.
        self.joins = False
        style = ""
        if "\x1b" in source:
            parts = MARKUP.split(source)
            pieces = parts[::2]
            if parts[-2] != RESET or LINK_START in source:
                for sequence in parts[1::2]:
                    style = STYLE_AFTER[style + sequence]
        else:
            pieces = [source]
        self.end_style = style
        self.text = source + closing(style) if style else source
        simple = simple_cells("".join(pieces))
        if simple is None:
            cells = self.unpack()
            self.joins = any(may_join(piece) for piece in pieces if piece)
            self.joins |= any(is_loose(cell) or len(cell) >= MAX_GRAPHEME_LENGTH for cell in set(cells))
            self.width = len(cells)
        else:
            self.width = len(simple)
        if len(source) > MAX_MARKUP_PER_CELL * (self.width + 1):
            self.text = from_cells(self.unpack(), self.styles)

    def unpack(self) -> Sequence[str]:
        self.cells, self.styles = to_cells(self.text)
        return self.cells


#: `RUNS[style + text]` is the run that writing the text in that style makes.
RUNS = Memo(Run, 6 << 20, bytes_per_char=20)
