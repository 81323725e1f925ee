"""The panes' text, and plain typing, while Textual loads.

It attaches from a thread, and the app goes on with its connection. Whatever it cannot do waits
for the app, which also meets again, and explains, any refusal.
"""

import os
import select
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Json
from herdpy.system.login import current_login
from herdpy.ui.host import INPUT, HostTerminal

FIRST_FRAME_S = 0.05
PATIENCE_S = 2.0
MAX_WAITING_MESSAGES = 64


class Prelude:
    def __init__(self, host: HostTerminal) -> None:
        #: What shows: the last view, and one frame with all of its rows.
        self.view: Any = None
        self.frame: Any = None
        #: Input that was read and not dealt with.
        self.typed = b""
        self._host = host
        self._stream: socket.socket | None = None
        self._unread = b""
        self._waiting: list[Json] = []
        self._rows: dict[str, dict[int, list[object]]] = {}
        self._origin, self._prefix = (0, 0), ""
        self._drawn = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, connect: Callable[[], socket.socket]) -> None:
        if not self._thread:
            with suppress(HerdpyError):
                self._stream, (self._wake, woken) = connect(), socket.socketpair()
                self._thread = threading.Thread(target=self._run, args=(self._stream, woken), daemon=True)
                self._thread.start()

    def wait_until_drawn(self) -> None:
        """Loading would otherwise compete with the first frame for the interpreter."""
        if self._thread:
            self._drawn.wait(FIRST_FRAME_S)

    def close(self) -> None:
        if self._thread:
            self._wake.close()
            # Once it has drawn, only a slow terminal can keep it, and the stream must never have two readers.
            self._thread.join(None if self.frame else PATIENCE_S)
        if self._stream and not self.frame:
            with suppress(OSError), self._stream:
                self._stream.shutdown(socket.SHUT_RDWR)
            self._stream = None

    def take_connection(self) -> tuple[socket.socket, bytes] | None:
        """The attached stream, once, with what its new reader must be taken to have received."""
        stream, self._stream = self._stream, None
        if stream is None:
            return None
        shown = [{"event": "view", "data": self.view}, {"event": "frame", "data": self.frame}]
        return stream, b"".join(map(framing.encode, shown + self._waiting)) + self._unread

    def _send(self, method: str, request_id: str | None = None, **params: object) -> None:
        assert self._stream
        self._stream.sendall(framing.encode({"id": request_id, "method": method, "params": params}))

    def _run(self, stream: socket.socket, woken: socket.socket) -> None:
        with woken, suppress(OSError, HerdpyError):
            who = {"version": framing.VERSION, "terminal_session": os.getsid(0), "login": current_login()}
            self._send("client.attach_early", "early", terminal_size=self._host.size, **who)
            while self._take_turn(stream, woken.fileno()):
                pass
        self._drawn.set()

    def _take_turn(self, stream: socket.socket, woken: int) -> bool:
        typing = [] if self.typed else [INPUT]
        # Notices are sent once, ahead of the first frame, so an attachment that has begun is seen through to that.
        ready = select.select([stream.fileno(), *([*typing, woken] if self.frame else [])], [], [])[0]
        if stream.fileno() in ready:
            self._unread += (data := stream.recv(1 << 18))
            while b"\n" in self._unread:
                line, _, rest = self._unread.partition(b"\n")
                if not self._hear(framing.decode(line)):
                    return False
                self._unread = rest
            if not data:
                return False
        return woken not in ready and (INPUT not in ready or self._forward(os.read(INPUT, 4096)))

    def _forward(self, data: bytes) -> bool:
        """Any other key may be bound, so it waits for the app, and so does all that follows it."""
        text = data.decode(errors="surrogateescape")
        prefix = " " if self._prefix == "space" else self._prefix
        if text.isprintable() and prefix not in text:
            self._send("client.text", text=text)
        else:
            self.typed = data
        return bool(data)

    def _hear(self, message: Json) -> bool:
        """False leaves this message, and all after it, to the app."""
        event, data = message.get("event"), message.get("data", {})
        if "result" in message:
            self._origin, self._prefix = message["result"]["origin"], message["result"]["prefix"]
        elif event == "view" and (not self.view or _places(data) == _places(self.view)):
            self.view = data
        elif event == "frame":
            self._draw(data)
            self._send("client.ack")
        elif event in ("notice", "alert") and len(self._waiting) < MAX_WAITING_MESSAGES:
            self._waiting.append(message)
        else:
            return False
        return True

    def _draw(self, frame: Json) -> None:
        places, (left, top) = _places(self.view), self._origin
        parts = ["\x1b[?25l"]
        for pane, (x, y, width, _) in places.items():
            for row in frame["rows"].get(pane, []):
                self._rows.setdefault(pane, {})[row[0]] = row
                parts.append(f"\x1b[{top + y + row[0] + 1};{left + x + 1}H{row[3]}\x1b[{width}X\x1b[m{row[1]}")
        if frame["cursor"]:
            (x, y, _, _), (column, line) = places[self.view["pane_id"]], frame["cursor"]
            parts.append(f"\x1b[{top + y + line + 1};{left + x + column + 1}H\x1b[?25h")
        self.frame = frame | {"rows": {pane: list(rows.values()) for pane, rows in self._rows.items()}}
        self._host.show()
        self._host.write("".join(parts))
        self._drawn.set()


def _places(view: Json) -> dict[str, list[int]]:
    return {pane["id"]: pane["inner"] for pane in view["panes"]}
