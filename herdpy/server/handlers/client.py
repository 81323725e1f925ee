from herdpy.errors import HerdpyError
from herdpy.protocol.commands import client as commands
from herdpy.protocol.framing import check_version
from herdpy.server.attention import Attention
from herdpy.server.caller import Caller
from herdpy.server.clients import Clients
from herdpy.server.frames import Frames
from herdpy.server.keyboard import Keyboard
from herdpy.server.panes import Panes
from herdpy.server.pointer import Pointer
from herdpy.vt import modes
from herdpy.vt.keys import Key
from herdpy.vt.mouse import Mouse


def attach(command: commands.ClientAttach, caller: Caller, clients: Clients, panes: Panes) -> None:
    check_version(client=command.version)
    if any(pane.pty and pane.pty.pid == command.terminal_session for pane in panes):
        raise HerdpyError("nested", "this terminal is a pane of that session; use --session to attach to another")
    if command.login is not None:
        panes.follow_login(command.login)
    clients.attach(caller.connection, command.size, command.tab_id)


def resize(command: commands.ClientResize, caller: Caller, clients: Clients) -> None:
    client = caller.attached()
    client.resize(command.size)
    clients.used(client)


def host(command: commands.ClientHost, panes: Panes) -> None:
    channels = [channel for colour in command.colours.values() for channel in colour]
    if not all(0 <= number < 256 for number in channels) or min(command.cell_pixels or (1,)) < 1:
        raise HerdpyError("invalid_params", "colours go from 0 to 255, and a cell has at least one pixel")
    was_dark = panes.host.dark
    panes.host.colours |= command.colours
    if command.cell_pixels and command.cell_pixels != panes.host.cell_pixels:
        panes.host.cell_pixels = command.cell_pixels
        for pane in panes:
            pane.tell_size(pane.size)
    for pane in panes if panes.host.dark != was_dark else ():
        if modes.THEME_REPORTS in pane.terminal.screen.mode:
            pane.terminal.reports.report_theme()
            pane.report(pane.terminal.take_replies())


def ack(command: commands.ClientAck, caller: Caller, frames: Frames) -> None:
    frames[caller.attached()].answered()


def text(command: commands.ClientText, caller: Caller, keyboard: Keyboard) -> None:
    keyboard.type(caller.attached(), command.text)


def key(command: commands.ClientKey, caller: Caller, keyboard: Keyboard) -> None:
    keyboard.press(caller.attached(), Key(*command.key))


def paste(command: commands.ClientPaste, caller: Caller, keyboard: Keyboard) -> None:
    keyboard.paste(caller.attached(), command.text, command.first, command.last)


def mouse(command: commands.ClientMouse, caller: Caller, pointer: Pointer) -> None:
    pointer.handle(caller.attached(), Mouse(*command.event))


def focus(command: commands.ClientFocus, caller: Caller, attention: Attention) -> None:
    caller.attached().has_focus = command.gained
    attention.update()
