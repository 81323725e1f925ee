"""Answers to a program's questions about its terminal."""

from collections.abc import Callable

from herdpy import __version__
from herdpy.vt import modes
from herdpy.vt.colours import Host
from herdpy.vt.screen import Screen
from herdpy.vt.style import attributes

#: XTGETTCAP's answers, where they go beyond the terminfo entry or programs ask for them.
CAPABILITIES = {
    "TN": "xterm-256color",
    "name": "xterm-256color",
    "Co": "256",
    "colors": "256",
    "RGB": "8/8/8",
    "Tc": "",
    "Su": "",
    "bce": "",
    "indn": "\x1b[%p1%dS",
    "Ms": "\x1b]52;%p1%s;%p2%s\a",
    "Se": "\x1b[0 q",
    "Ss": "\x1b[%p1%d q",
    "Smulx": "\x1b[4:%p1%dm",
    "Sync": "\x1b[?2026%?%p1%{1}%-%tl%eh%;",
    "setrgbf": "\x1b[38;2;%p1%d;%p2%d;%p3%dm",
    "setrgbb": "\x1b[48;2;%p1%d;%p2%d;%p3%dm",
}
_CAPABILITIES_IN_HEX = {name.encode().hex(): value.encode().hex().upper() for name, value in CAPABILITIES.items()}
#: What a VT220 is asked: there is no printer, keys cannot be defined, and the keyboard's language is unknown.
_DEVICE_STATUS = {15: "13", 25: "21", 26: "27;0"}


class Reports:
    def __init__(self, screen: Screen, host: Host, reply: Callable[[str], None]) -> None:
        self._screen = screen
        self._host = host
        self._reply = reply

    def report_device_attributes(self, request: int = 0) -> None:
        if request == 0:
            self._reply("\x1b[?62;22;52c")  # A VT220 with colour and a clipboard.

    def report_secondary_attributes(self, request: int = 0) -> None:
        if request == 0:
            self._reply("\x1b[>1;10;0c")

    def report_unit_id(self) -> None:
        self._reply("\x1bP!|00000000\x1b\\")

    def report_version(self) -> None:
        self._reply(f"\x1bP>|herdpy {__version__}\x1b\\")

    def _position(self) -> str:
        screen = self._screen
        top = screen.region[0] if modes.ORIGIN in screen.mode else 0
        return f"{screen.cursor.y - top + 1};{screen.column + 1}"

    def report_device_status(self, request: int = 0) -> None:
        if request == 5:
            self._reply("\x1b[0n")
        elif request == 6:
            self._reply(f"\x1b[{self._position()}R")

    def report_private_status(self, request: int = 0) -> None:
        if request == 6:
            self._reply(f"\x1b[?{self._position()}R")
        elif request == 996:
            self.report_theme()
        elif request in _DEVICE_STATUS:
            self._reply(f"\x1b[?{_DEVICE_STATUS[request]}n")

    def report_theme(self) -> None:
        self._reply(f"\x1b[?997;{1 if self._host.dark else 2}n")

    def _mode_state(self, mode: int) -> int:
        if mode == modes.GRAPHEMES:
            return 3  # Always on.
        if mode not in modes.SUPPORTED:
            return 0
        return 1 if mode in self._screen.mode else 2

    def report_mode(self, number: int = 0) -> None:
        self._reply(f"\x1b[{number};{self._mode_state(modes.numbered(number, False))}$y")

    def report_private_mode(self, number: int = 0) -> None:
        self._reply(f"\x1b[?{number};{self._mode_state(modes.private(number))}$y")

    def report_keyboard_flags(self) -> None:
        self._reply(f"\x1b[?{self._screen.own.keyboard_flags[-1]}u")

    def report_key_modifiers(self, resource: int = 0) -> None:
        if resource == 4:
            self._reply(f"\x1b[>4;{self._screen.modify_other_keys}m")

    def report_size(self, request: int) -> None:
        width, height = self._host.cell_pixels
        cells = f"{self._screen.lines};{self._screen.columns}"
        pixels = f"{self._screen.lines * height};{self._screen.columns * width}"
        answers = {11: "1", 14: f"4;{pixels}", 15: f"5;{pixels}", 16: f"6;{height};{width}"}
        answers |= {18: f"8;{cells}", 19: f"9;{cells}", 48: f"48;{cells};{pixels}"}
        if request in answers:
            self._reply(f"\x1b[{answers[request]}t")

    def device_control(self, body: str) -> None:
        if body.startswith("$q"):
            self._report_setting(body[2:])
        elif body.startswith("+q"):
            for name in body[2:].split(";")[:64]:
                self._report_capability(name)

    def _report_setting(self, name: str) -> None:
        screen = self._screen
        top, bottom = screen.region
        value = {
            "m": ";".join(["0", *attributes(screen.style).values()]),
            "r": f"{top + 1};{bottom + 1}",
            " q": str(screen.cursor_shape),
            '"p': "62;1",
            '"q': "0",
        }.get(name)
        self._reply("\x1bP0$r\x1b\\" if value is None else f"\x1bP1$r{value}{name}\x1b\\")

    def _report_capability(self, name: str) -> None:
        value = _CAPABILITIES_IN_HEX.get(name.lower())
        if value is not None:
            self._reply(f"\x1bP1+r{name}{'=' * bool(value)}{value}\x1b\\")
        else:
            # The name is echoed only if it is hex: a program must not be able to type through us.
            is_hex = len(name) <= 64 and not name.strip("0123456789abcdefABCDEF")
            self._reply(f"\x1bP0+r{name * is_hex}\x1b\\")
