"""How much of a terminal is left for panes. The server needs this too, to show them before a client has loaded."""

from herdpy.config.settings import UiSettings
from herdpy.model.geometry import Rect

#: On fewer columns the sidebar hides, and on fewer rows the status bar does.
NARROW_COLUMNS, SHORT_ROWS = 80, 8
#: The collapsed sidebar.
RAIL_WIDTH = 4


def is_narrow(ui: UiSettings, columns: int) -> bool:
    return columns < max(NARROW_COLUMNS, 2 * ui.sidebar_width)


def pane_room(ui: UiSettings, size: tuple[int, int], collapsed: bool, open_though_narrow: bool = False) -> Rect:
    columns, rows = size
    if is_narrow(ui, columns):
        left = min(ui.sidebar_width, columns // 2) * (open_though_narrow and columns >= 20)
    else:
        left = RAIL_WIDTH if collapsed else ui.sidebar_width
    bars = (rows > 1) + (rows >= SHORT_ROWS)
    return Rect(left, min(1, bars), columns - left, rows - bars)
