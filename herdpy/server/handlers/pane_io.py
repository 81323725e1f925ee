import asyncio
from collections.abc import Awaitable

from herdpy.model.session import Location
from herdpy.protocol.command import Json
from herdpy.protocol.commands import pane_io as commands
from herdpy.server.caller import Caller
from herdpy.server.describe import read_result
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.reading import Reading, as_text
from herdpy.server.signals import Signals
from herdpy.vt.keys import Key, parse_key


def read_pane(place: Location, pane: LivePane, how: commands.Reads) -> Awaitable[Json]:
    format = how.format if how.strip_ansi else "ansi"
    reading, result = Reading(pane.terminal), read_result(place, pane, how.source, format=format)

    def decode() -> Json:
        lines, truncated = reading.lines(how.source, how.lines)
        text = as_text(lines, format == "ansi")
        return {"type": "pane_read", "read": result | {"text": text, "truncated": truncated}}

    return asyncio.to_thread(decode)


def press_keys(pane: LivePane, names: list[str], text: str = "") -> None:
    """Nothing is sent unless every key is known."""
    keys = [parse_key(name) for name in names]
    if text:
        pane.paste(text)
    for key in keys:
        pane.press(key)


def read(command: commands.PaneRead, caller: Caller, panes: Panes) -> Awaitable[Json]:
    place = caller.pane(command.pane_id)
    return read_pane(place, panes[place.pane.id], command)


def send_text(command: commands.PaneSendText, caller: Caller, panes: Panes) -> None:
    panes[caller.pane(command.pane_id).pane.id].send(command.text)


def send_keys(command: commands.PaneSendKeys, caller: Caller, panes: Panes) -> None:
    press_keys(panes[caller.pane(command.pane_id).pane.id], command.keys)


def send_input(command: commands.PaneSendInput, caller: Caller, panes: Panes) -> None:
    press_keys(panes[caller.pane(command.pane_id).pane.id], command.keys, command.text)


def run(command: commands.PaneRun, caller: Caller, panes: Panes) -> None:
    pane = panes[caller.pane(command.pane_id).pane.id]
    pane.paste(command.command)
    pane.press(Key("enter"))


def clear_history(command: commands.PaneClearHistory, caller: Caller, panes: Panes, signals: Signals) -> None:
    pane = panes[caller.pane(command.pane_id).pane.id]
    pane.terminal.history.clear()
    pane.touch()
    signals.changed.emit()
