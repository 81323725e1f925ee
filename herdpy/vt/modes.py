"""Terminal modes, numbered as pyte does: a private mode is its number shifted left by five."""

from pyte.modes import DECAWM, DECCOLM, DECOM, DECSCNM, DECTCEM, IRM, LNM


def private(number: int) -> int:
    return number << 5


def numbered(number: int, is_private: bool) -> int:
    """The mode that a sequence names; 0 for an ANSI number that would pass for a private mode."""
    if is_private:
        return private(number)
    return number if number < private(1) else 0


INSERT = IRM
NEWLINE = LNM
COLUMNS_132 = DECCOLM
REVERSE_VIDEO = DECSCNM
ORIGIN = DECOM
AUTOWRAP = DECAWM
CURSOR_VISIBLE = DECTCEM
APPLICATION_CURSOR = private(1)
CURSOR_BLINK = private(12)
ALLOW_132_COLUMNS = private(40)
REVERSE_WRAP = private(45)
APPLICATION_KEYPAD = private(66)
BACKSPACE_IS_BS = private(67)
FOCUS_EVENTS = private(1004)
ALTERNATE_SCROLL = private(1007)
REVERSE_WRAP_ANY_ROW = private(1045)
SAVE_CURSOR = private(1048)
BRACKETED_PASTE = private(2004)
SYNCHRONIZED = private(2026)
GRAPHEMES = private(2027)
THEME_REPORTS = private(2031)
SIZE_REPORTS = private(2048)

ALTERNATE_SCREEN = private(47)
ALTERNATE_CLEARED_ON_EXIT = private(1047)
ALTERNATE_WITH_CURSOR = private(1049)
ALTERNATE_SCREENS = {ALTERNATE_SCREEN, ALTERNATE_CLEARED_ON_EXIT, ALTERNATE_WITH_CURSOR}

MOUSE_PRESSES = private(9)
MOUSE_BUTTONS = private(1000)
MOUSE_DRAGS = private(1002)
MOUSE_MOTION = private(1003)
MOUSE_TRACKING = {MOUSE_PRESSES, MOUSE_BUTTONS, MOUSE_DRAGS, MOUSE_MOTION}

MOUSE_UTF8 = private(1005)
MOUSE_SGR = private(1006)
MOUSE_URXVT = private(1015)
MOUSE_PIXELS = private(1016)
MOUSE_ENCODINGS = {MOUSE_UTF8, MOUSE_SGR, MOUSE_URXVT, MOUSE_PIXELS}

DEFAULTS = frozenset({AUTOWRAP, CURSOR_VISIBLE, ALTERNATE_SCROLL})

#: The modes that a program can set, reset and ask about.
SUPPORTED = frozenset(
    {INSERT, NEWLINE, REVERSE_VIDEO, ORIGIN, APPLICATION_CURSOR, CURSOR_BLINK, ALLOW_132_COLUMNS}
    | {REVERSE_WRAP, APPLICATION_KEYPAD, BACKSPACE_IS_BS, FOCUS_EVENTS, REVERSE_WRAP_ANY_ROW, SAVE_CURSOR}
    | {BRACKETED_PASTE, SYNCHRONIZED, THEME_REPORTS, SIZE_REPORTS}
    | DEFAULTS
    | ALTERNATE_SCREENS
    | MOUSE_TRACKING
    | MOUSE_ENCODINGS
)
