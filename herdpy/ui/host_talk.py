"""Questions for the user's terminal, its answers, and what panes have for it."""

import re
from collections.abc import Callable

from herdpy.protocol.command import Command, Json
from herdpy.protocol.commands.client import ClientHost
from herdpy.ui.host import HostTerminal
from herdpy.vt import colours
from herdpy.vt.line import printable

_ASK_COLOURS = "".join(f"\x1b]{name};?\x1b\\" for name in (10, 11, *(f"4;{index}" for index in range(16))))
_colour_reply = re.compile(r"\x1b\](?:(1[01])|4;([0-9]{1,2}));([^\a\x1b]*)").match
_cell_size_reply = re.compile(r"\x1b\[6;([1-9][0-9]{0,2});([1-9][0-9]{0,2})t").match
_DYNAMIC = {"10": colours.FOREGROUND, "11": colours.BACKGROUND}


class HostTalk:
    def __init__(self, host: HostTerminal, send: Callable[[Command], None], on_colours: Callable[[], None]) -> None:
        self.known = colours.Host()
        #: Whether the terminal can show an update all at once.
        self.synchronized = False
        self._host = host
        self._send = send
        self._on_colours = on_colours

    def ask(self) -> None:
        self._host.write(f"{_ASK_COLOURS}\x1b[16t\x1b[?2026$p")

    def hear(self, reply: str) -> None:
        if (found := _colour_reply(reply)) and (colour := colours.parse_colour(found[3])):
            index = _DYNAMIC[found[1]] if found[1] else int(found[2])
            self.known.colours[index] = colour
            self._send(ClientHost(colours={index: colour}))
            if index == colours.BACKGROUND:
                self._on_colours()
        elif found := _cell_size_reply(reply):
            self._send(ClientHost(cell_pixels=(int(found[2]), int(found[1]))))
        elif reply in ("\x1b[?2026;1$y", "\x1b[?2026;2$y"):
            self.synchronized = True
        elif reply.startswith("\x1b[?997;"):
            self._host.write(_ASK_COLOURS)

    def set_title(self, title: str) -> None:
        self._host.write(f"\x1b]2;{printable(title)}\x1b\\")

    def alert(self, alert: Json) -> None:
        text, title = printable(alert["text"]), printable(alert["title"])
        if alert["kind"] == "bell":
            self._host.write("\a")
        elif alert["kind"] == "clipboard":
            self._host.write(f"\x1b]52;c;{text}\a")
        else:
            # OSC 9 is the form that most terminals know. A leading number would make it another command.
            self._host.write(f"\x1b]9;{' ' * title[:1].isdigit()}{title or 'herdpy'}: {text}\a")
