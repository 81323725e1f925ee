"""Our `pyte.Screen`: modes, the alternate screen, saved cursors, resets and resizing."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from herdpy.vt import modes
from herdpy.vt.drawing import ASCII, DrawingScreen
from herdpy.vt.history import History
from herdpy.vt.line import Line, unwrap
from herdpy.vt.reflow import reflow
from herdpy.vt.row import Row

MIN_COLUMNS = 2  # A wide character has to fit.
MAX_KEYBOARD_STACK = 16


class SavedCursor(NamedTuple):
    x: int = 0
    y: int = 0
    style: str = ""
    charsets: str = ASCII * 4
    charset: int = 0
    origin: bool = False


@dataclass
class PerScreen:
    """What the primary and the alternate screen each have of their own, besides rows."""

    saved_cursor: SavedCursor = field(default_factory=SavedCursor)
    keyboard_flags: list[int] = field(default_factory=lambda: [0])


class Picture(NamedTuple):
    """What a screen shows. The cursor is (x, y), or None while it is hidden."""

    rows: list[Line]
    cursor: tuple[int, int] | None


class Screen(DrawingScreen):
    def __init__(self, columns: int, lines: int, history: History) -> None:
        self.history = history
        self.erasable_from = lambda: None
        self.rows, self.primary_rows = [], None
        #: Whether a synchronized update that begins now may still be open when somebody looks.
        self.hold_updates = True
        super().__init__(max(MIN_COLUMNS, columns), max(1, lines))
        self.mode = set(modes.DEFAULTS)

    def reset(self) -> None:
        self.style = ""
        self._show_alternate(False)
        self.clear_screen()
        super().reset()
        self.mode = set(modes.DEFAULTS)
        self.saved_modes: dict[int, bool] = {}
        self.per_screen = [PerScreen(), PerScreen()]
        self.alternate_rows: list[Row] = []
        self.modify_other_keys = 0
        self.held: Picture | None = None
        self.soft_reset()

    def soft_reset(self) -> None:
        self.mode -= {modes.INSERT, modes.ORIGIN, modes.APPLICATION_CURSOR, modes.APPLICATION_KEYPAD}
        self.mode -= {modes.REVERSE_WRAP, modes.REVERSE_WRAP_ANY_ROW}
        self.mode |= {modes.AUTOWRAP, modes.CURSOR_VISIBLE}
        self.margins = None
        self.style = ""
        self.cursor_shape = 0
        self.charsets, self.charset, self.single_shift = [ASCII] * 4, 0, None
        self.own.saved_cursor = SavedCursor()
        self.update_verbatim()

    def forget_program(self) -> None:
        """Undo the modes of a program that ended without tidying up. The primary screen's text stays."""
        if self.alternate:
            self.switch_mode(modes.ALTERNATE_WITH_CURSOR, False)
        self.mode, self.alternate_rows = set(modes.DEFAULTS), []
        self.per_screen = [PerScreen(), PerScreen()]
        self.modify_other_keys, self.held, self.title = 0, None, ""
        self.soft_reset()

    @property
    def alternate(self) -> bool:
        return self.primary_rows is not None

    @property
    def own(self) -> PerScreen:
        return self.per_screen[self.alternate]

    def picture(self) -> Picture:
        """What to show: during a synchronized update, the screen as it was before."""
        if self.held:
            return self.held
        cursor = (self.column, self.cursor.y)
        return Picture([row.line() for row in self.rows], cursor if modes.CURSOR_VISIBLE in self.mode else None)

    def primary_lines(self) -> list[str]:
        """The unwrapped lines that follow the scrollback, also from under the alternate screen."""
        rows = self.used_rows(self.primary_rows or self.rows)
        return unwrap((row.line() for row in rows), self.history.unfinished)

    def cursor_line(self) -> int:
        """The number that the line under the cursor will have in the scrollback."""
        y = self.per_screen[0].saved_cursor.y if self.alternate else self.cursor.y
        return self.history.end + sum(not row.wrapped for row in (self.primary_rows or self.rows)[:y])

    def save_cursor(self) -> None:
        cursor, origin = self.cursor, modes.ORIGIN in self.mode
        self.own.saved_cursor = SavedCursor(
            cursor.x, cursor.y, self.style, "".join(self.charsets), self.charset, origin
        )

    def restore_cursor(self) -> None:
        x, y, self.style, charsets, self.charset, origin = self.own.saved_cursor
        self.charsets = list(charsets)
        (self.mode.add if origin else self.mode.discard)(modes.ORIGIN)
        self.cursor.x, self.cursor.y = x, y
        self.ensure_vbounds()
        if self.rows[self.cursor.y].width < self.columns:  # The text that was about to wrap has gone.
            self.cancel_wrap()
        self.update_verbatim()

    def set_cursor_shape(self, shape: int = 0) -> None:
        if shape <= 6:
            self.cursor_shape = shape

    def set_mode(self, *numbers: int, **kwargs: Any) -> None:
        for number in numbers:
            self.switch_mode(modes.numbered(number, bool(kwargs)), True)

    def reset_mode(self, *numbers: int, **kwargs: Any) -> None:
        for number in numbers:
            self.switch_mode(modes.numbered(number, bool(kwargs)), False)

    def save_modes(self, *numbers: int) -> None:
        for mode in modes.SUPPORTED.intersection(map(modes.private, numbers)):
            self.saved_modes[mode] = mode in self.mode

    def restore_modes(self, *numbers: int) -> None:
        for mode in map(modes.private, numbers):
            if mode in self.saved_modes:
                self.switch_mode(mode, self.saved_modes[mode])

    def synchronize(self, on: bool) -> None:
        self.held = self.picture() if on and self.hold_updates else None
        (self.mode.add if on else self.mode.discard)(modes.SYNCHRONIZED)

    def show_cursor(self, on: bool) -> None:
        (self.mode.add if on else self.mode.discard)(modes.CURSOR_VISIBLE)

    def switch_mode(self, mode: int, on: bool) -> None:
        if mode == modes.SYNCHRONIZED:
            self.synchronize(on)
        elif mode in modes.ALTERNATE_SCREENS:
            self._switch_screen(mode, on)
        elif mode == modes.SAVE_CURSOR:
            (self.save_cursor if on else self.restore_cursor)()
        elif mode in modes.MOUSE_TRACKING:
            self.mode -= modes.MOUSE_TRACKING
        elif mode in modes.MOUSE_ENCODINGS and on:
            self.mode -= modes.MOUSE_ENCODINGS
        elif mode == modes.COLUMNS_132 and modes.ALLOW_132_COLUMNS in self.mode:
            # A pane cannot change its width, but programs count on the rest of what this does.
            self.clear_screen()
            self.set_margins()
        if mode in modes.SUPPORTED:
            (self.mode.add if on else self.mode.discard)(mode)
        if mode == modes.ORIGIN:
            self.cursor_position()
        elif mode == modes.INSERT:
            self.update_verbatim()

    def _switch_screen(self, mode: int, on: bool) -> None:
        with_cursor = mode == modes.ALTERNATE_WITH_CURSOR
        if on and with_cursor:
            self.save_cursor()
        if not on and self.alternate and mode == modes.ALTERNATE_CLEARED_ON_EXIT:
            self.erase_in_display(2)
        self._show_alternate(on)
        if with_cursor and on:
            self.erase_in_display(2)
        elif with_cursor:
            self.restore_cursor()
        self.mode -= modes.ALTERNATE_SCREENS
        if on:
            self.mode |= modes.ALTERNATE_SCREENS

    def _show_alternate(self, on: bool) -> None:
        if on and self.primary_rows is None:
            self.primary_rows, self.rows = self.rows, self.alternate_rows or [Row() for _ in self.rows]
            self.alternate_rows = []
        elif not on and self.primary_rows is not None:
            self.alternate_rows, self.rows, self.primary_rows = self.rows, self.primary_rows, None

    def push_keyboard_flags(self, flags: int = 0) -> None:
        stack = self.own.keyboard_flags
        stack.append(flags & 31)
        del stack[:-MAX_KEYBOARD_STACK]

    def pop_keyboard_flags(self, count: int = 0) -> None:
        self.own.keyboard_flags = self.own.keyboard_flags[: -(count or 1)] or [0]

    def set_keyboard_flags(self, flags: int = 0, how: int = 0) -> None:
        stack = self.own.keyboard_flags
        stack[-1] = {2: stack[-1] | flags, 3: stack[-1] & ~flags}.get(how, flags) & 31

    def set_key_modifiers(self, resource: int = 4, level: int = 0) -> None:
        if resource == 4:
            self.modify_other_keys = min(level, 2)

    def resize(self, lines: int | None = None, columns: int | None = None) -> None:
        old_columns, old_lines = self.columns, self.lines
        self.columns, self.lines = max(MIN_COLUMNS, columns or old_columns), lines or old_lines
        if (self.columns, self.lines) == (old_columns, old_lines):
            return
        self.margins, self.held, self.alternate_rows = None, None, []
        self.tabstops = {x for x in self.tabstops if x < self.columns} | self.default_tab_stops(old_columns)
        cursor, saved = self.cursor, self.per_screen[0].saved_cursor
        cursor.x = min(cursor.x, old_columns)
        for own in self.per_screen:
            own.saved_cursor = own.saved_cursor._replace(x=min(own.saved_cursor.x, old_columns - 1, self.columns - 1))
        if self.primary_rows is None:
            self.rows, (cursor.x, cursor.y) = self._reflowed(self.rows, cursor.x, cursor.y)
            return
        x, y = min(saved.x, old_columns), min(saved.y, old_lines - 1)
        self.primary_rows, (x, y) = self._reflowed(self.primary_rows, x, y)
        self.per_screen[0].saved_cursor = saved._replace(x=x, y=y)
        # Programs on the alternate screen draw it again, so it is only cropped.
        top = max(0, cursor.y + 1 - self.lines)
        self.rows = (self.rows + [Row() for _ in range(self.lines)])[top : top + self.lines]
        for row in self.rows:
            row.crop(self.columns)
        cursor.y -= top
        self.ensure_hbounds()

    def _reflowed(self, rows: list[Row], x: int, y: int) -> tuple[list[Row], tuple[int, int]]:
        lines, cursor = reflow([row.line() for row in rows], (x, y), self.history, self.columns, self.lines)
        return [Row(*line) for line in lines], cursor

    def show_history(self) -> None:
        """Fill a fresh screen with the end of the scrollback, and put the cursor below it."""
        cursor = self.cursor
        # A resize may have brought some of it down already.
        self.rows, (cursor.x, cursor.y) = self._reflowed(self.rows[: cursor.y + 1], cursor.x, cursor.y)
