"""Rewrapping the primary screen to a new size, with the cursor kept on its text."""

from herdpy.vt.history import History
from herdpy.vt.line import Line, unwrap, wrap


def reflow(
    rows: list[Line], cursor: tuple[int, int], history: History, columns: int, lines: int
) -> tuple[list[Line], tuple[int, int]]:
    """The new rows and the cursor's (x, y). Rows go to the history, or come from it, as needed."""
    x, y = cursor
    was_full = y == len(rows) - 1
    last = max([y, *(index for index, row in enumerate(rows) if row.width)])
    first = y
    while first and rows[first - 1].wrapped:
        first -= 1
    offset = x + sum(row.width for row in rows[first:y])
    unfinished, history.unfinished = history.unfinished, ""
    if first == 0:
        offset += sum(row.width for row in wrap(unfinished, columns))
    cursor_line = sum(not row.wrapped for row in rows[:first])

    wrapped: list[Line] = []
    for index, line in enumerate(unwrap([*rows[:last], rows[last]._replace(wrapped=False)], unfinished)):
        pieces = wrap(line, columns)
        if index == cursor_line:
            x, y = _locate(pieces, offset, columns)
            y += len(wrapped)
        wrapped += pieces

    while was_full and len(wrapped) < lines and history.end > history.start:
        pieces = wrap(history.pop(), columns)
        wrapped[:0] = pieces
        y += len(pieces)
    # Rows below the cursor that do not fit push it to the top edge rather than get lost.
    overflow = max(0, len(wrapped) - lines)
    for row in wrapped[:overflow]:
        history.push(row.unwrapped(), row.wrapped)
    wrapped = wrapped[overflow:]
    return wrapped + [Line()] * (lines - len(wrapped)), (x, max(0, y - overflow))


def _locate(rows: list[Line], offset: int, columns: int) -> tuple[int, int]:
    for y, row in enumerate(rows[:-1]):
        if offset < row.width:
            return offset, y
        offset -= row.width
    pending_wrap = offset == rows[-1].width == columns
    return offset if pending_wrap else min(offset, columns - 1), len(rows) - 1
