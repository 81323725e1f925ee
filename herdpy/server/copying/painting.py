"""The picture of a viewport, with its selection, its matches and the search that is being typed."""

import re
from collections import defaultdict

from herdpy.server.copying import finding
from herdpy.server.copying.selection import Selection, whole
from herdpy.server.copying.viewport import Viewport
from herdpy.vt.graphemes import text_width
from herdpy.vt.line import Line, cut, from_cells, to_cells
from herdpy.vt.screen import Picture
from herdpy.vt.style import sgr
from herdpy.vt.transcript import Place

#: From a column up to another, in a style.
Mark = tuple[int, int, str]

SELECTED, MATCH, CURRENT_MATCH = sgr("7"), sgr("30;43"), sgr("1;30;45")


def _marked(row: Line, marks: list[Mark], columns: int) -> Line:
    if not marks:
        return row
    cells, styles = to_cells(row.padded(min(columns, max(end for _, end, _ in marks))))
    for start, end, style in marks:
        part = whole(cells, start, end)
        styles[part] = [style] * len(styles[part])
    return row._replace(text=from_cells(cells, styles), width=len(cells))


def _match_marks(view: Viewport, pattern: re.Pattern[str]) -> dict[Place, list[Mark]]:
    page, first, last = view.page, view.point_at(0, 0), view.point_at(view.page.columns, view.height - 1)
    marks: dict[Place, list[Mark]] = defaultdict(list)
    for line in range(first.line, last.line + 1):
        for start, end in finding.spans(page, pattern, line):
            if (line, end) <= first or (line, start) > last:
                continue
            style = CURRENT_MATCH if (line, start) == view.cursor else MATCH
            (top, left), (bottom, right) = (page.spelling(line).position_of(at) for at in (start, max(start, end - 1)))
            for row in range(top, bottom + 1):
                stop = right + 1 if row == bottom else page.rows_of(line)[row].width
                marks[Place(line, row)].append((left if row == top else 0, stop, style))
    return marks


def paint(view: Viewport, selection: Selection | None, pattern: re.Pattern[str] | None) -> Picture:
    page, shown = view.page, view.rows()
    marks = _match_marks(view, pattern) if pattern else {}
    cursor_place, x = page.position_of(view.cursor)
    rows, cursor = [Line()] * view.height, None
    for y, (place, row) in enumerate(shown):
        covered = selection.columns(page, place, row) if selection else None
        rows[y] = _marked(row, marks.get(place, []) + ([(*covered, SELECTED)] if covered else []), page.columns)
        if place == cursor_place:
            cursor = (min(x, page.columns - 1), y)
    return Picture(rows, cursor)


def with_prompt(picture: Picture, text: str, columns: int) -> Picture:
    """The end of the text takes the last row."""
    full_width = text_width(text)
    width = min(full_width, columns - 1)
    row = Line(cut(text, full_width - width, full_width), width)
    return Picture([*picture.rows[:-1], row], (width, len(picture.rows) - 1))
