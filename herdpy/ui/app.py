"""The app: it joins the link, the input and the widgets."""

import asyncio
import os
import signal
from functools import partial
from typing import Any

from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region

from herdpy.config.actions import ACTIONS, Action
from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.protocol import catalog
from herdpy.protocol.command import Command
from herdpy.protocol.commands import client, ui
from herdpy.protocol.commands.workspace import WorkspaceFocus
from herdpy.protocol.framing import VERSION
from herdpy.protocol.view import Frame, View
from herdpy.system.login import current_login
from herdpy.ui.bars import Sidebar, TabBar
from herdpy.ui.destination import Destination, Parting
from herdpy.ui.dialogs import Confirm, Dialog, LayoutMode, Picker, Prompt
from herdpy.ui.driver import HostDriver, InputReader
from herdpy.ui.host import HostTerminal
from herdpy.ui.host_talk import HostTalk
from herdpy.ui.key_router import KeyRouter
from herdpy.ui.link import Link
from herdpy.ui.pane_area import PaneArea
from herdpy.vt.input_decoder import Event, Focus, Paste
from herdpy.vt.keys import Key
from herdpy.vt.line import printable
from herdpy.vt.mouse import Mouse

NARROW_COLUMNS = 80


class HerdpyApp(App[Parting | HerdpyError]):
    CSS = "Screen { layers: base overlay; align: center middle; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, host: HostTerminal, destination: Destination) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self._host = host
        self._destination = destination
        self._settings = Config().settings
        self._view: View | None = None
        self._link = Link(destination, self._greeting, self._on_server_event)
        self._talk = HostTalk(host, self._link.send, lambda: None)
        self._keys = KeyRouter(self._settings, self._link.send, self._perform, self._show_prefix)
        self._area = PaneArea(self._covers, self._area_resized)
        self._tab_bar, self._sidebar = TabBar(), Sidebar()
        self._sidebar.styles.width = self._settings.ui.sidebar_width
        self._sidebar.display = host.size[0] >= NARROW_COLUMNS
        self._started = False

    def _build_driver(self, *_args: Any, **_kwargs: Any) -> Driver:
        self._driver = self._drawing = HostDriver(self, self._host)  # type: ignore[arg-type]
        return self._drawing

    def compose(self) -> ComposeResult:
        yield from (self._sidebar, self._tab_bar, self._area)

    def _area_size(self) -> tuple[int, int]:
        return self._area.place.width, self._area.place.height

    def _area_resized(self) -> None:
        if self._started:
            self._link.send(client.ClientResize(size=self._area_size()))
            return
        self._started = True
        self.run_worker(self._stay_linked())

    async def _stay_linked(self) -> None:
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._detach)
        reader = InputReader(self._on_input, self._detach)
        self._talk.ask()
        try:
            self.exit(await self._link.run())
        finally:
            reader.stop()
            self._link.close()

    def _greeting(self) -> Command:
        local = self._destination.host is None
        return client.ClientAttach(
            version=VERSION,
            size=self._area_size(),
            login=current_login() if local else None,
            terminal_session=os.getsid(0) if local else None,
            tab_id=self._view["tab_id"] if self._view else None,
        )

    def _detach(self) -> None:
        self.exit(Parting(f"detached from session {self._destination.session}"))

    def _on_input(self, event: Event) -> None:
        if isinstance(event, str):
            self._keys.text(event)
        elif isinstance(event, Key):
            self._keys.key(event)
        elif isinstance(event, Paste):
            self._keys.paste(event)
        elif isinstance(event, Mouse):
            left, top = self._area.place.offset
            self._link.send(client.ClientMouse(event=event._replace(x=event.x - left, y=event.y - top)))
        elif isinstance(event, Focus):
            self._link.send(client.ClientFocus(gained=event.gained))
        else:
            self._talk.hear(event.sequence)

    def _on_server_event(self, name: str, data: Any) -> None:
        if name == "frame":
            self._show_frame(data)
        elif name == "view":
            self._show_view(data)
        elif name == "alert":
            self._talk.alert(data)
        elif name == "notice":
            self.notify(printable(data["text"]), title=printable(data["title"]), severity=data["level"], markup=False)
        elif name == "error":
            self.notify(printable(data.message), severity="error", markup=False)
        elif name == "command":
            self._run_command(catalog.by_method(data["method"])(**data["params"]))
        elif name == "bye" and data["reason"] != "restarting":
            self.exit(Parting(f"session {self._destination.session} {data['reason']}"))

    def _show_view(self, view: View) -> None:
        self._view = self._tab_bar.view = self._sidebar.view = view
        self._area.set_view(view)
        self._tab_bar.refresh()
        self._sidebar.refresh()

    def _show_frame(self, frame: Frame) -> None:
        self._host.follow_pane(frame["cursor_shape"], frame["keyboard_flags"], frame["mouse_motion"])
        self._paint(self._area.draw(frame))
        self._link.send(client.ClientAck())

    def post_display_hook(self) -> None:
        if drawn := self._drawing.take():
            self._paint(drawn.replace("\n", "\r\n"))

    def _paint(self, text: str) -> None:
        cursor = None if self._keys.dialog else self._area.cursor
        text = f"\x1b[?25l{text}" + (f"\x1b[{cursor[1] + 1};{cursor[0] + 1}H\x1b[?25h" if cursor else "")
        self._host.write(f"\x1b[?2026h{text}\x1b[?2026l" if self._talk.synchronized else text)

    def _covers(self) -> list[Region]:
        covers = [self._keys.dialog.region] if self._keys.dialog else []
        return covers + [toast.region for toast in self.screen.query("Toast")] if self._notifications else covers

    def _show_prefix(self) -> None:
        self._tab_bar.after_prefix = self._keys.after_prefix
        self._tab_bar.refresh()

    def _open(self, dialog: Dialog) -> None:
        def close() -> None:
            self._keys.dialog = None
            dialog.remove()

        if self._keys.dialog:
            self._keys.dialog.close()
        self._keys.dialog, dialog.close = dialog, close
        self.screen.mount(dialog)

    def _perform(self, action: Action) -> None:
        if action.renames:
            self._open(Prompt(action.title, "", lambda label: self._run_command(type(action.command)(label=label))))
        elif action.confirm:
            self._open(Confirm(action.confirm, partial(self._run_command, action.command)))
        else:
            self._run_command(action.command)

    def _run_command(self, command: Command) -> None:
        match command:
            case ui.Detach():
                self._detach()
            case ui.ToggleSidebar():
                self._sidebar.display = not self._sidebar.display
            case ui.LayoutMode():
                self._open(LayoutMode(self._link.send))
            case ui.PickWorkspace() if self._view:
                go = [
                    (w["name"], partial(self._link.send, WorkspaceFocus(workspace_id=w["id"])))
                    for w in self._view["workspaces"]
                ]
                self._open(Picker("Workspaces", go))
            case ui.Help():
                keys = [(f"{' '.join(a.keys):10}{a.title}", partial(self._perform, a)) for a in ACTIONS.values()]
                self._open(Picker(f"Keys, after {self._keys.prefix}", keys))
            case _:
                self._link.send(command)


def run_app(host: HostTerminal, destination: Destination) -> Parting:
    outcome = HerdpyApp(host, destination).run()
    if isinstance(outcome, HerdpyError):
        raise outcome
    return outcome or Parting("the client failed; the session is still running")
