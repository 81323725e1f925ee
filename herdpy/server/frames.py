"""Sending each client the rows that changed. A slow client gets the newest state later, never a backlog."""

import asyncio

from herdpy.model.session import Session
from herdpy.protocol.view import Frame, RowUpdate, View
from herdpy.server.clients import Client, Clients
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.views import Views
from herdpy.vt import modes
from herdpy.vt.alerts import Alert, Alerts
from herdpy.vt.colours import CURSOR, Rgb, format_colour
from herdpy.vt.line import Line
from herdpy.vt.screen import Picture

FRAME_S = 1 / 60
MAX_UNANSWERED_FRAMES = 3
#: So many updates of the focused pane skip the wait after a key: an echo often comes in pieces.
ECHO_FRAMES = 3


class Feed:
    """What one client has been sent, and what it is owed."""

    def __init__(self, client: Client, panes: Panes, views: Views) -> None:
        self.alerts = Alerts()
        self._client = client
        self._panes = panes
        self._views = views
        self._loop = asyncio.get_running_loop()
        self._view: View | None = None
        self._view_is_stale = True
        self._sizes: dict[str, tuple[int, ...]] = {}
        self._rows: dict[str, list[Line]] = {}
        self._dirty: set[str] = set()
        self._focus = ""
        self._last_frame = Frame(rows={}, cursor=None, cursor_shape=0, keyboard_flags=0, mouse_motion=False)
        self._cursor_colour: Rgb | None = None
        self._unanswered = 0
        self._echoes = 0
        self._sent_at = 0.0
        self._timer: asyncio.Handle | None = None

    def shows(self, pane_id: str) -> bool:
        return pane_id in self._sizes

    def expect_echo(self) -> None:
        self._echoes = ECHO_FRAMES

    def answered(self) -> None:
        self._unanswered = max(0, self._unanswered - 1)
        if self._dirty or self._view_is_stale or self.alerts:
            self.schedule()

    def view_changed(self) -> None:
        self._view_is_stale = True
        self.schedule()

    def pane_changed(self, pane_id: str) -> None:
        if pane_id not in self._sizes:
            return
        self._dirty.add(pane_id)
        if (
            self._echoes
            and pane_id == self._focus
            and not self._view_is_stale
            and self._unanswered <= MAX_UNANSWERED_FRAMES
        ):
            self._echoes -= 1
            self._send_rows({pane_id})
        else:
            self.schedule()

    def schedule(self) -> None:
        if not self._timer and self._unanswered < MAX_UNANSWERED_FRAMES:
            wait = self._sent_at + FRAME_S - self._loop.time()
            soon = wait <= 0 or (self._echoes and self._view_is_stale)
            self._timer = self._loop.call_soon(self._send) if soon else self._loop.call_later(wait, self._send)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._unanswered = None, MAX_UNANSWERED_FRAMES + 1

    def _send(self) -> None:
        self._timer, self._sent_at = None, self._loop.time()
        new_view = self._view_is_stale and self._send_view()
        for alert in self.alerts.take():
            self._client.send("alert", alert._asdict())
        self._send_rows(set(self._dirty), even_if_same=new_view)

    def _send_view(self) -> bool:
        self._view_is_stale, self._echoes = False, max(0, self._echoes - 1)
        view = self._views.of(self._client)
        sizes = {pane["id"]: pane["inner"][2:] for pane in view["panes"] if all(pane["inner"][2:])}
        self._rows = {pane: rows for pane, rows in self._rows.items() if sizes.get(pane) == self._sizes[pane]}
        self._sizes, self._focus, self._dirty = dict(sizes), view["pane_id"], set(sizes)
        if view == self._view:
            return False
        self._view = view
        self._client.send("view", view)
        return True

    def _picture(self, pane: LivePane) -> Picture:
        mode = self._client.modes.get(pane.id)
        return pane.terminal.recoloured(mode.picture() if mode else pane.terminal.screen.picture())

    def _send_rows(self, pane_ids: set[str], even_if_same: bool = False) -> None:
        self._dirty -= pane_ids
        frame = self._last_frame.copy()
        changes: dict[str, list[RowUpdate]] = {}
        for pane_id in pane_ids:
            pane = self._panes[pane_id]
            rows, cursor = self._picture(pane)
            before = self._rows.get(pane_id, [])
            if rows != before:
                self._rows[pane_id] = rows
                changes[pane_id] = [
                    (y, row.text, row.width, row.fill)
                    for y, row in enumerate(rows)
                    if y >= len(before) or row != before[y]
                ]
            if pane_id == self._focus:
                screen = pane.terminal.screen
                frame["cursor"], frame["cursor_shape"] = cursor, pane.terminal.cursor_shape
                frame["keyboard_flags"] = screen.own.keyboard_flags[-1]
                frame["mouse_motion"] = modes.MOUSE_MOTION in screen.mode
                self._show_cursor_colour(pane.terminal.commands.palette.get(CURSOR))
        if changes or even_if_same or frame != self._last_frame:
            self._last_frame = frame
            self._unanswered += 1
            self._client.send("frame", {**frame, "rows": changes})

    def _show_cursor_colour(self, colour: Rgb | None) -> None:
        if colour != self._cursor_colour:
            self._cursor_colour = colour
            self._client.send("alert", Alert("cursor_colour", format_colour(colour) if colour else "")._asdict())


class Frames:
    def __init__(self, session: Session, clients: Clients, panes: Panes, views: Views, signals: Signals) -> None:
        self._session = session
        self._panes = panes
        self._views = views
        self._feeds: dict[Client, Feed] = {}
        self._titles: dict[LivePane, str] = {}
        clients.attached.connect(self._attached)
        clients.detached.connect(lambda client: self._feeds.pop(client).stop())
        signals.changed.connect(self._redraw)
        signals.redraw.connect(self._redraw)
        signals.output.connect(self._output)
        signals.pane_removed.connect(lambda pane: self._titles.pop(pane, None))

    def __getitem__(self, client: Client) -> Feed:
        return self._feeds[client]

    def _attached(self, client: Client) -> None:
        feed = self._feeds[client] = Feed(client, self._panes, self._views)
        feed.view_changed()

    def _redraw(self) -> None:
        for feed in self._feeds.values():
            if self._session.workspaces:
                feed.view_changed()
            else:
                feed.stop()

    def alert(self, alert: Alert) -> None:
        """Pass something on to the user's own terminals."""
        for feed in self._feeds.values():
            feed.alerts.add(alert)
            feed.schedule()

    def _output(self, pane: LivePane) -> None:
        alerts, title = pane.terminal.commands.alerts, pane.terminal.screen.title
        for alert in alerts.take() if alerts else ():
            self.alert(alert)
        retitled = title != self._titles.get(pane, "")
        if retitled:
            self._titles[pane] = title
        for feed in self._feeds.values():
            feed.pane_changed(pane.id)
            if retitled and feed.shows(pane.id):
                feed.view_changed()
