"""Operating system commands: titles, directories, links, colours, notifications and the clipboard."""

import re
from collections import deque
from collections.abc import Callable
from functools import partial

from herdpy.vt import colours
from herdpy.vt.alerts import Alert, Alerts
from herdpy.vt.colours import Host, Rgb, format_colour, parse_colour
from herdpy.vt.line import printable
from herdpy.vt.screen import Screen
from herdpy.vt.style import STYLE_AFTER, link

MAX_TEXT_LENGTH = 1024
MAX_URL_LENGTH = 16384
MAX_TITLE_STACK = 10
MAX_COLOURS_AT_ONCE = 256

_DYNAMIC_COLOURS = {10: colours.FOREGROUND, 11: colours.BACKGROUND, 12: colours.CURSOR}
_is_base64 = re.compile("[A-Za-z0-9+/]+={0,2}").fullmatch
_is_conemu_command = re.compile(r"[0-9]{1,2}(;|\Z)").match


def _text(value: str) -> str:
    return printable(value[:MAX_TEXT_LENGTH])


def _palette_index(value: str) -> int | None:
    return int(value) if value.isascii() and value.isdigit() and len(value) < 4 and int(value) < 256 else None


class Commands:
    def __init__(self, screen: Screen, host: Host, reply: Callable[[str], None]) -> None:
        self._screen = screen
        self._host = host
        self._reply = reply
        self._terminator = "\a"
        self.alerts = Alerts()
        self.titles: deque[str] = deque(maxlen=MAX_TITLE_STACK)
        #: The file: URL that the shell last reported.
        self.directory_url = ""
        #: The colours that the program has changed.
        self.palette: dict[int, Rgb] = {}
        #: By number. Others may add theirs; a handler runs in order with the output around it.
        self.handlers: dict[str, Callable[[str], object]] = {
            "0": self._set_title,
            "2": self._set_title,
            "4": self._palette_colours,
            "7": self._set_directory,
            "8": self._set_link,
            "9": self._notify,
            "52": self._set_clipboard,
            "104": self._reset_palette,
            "777": self._notify_with_title,
        }
        for number, index in _DYNAMIC_COLOURS.items():
            self.handlers[str(number)] = partial(self._dynamic_colours, number)
            self.handlers[str(number + 100)] = partial(self._reset_colour, index)

    def run(self, body: str, terminator: str) -> None:
        number, _, argument = body.partition(";")
        if handler := self.handlers.get(number):
            self._terminator = terminator
            handler(argument)

    def bell(self) -> None:
        self.alerts.add(Alert("bell"))

    def push_title(self) -> None:
        self.titles.append(self._screen.title)

    def pop_title(self) -> None:
        if self.titles:
            self._screen.set_title(self.titles.pop())

    def _set_title(self, title: str) -> None:
        self._screen.set_title(_text(title))

    def _set_directory(self, url: str) -> None:
        self.directory_url = url[:MAX_URL_LENGTH]

    def _set_link(self, argument: str) -> None:
        parameters, _, uri = argument.partition(";")
        identifier = next((part[3:] for part in parameters.split(":") if part.startswith("id=")), "")
        self._screen.style = STYLE_AFTER[self._screen.style + link(identifier, uri)]

    def _notify(self, text: str) -> None:
        if not _is_conemu_command(text):
            self.alerts.add(Alert("notification", _text(text)))

    def _notify_with_title(self, argument: str) -> None:
        kind, title, text = (*argument.split(";", 2), "", "")[:3]
        if kind == "notify":
            self.alerts.add(Alert("notification", _text(text), _text(title)))

    def _set_clipboard(self, argument: str) -> None:
        selections, _, data = argument.partition(";")
        data = "".join(data.split())
        if _is_base64(data):  # "?" would read the clipboard, which no program may do.
            self.alerts.add(Alert("clipboard", data, "p" if selections == "p" else "c"))

    def _colour(self, index: int, spec: str, name: str) -> None:
        if spec == "?":
            colour = self.palette.get(index) or self._host.colour(index)
            self._reply(f"\x1b]{name};{format_colour(colour)}{self._terminator}")
        elif parsed := parse_colour(spec):
            self.palette[index] = parsed

    def _palette_colours(self, argument: str) -> None:
        parts = argument.split(";", 2 * MAX_COLOURS_AT_ONCE)
        for index, spec in zip(map(_palette_index, parts[::2]), parts[1::2], strict=False):
            if index is not None:
                self._colour(index, spec, f"4;{index}")

    def _dynamic_colours(self, first: int, argument: str) -> None:
        for number, spec in zip(range(first, max(_DYNAMIC_COLOURS) + 1), argument.split(";", 3), strict=False):
            self._colour(_DYNAMIC_COLOURS[number], spec, str(number))

    def _reset_colour(self, index: int, _argument: str) -> None:
        self.palette.pop(index, None)

    def _reset_palette(self, argument: str) -> None:
        for index in map(_palette_index, argument.split(";", MAX_COLOURS_AT_ONCE)) if argument else range(256):
            if index is not None:
                self.palette.pop(index, None)
