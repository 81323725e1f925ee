"""Questions for the user's terminal, its answers, and what panes have for it."""

import os
import re
from collections.abc import Callable

from herdpy.protocol.command import Command, Json
from herdpy.protocol.commands.client import ClientHost
from herdpy.ui.host import HostTerminal
from herdpy.ui.host_alerts import guess_terminal, spell
from herdpy.vt import colours
from herdpy.vt.alerts import Alert
from herdpy.vt.line import printable

#: The background comes last: programs hear of a change from light to dark then, and ask for the rest.
_ASK_COLOURS = "".join(f"\x1b]{name};?\x1b\\" for name in (*(f"4;{index}" for index in range(16)), 10, 11))
_VERSION_REPLY = "\x1bP>|"
_colour_reply = re.compile(r"\x1b\](?:(1[01])|4;([0-9]{1,2}));([^\a\x1b]*)").match
_cell_size_reply = re.compile(r"\x1b\[6;([1-9][0-9]{0,2});([1-9][0-9]{0,2})t").match
_DYNAMIC = {"10": colours.FOREGROUND, "11": colours.BACKGROUND}


class HostTalk:
    def __init__(self, host: HostTerminal, send: Callable[[Command], None], on_colours: Callable[[], None]) -> None:
        self.known = colours.Host()
        #: Whether the terminal can show an update all at once.
        self.synchronized = False
        self._terminal = guess_terminal(os.environ)
        self._host = host
        self._send = send
        self._on_colours = on_colours

    def ask(self) -> None:
        self._host.write(f"{_ASK_COLOURS}\x1b[16t\x1b[>0q")
        if self._terminal != "Apple_Terminal":  # It prints the end of this question.
            self._host.write("\x1b[?2026$p")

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
        elif reply.startswith(_VERSION_REPLY):
            self._terminal = reply.removeprefix(_VERSION_REPLY)
        elif reply.startswith("\x1b[?997;"):
            self._host.write(_ASK_COLOURS)

    def set_title(self, title: str) -> None:
        self._host.write(f"\x1b]2;{printable(title)}\x1b\\")

    def alert(self, alert: Json) -> None:
        if alert["kind"] == "cursor_colour":
            self._host.colour_cursor(printable(alert["text"]))
        else:
            self._host.write(spell(Alert(**alert), self._terminal))
