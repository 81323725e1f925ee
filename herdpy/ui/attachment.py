"""One client's time with one session: it joins the terminal's input and the server's events to the screen."""

import asyncio
import os
import signal
from collections.abc import Callable, Coroutine
from typing import Any

from herdpy.errors import HerdpyError
from herdpy.protocol import catalog
from herdpy.protocol.command import Command
from herdpy.protocol.commands import client
from herdpy.protocol.framing import VERSION
from herdpy.protocol.view import Frame, View
from herdpy.system.login import current_login
from herdpy.ui.chrome import Chrome
from herdpy.ui.desk import Desk
from herdpy.ui.destination import Destination, Parting
from herdpy.ui.driver import InputReader
from herdpy.ui.host import HostTerminal
from herdpy.ui.host_talk import HostTalk
from herdpy.ui.inbox import Inbox
from herdpy.ui.key_router import KeyRouter
from herdpy.ui.link import Link, OnReply
from herdpy.ui.mouse_router import MouseRouter
from herdpy.ui.pane_area import PaneArea
from herdpy.ui.performer import open_dialog, perform
from herdpy.ui.preferences import Preferences
from herdpy.ui.prelude import Prelude
from herdpy.ui.toasts import Toast, Toasts
from herdpy.vt.input_decoder import Event, Focus, Paste
from herdpy.vt.keys import Key
from herdpy.vt.mouse import Mouse


class Attachment:
    def __init__(
        self,
        host: HostTerminal,
        destination: Destination,
        prelude: Prelude,
        start: Callable[[Coroutine[Any, Any, None]], object],
        leave: Callable[[Parting | HerdpyError], None],
    ) -> None:
        self._host = host
        self._destination = destination
        self._start = start
        self._exit = leave
        self._started = False
        self._lost: Toast | None = None
        self._title = ""
        self._painted: tuple[str, tuple[int, int] | None] | None = None
        self._name = ":".join(filter(None, (destination.host, destination.session)))
        self._link = Link(destination, self._greeting, self._on_server_event)
        self._talk = HostTalk(host, self._link.send, lambda: self._desk.preferences.follow_host())
        self._inbox = Inbox(self._on_input)
        self._desk: Desk = Desk(
            Preferences(self._talk.known, self._redraw),
            Toasts(self._redraw),
            send=self._send,
            ask=self._ask,
            attempt=self._link.send,
            perform=lambda action: perform(self._desk, action),
            leave=self._leave,
            redraw=self._redraw,
        )
        area = PaneArea(lambda: self.chrome.covers(), self._area_resized)
        self.chrome: Chrome = Chrome(self._desk, area, host.size, self._name, lambda: self.paint(""))
        self._keys = KeyRouter(self._desk, self._link.send, self.chrome.show_prefix)
        self._mouse = MouseRouter(self._desk, self.chrome)
        self._prelude = prelude
        if prelude.frame:  # Textual's first picture must not blank what shows already.
            self._desk.view = prelude.view
            area.canvas.set_view(prelude.view)
            area.canvas.apply(prelude.frame)

    def _redraw(self) -> None:
        self.chrome.redraw()

    def _area_resized(self) -> None:
        if self._started:
            self._link.send(client.ClientResize(size=self.chrome.area.place.size))
        else:
            self._started = True
            self._start(self._stay_linked())

    async def _stay_linked(self) -> None:
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._detach)
        reader = InputReader(self._inbox.put, self._detach)
        reader.feed(self._prelude.typed)
        self._tell_problems()
        try:
            self._leave(await self._link.run(self._prelude.take_connection()))
        finally:
            reader.stop()
            self._link.close()

    def _greeting(self, attached: bool) -> Command:
        self._talk.ask()
        if attached:
            return client.ClientResize(size=self.chrome.area.place.size)
        local = self._destination.host is None
        return client.ClientAttach(
            version=VERSION,
            size=self.chrome.area.place.size,
            login=current_login() if local else None,
            terminal_session=os.getsid(0),
            tab_id=self._desk.view["tab_id"] if self._desk.view else None,
        )

    def _leave(self, outcome: Parting | HerdpyError) -> None:
        self._inbox.hold()  # What is typed from now on is not meant for this session.
        self._exit(outcome)

    def _detach(self) -> None:
        self._leave(Parting(f"detached from session {self._name}"))

    def _send(self, command: Command, on_reply: OnReply | None = None) -> None:
        if command.runs_in != "client":
            self._link.send(command, on_reply)
        elif command.method == "ui.detach":
            self._detach()
        elif command.method == "ui.sidebar":
            self.chrome.toggle_sidebar()
        else:
            open_dialog(self._desk, command.method)

    def _ask(self, command: Command, on_reply: OnReply) -> None:
        self._inbox.hold()
        self._link.send(command, lambda reply: self._inbox.release(lambda: on_reply(reply)))

    def _on_input(self, event: Event) -> str | None:
        if isinstance(event, str):
            return self._keys.text(event)
        if isinstance(event, Key):
            self._keys.key(event)
        elif isinstance(event, Paste):
            self._keys.paste(event)
        elif isinstance(event, Mouse):
            self._keys.set_after_prefix(self._keys.after_prefix and event.action != "press")
            self._mouse.handle(event)
        elif isinstance(event, Focus):
            self._link.send(client.ClientFocus(gained=event.gained))
        else:
            self._talk.hear(event.sequence)
        return None

    def _on_server_event(self, name: str, data: Any) -> None:
        toasts = self._desk.toasts
        if name == "frame":
            self._show_frame(data)
        elif name == "view":
            self._show_view(data)
        elif name == "alert":
            self._alert(data)
        elif name == "notice":
            toasts.hear(data)
        elif name == "error":
            toasts.add(data.message, "error")
            self._inbox.release()
        elif name == "lost":
            self._show_lost(data)
        elif name == "settings":
            self._desk.preferences.reload()
            self._tell_problems()
        elif name == "command":
            self._send(catalog.by_method(data["method"])(**data["params"]))
        elif name == "bye" and data["reason"] != "restarting":
            self._leave(Parting(f"session {self._name} {data['reason']}"))

    def _tell_problems(self) -> None:
        for problem in self._desk.preferences.problems:
            self._desk.toasts.add(problem, "error")

    def _alert(self, alert: Any) -> None:
        self._talk.alert(alert)
        if alert["kind"] == "clipboard":
            from herdpy.ui.clipboard import copy_locally

            copy_locally(alert["text"])

    def _show_lost(self, error: HerdpyError | None) -> None:
        if self._lost:
            self._desk.toasts.remove(self._lost)
        else:
            self._inbox.release()
        text = f"{error.message} · reconnecting…" if error else f"reconnecting to {self._name}…"
        self._lost = self._desk.toasts.add(text, "warning", "The server is away", stays=True)

    def _show_view(self, view: View) -> None:
        if self._lost:
            self._desk.toasts.remove(self._lost)
            self._lost = None
        self._desk.toasts.follow(view["agents"])
        self.chrome.show_view(view)
        title = next(f"{each['name']} · herdpy" for each in view["workspaces"] if each["id"] == view["workspace_id"])
        if title != self._title:
            self._title = title
            self._talk.set_title(title)

    def _show_frame(self, frame: Frame) -> None:
        self._host.follow_pane(frame["cursor_shape"], frame["keyboard_flags"], frame["mouse_motion"])
        self.paint(self.chrome.area.draw(frame))
        self._link.send(client.ClientAck())

    def resize(self, size: tuple[int, int]) -> None:
        self._painted = None
        self.chrome.resize(size)

    def paint_if_new(self, text: str) -> None:
        """Textual draws the whole screen several times over for one change of layout."""
        if (text, self.chrome.cursor) != self._painted:
            self.paint(text)

    def paint(self, text: str) -> None:
        cursor = self.chrome.cursor
        self._painted = text, cursor
        text = f"\x1b[?25l{text}" + (f"\x1b[{cursor[1] + 1};{cursor[0] + 1}H\x1b[?25h" if cursor else "")
        self._host.write(f"\x1b[?2026h{text}\x1b[?2026l" if self._talk.synchronized else text)
