"""A live pane: a terminal, and the PTY that feeds it while a shell runs."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from herdpy.errors import HerdpyError
from herdpy.model.geometry import Size
from herdpy.model.records import Pane
from herdpy.protocol.command import Json
from herdpy.protocol.view import AgentStatus
from herdpy.server.pty import Pty
from herdpy.system.processes import Process
from herdpy.system.spawn import set_size
from herdpy.vt import modes
from herdpy.vt.colours import Host
from herdpy.vt.history import Limits
from herdpy.vt.key_encoder import PASTE_END, PASTE_START, encode_key, encode_text
from herdpy.vt.keys import RELEASE, Key
from herdpy.vt.line import printable
from herdpy.vt.terminal import Terminal

#: What ends so soon after a key ended because the user wanted it to.
WISH_S = 2.0
#: How long anything else that ends stays in the save, in case the machine is going down.
GRACE_S = 30.0
SYNCHRONIZED_TIMEOUT_S = 1.0
#: A program that asks questions and never reads the answers gets no more of them.
MAX_UNREAD_REPLY_BYTES = 1 << 20

log = logging.getLogger(__name__)


class Question(NamedTuple):
    """Something that waits in a pane for a key. If a shell runs there, any other input declines it."""

    badge: str
    #: By key name: what it does, in words and in deed.
    answers: dict[str, tuple[str, Callable[[], None]]]
    declined: Callable[[], None] = lambda: None


@dataclass
class AgentState:
    kind: str
    status: AgentStatus = "unknown"
    #: When the status began, in seconds since the epoch.
    since: float = 0
    asks: str = ""


class LivePane:
    def __init__(
        self, record: Pane, size: Size, limits: Limits, host: Host, on_output: Callable[["LivePane"], None]
    ) -> None:
        self.record = record
        self.terminal = Terminal(*size, limits, host)
        self.pty: Pty | None = None
        #: Counts the changes to its screen.
        self.revision = 0
        #: The shell's directory, which is not the record's while that one is missing.
        self.cwd = record.cwd
        #: The processes of the foreground job, leader first; none at a prompt.
        self.foreground: list[Process] = []
        self.shell_name = ""
        self.agent: AgentState | None = None
        self.question: Question | None = None
        #: JSON values that pass to the next server along with the process.
        self.carried: Json = {}
        self.last_key_at = -WISH_S
        self._host = host
        self._on_output = on_output
        self._update_timer: asyncio.TimerHandle | None = None

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def size(self) -> Size:
        return self.terminal.screen.columns, self.terminal.screen.lines

    @property
    def program(self) -> str:
        if self.agent:
            return self.agent.kind
        if not self.foreground:
            return self.shell_name
        leader = self.foreground[0]
        return os.path.basename(leader.argv[0]) if leader.argv else leader.name

    @property
    def has_exited(self) -> bool:
        """Unlike one that still waits for its shell, it asks what to do next."""
        return self.pty is None and self.question is not None

    @property
    def just_had_a_key(self) -> bool:
        return time.monotonic() - self.last_key_at < WISH_S

    @property
    def job_start(self) -> int:
        """The number of the first line that the foreground job can have printed."""
        return int(self.carried.get("job_start", self.terminal.history.end))

    def mark_job_start(self, lines_below_cursor: int = 0) -> None:
        self.carried["job_start"] = self.terminal.screen.cursor_line() + lines_below_cursor

    def _emulate(self, data: bytes) -> None:
        try:
            self.terminal.feed(data)
        except Exception:
            log.exception("pane %s lost some output", self.record.runtime_id)

    def replay(self, data: bytes) -> None:
        """Output that an earlier server has seen: its questions are answered, and its bells rung."""
        screen = self.terminal.screen
        guard, screen.erasable_from = screen.erasable_from, lambda: self.job_start if self.record.agent else None
        self._emulate(data)
        screen.erasable_from = guard
        self.terminal.take_replies()
        self.terminal.commands.alerts.take()

    def feed(self, data: bytes) -> None:
        terminal = self.terminal
        self._emulate(data)
        if (replies := terminal.take_replies()) and self.pty and len(self.pty.unwritten) < MAX_UNREAD_REPLY_BYTES:
            self.pty.write(replies)
        if terminal.screen.held and not self._update_timer:
            self._time_update()
        self.touch()

    def touch(self) -> None:
        self.revision += 1
        self._on_output(self)

    def _time_update(self) -> None:
        held = self.terminal.screen.held
        self._update_timer = asyncio.get_running_loop().call_later(SYNCHRONIZED_TIMEOUT_S, self._end_update, held)

    def _end_update(self, held: object) -> None:
        screen, self._update_timer = self.terminal.screen, None
        if screen.held is held:
            screen.switch_mode(modes.SYNCHRONIZED, False)
            self.touch()
        elif screen.held:
            self._time_update()

    def retire(self) -> None:
        """It has left the session. Whoever heard of it after that would keep it in memory for good."""
        self._on_output = lambda _pane: None

    def say(self, text: str) -> None:
        """Print a dim line of herdpy's own."""
        fresh_line = "\r\n" if self.terminal.screen.cursor.x else ""
        self.feed(f"\x18{fresh_line}\x1b[0m\x1b[K\x1b[0;2m{printable(text)}\x1b[0m\r\n".encode())

    def resize(self, size: Size) -> None:
        if size != self.size:
            self.terminal.resize(*size)
            self.tell_size(size)
            self.feed(b"")

    def tell_size(self, size: Size) -> None:
        if self.pty:
            set_size(self.pty.fd, size, self._host.cell_pixels)

    def report(self, data: bytes) -> None:
        """Send what is not typing, such as a mouse or focus report."""
        if self.pty and data:
            self.pty.write(data)

    def send(self, text: str) -> None:
        if not self.pty:
            raise HerdpyError("pane_exited", f"pane {self.record.runtime_id} has no process; Enter there restarts it")
        if question := self.question:
            self.question = None
            question.declined()
        self.last_key_at = time.monotonic()
        if not self.agent and text.endswith(("\r", "\n")):
            self.mark_job_start(lines_below_cursor=1)
        try:
            self.pty.write(text.encode(errors="surrogateescape"))
        except UnicodeEncodeError:
            raise HerdpyError("invalid_params", "the text holds half of a surrogate pair") from None

    def type(self, text: str) -> None:
        self.send(encode_text(text, self.terminal.keyboard))

    def press(self, key: Key) -> None:
        if self.question and (key.event == RELEASE or key.is_modifier):
            return
        if self.question and (answer := self.question.answers.get(key.name)):
            self.question = None
            answer[1]()
        elif encoded := encode_key(key, self.terminal.keyboard):
            if encoded == "\x03" and self.pty:
                self.pty.make_way_for_interrupt()
            self.send(encoded)

    def paste(self, text: str, first: bool = True, last: bool = True) -> None:
        if modes.BRACKETED_PASTE in self.terminal.screen.mode:
            while PASTE_END in text:  # It would let the rest pass for typing.
                text = text.replace(PASTE_END, "")
            text = PASTE_START * first + text + PASTE_END * last
        self.send(text)
