"""The plain path: every token of the output acts on the screen."""

from functools import partial
from typing import Any

from herdpy.vt import modes
from herdpy.vt.cache import Memo
from herdpy.vt.colours import Host
from herdpy.vt.history import History
from herdpy.vt.osc import Commands
from herdpy.vt.reports import Reports
from herdpy.vt.screen import Screen
from herdpy.vt.sequences import Action, bind, ignore
from herdpy.vt.style import SGR
from herdpy.vt.tokenizer import Tokenizer, is_complete, is_string, is_too_long

MAX_REPLIES = 4096
ACTION_CACHE_BYTES = 2 << 20


def _ends_in_text(run: str) -> bool:
    return bool(run) and (run[-1] != "m" or not SGR.fullmatch(run, max(0, run.rfind("\x1b"))))


class Emulator:
    def __init__(self, columns: int, lines: int, history: History, host: Host) -> None:
        self.screen = Screen(columns, lines, history)
        self.tokenizer = Tokenizer()
        self.reports = Reports(self.screen, host, self.reply)
        self.commands = Commands(self.screen, host, self.reply)
        self.after_text = False
        self._replies: list[str] = []
        self._actions = Memo(self._bind, ACTION_CACHE_BYTES, bytes_per_char=24)

    def emulate(self, data: bytes) -> None:
        tokens, draw = self.tokenizer.feed(data), self.screen.draw
        if run := tokens[0]:
            draw(run)
        elif self.after_text:
            run = " "
        for act, next_run in zip(map(self._actions.__getitem__, tokens[1::2]), tokens[2::2], strict=True):
            if (repeats := act()) and _ends_in_text(run):
                self.screen.repeat(repeats)
            if run := next_run:
                draw(run)
        self.after_text = _ends_in_text(run)

    def repeat(self, count: int = 0) -> int:
        """REP acts only straight after a character, which `emulate` alone knows."""
        return count or 1

    def reply(self, text: str) -> None:
        if len(self._replies) < MAX_REPLIES:
            self._replies.append(text)

    def take_replies(self) -> bytes:
        """What the program's questions got for answers since the last call."""
        replies, self._replies = self._replies, []
        return "".join(replies).encode()

    def _bind(self, sequence: str) -> Action:
        if not is_string(sequence):
            return bind(sequence, self._find)
        if is_too_long(sequence) or not is_complete(sequence):
            return ignore
        terminator = "\a" if sequence[-1] == "\a" else "\x1b\\"
        body = sequence[2 : -len(terminator)]
        if sequence[1] == "]":
            return partial(self.commands.run, body, terminator)
        return partial(self.reports.device_control, body) if sequence[1] == "P" else ignore

    def _find(self, name: str) -> Any:
        if name == "bell":
            return self.commands.bell
        if name.startswith("report_"):
            return getattr(self.reports, name)
        return getattr(self if name in ("repeat", "reset", "set_mode", "window_operation") else self.screen, name)

    def reset(self) -> None:
        self.screen.reset()
        self.commands.palette.clear()

    def set_mode(self, *numbers: int, **kwargs: bool) -> None:
        self.screen.set_mode(*numbers, **kwargs)
        if kwargs and 2048 in numbers:
            self.report_resize()

    def report_resize(self) -> None:
        if modes.SIZE_REPORTS in self.screen.mode:
            self.reports.report_size(48)

    def window_operation(self, operation: int = 0, which: int = 0) -> None:
        icon_only = which == 1
        if operation == 22 and not icon_only:
            self.commands.push_title()
        elif operation == 23 and not icon_only:
            self.commands.pop_title()
        elif operation < 22:
            self.reports.report_size(operation)
