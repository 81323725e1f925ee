"""Where everything lies on the screen, and drawing what surrounds and covers the panes."""

import asyncio
import time
from collections.abc import Callable

from textual.geometry import Region
from textual.widget import Widget

from herdpy.config.room import RAIL_WIDTH, is_narrow, pane_room
from herdpy.protocol.view import View
from herdpy.ui.borders import BorderStyles
from herdpy.ui.desk import Desk
from herdpy.ui.pane_area import PaneArea
from herdpy.ui.sheet import Drawing, Sheet
from herdpy.ui.sidebar import Sidebar, waited
from herdpy.ui.status_bar import draw_status_bar
from herdpy.ui.tab_bar import draw_tab_bar
from herdpy.vt.line import width_of


class Chrome:
    def __init__(
        self, desk: Desk, area: PaneArea, size: tuple[int, int], session: str, move_cursor: Callable[[], None]
    ) -> None:
        self.area = area
        self.side, self.tab_bar, self.status_bar = Sheet("bars"), Sheet("bars"), Sheet("bars")
        self.dialog, self.notices = Sheet("dialog"), Sheet("notices")
        self._desk = desk
        self._session = session
        self._move_cursor = move_cursor
        self._caret: tuple[int, int] | None = None
        self._sidebar = Sidebar(desk.run)
        self._columns, self._rows = size
        self._collapsed = desk.preferences.settings.ui.sidebar_start_collapsed
        self._open_though_narrow = self._after_prefix = self._hinting = False
        self._hint_timer: asyncio.TimerHandle | None = None
        self._age_timer: asyncio.TimerHandle | None = None
        self._due: asyncio.Handle | None = None
        #: What each bar was last drawn from.
        self._drawn_from: dict[Sheet, object] = {}
        self._place_area()

    @property
    def widgets(self) -> tuple[Widget, ...]:
        return self.area, self.side, self.tab_bar, self.status_bar, self.dialog, self.notices

    def covers(self) -> list[Region]:
        return [sheet.place for sheet in (self.dialog, self.notices) if sheet.place]

    def sheet_at(self, x: int, y: int) -> Sheet | None:
        from_the_top = (self.notices, self.dialog, self.side, self.tab_bar, self.status_bar)
        return next((sheet for sheet in from_the_top if sheet.place.contains(x, y)), None)

    @property
    def cursor(self) -> tuple[int, int] | None:
        if dialog := self._desk.dialog:
            return (self.dialog.place.offset + dialog.cursor) if dialog.cursor and self.dialog.place else None
        cursor = self.area.cursor
        return None if cursor and any(cover.contains(*cursor) for cover in self.covers()) else cursor

    def toggle_sidebar(self) -> None:
        if is_narrow(self._desk.preferences.settings.ui, self._columns):
            self._open_though_narrow = not self._open_though_narrow
        else:
            self._collapsed = not self._collapsed
        self.redraw()

    def scroll_sidebar(self, step: int) -> None:
        most = len(self._desk.view["workspaces"]) + len(self._desk.view["agents"]) if self._desk.view else 0
        self._sidebar.scroll = max(-most, min(self._sidebar.scroll + step, most))

    def resize(self, size: tuple[int, int]) -> None:
        self._columns, self._rows = size
        self._draw()

    def show_view(self, view: View) -> None:
        if self._desk.view and self._desk.view["workspace_id"] != view["workspace_id"]:
            self._sidebar.scroll = 0
        self._desk.view = view
        self.area.set_view(view)
        self.redraw()

    def show_prefix(self, after_prefix: bool) -> None:
        self._after_prefix, self._hinting = after_prefix, False
        if self._hint_timer:
            self._hint_timer.cancel()
        if after_prefix:
            delay = self._desk.preferences.settings.ui.hint_delay_ms / 1000
            self._hint_timer = asyncio.get_running_loop().call_later(delay, self._show_hints)
        self.redraw()

    def _show_hints(self) -> None:
        self._hinting = True
        self.redraw()

    def redraw(self) -> None:
        """Once, after all the input that has arrived."""
        self._due = self._due or asyncio.get_running_loop().call_soon(self._draw)

    def _place_area(self) -> None:
        ui, size = self._desk.preferences.settings.ui, (self._columns, self._rows)
        self.area.move_to(Region(*pane_room(ui, size, self._collapsed, self._open_though_narrow)))

    def _draw(self) -> None:
        self._due = None
        self._place_area()
        if self.area.canvas.styles.look != self._desk.look:
            self.area.canvas.styles = BorderStyles(self._desk.look)
            self.area.refresh()
        if view := self._desk.view:
            self._draw_sidebar(view)
            self._draw_bars(view)
        self._draw_dialog()
        self._draw_notices()
        before, self._caret = self._caret, self.cursor if self._desk.dialog else None
        if before and self._caret and before != self._caret:  # An arrow key changes no line, so nothing else would.
            self._move_cursor()

    def _is_stale(self, sheet: Sheet, *sources: object) -> bool:
        before, self._drawn_from[sheet] = self._drawn_from.get(sheet), (sources, self.area.place, self._desk.look)
        return before != self._drawn_from[sheet]

    def _draw_sidebar(self, view: View) -> None:
        width, height, now = self.area.place.x, self.area.place.bottom, time.time()
        waits = [wait for agent in view["agents"] if width > RAIL_WIDTH and (wait := waited(agent, now))]
        if self._age_timer:
            self._age_timer.cancel()
        if waits:
            self._age_timer = asyncio.get_running_loop().call_later(min(wait[1] for wait in waits), self.redraw)
        focus = view["workspace_id"], view["agents"] and view["pane_id"], self._sidebar.scroll
        if self._is_stale(self.side, view["workspaces"], view["agents"], focus, [wait[0] for wait in waits]):
            drawing = self._sidebar.draw(view, width, height, self._desk.look, now) if width else Drawing()
            self.side.show(Region(0, 0, width, height), drawing)

    def _draw_bars(self, view: View) -> None:
        desk, room = self._desk, self.area.place
        tabs = draw_tab_bar(view, room.width, desk.look, room.x <= RAIL_WIDTH, desk.run)
        self.tab_bar.show(Region(room.x, 0, room.width, room.y), tabs)
        keymap, rows = desk.preferences.keymap, self._rows - room.bottom
        if self._is_stale(self.status_bar, view["hints"], view["agents"], keymap, self._after_prefix, rows):
            status = draw_status_bar(view, self._columns, desk.preferences, self._after_prefix, self._session, desk.run)
            self.status_bar.show(Region(0, room.bottom, self._columns, rows), status)

    def _draw_dialog(self) -> None:
        desk, height = self._desk, self.area.place.bottom
        if self._hinting:
            from herdpy.ui.hint_panel import draw_hint_panel

            drawing, low = draw_hint_panel(desk.preferences.keymap, self._columns, height, desk.look), True
        elif desk.dialog:
            drawing, low = desk.dialog.draw(self._columns, height), desk.dialog.lies_low
        else:
            self.dialog.hide()
            return
        width, rows = width_of(drawing.lines[0]), min(len(drawing.lines), height)
        top = height - rows if low else min(height - rows, max(1, (height - rows) // 3))
        self.dialog.show(Region((self._columns - width) // 2, top, width, rows), drawing)

    def _draw_notices(self) -> None:
        if not self._desk.toasts:
            self.notices.hide()
            return
        drawing = self._desk.toasts.draw(self._columns, max(1, self.area.place.height - 1), self._desk.look)
        width, rows = width_of(drawing.lines[0]), len(drawing.lines)
        top, cursor = max(0, self.area.place.bottom - rows - 1), self.area.cursor
        low = Region(max(0, self._columns - width - 1), top, width, rows)
        places = [low, low._replace(y=min(top, self.area.place.y + 1))]
        if cursor and cursor[1] >= top - 1:  # Out of the way of what is being typed.
            places.reverse()
        if free := [place for place in places if not (self.dialog.place and place.overlaps(self.dialog.place))]:
            self.notices.show(free[0], drawing)
        elif self._desk.toasts.seen:
            self.notices.hide()
        else:
            self.notices.show(low, drawing)
