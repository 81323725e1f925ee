import asyncio

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.commands import pane_scrollback as commands
from herdpy.server.caller import Caller
from herdpy.server.clipboard import Clipboard
from herdpy.server.copying.mode import CopyMode
from herdpy.server.copying.page import Page
from herdpy.server.describe import Describe
from herdpy.server.editor import Editor, private_file, remove
from herdpy.server.keyboard import Keyboard
from herdpy.server.panes import Panes


def copy_mode(command: commands.PaneCopyMode, caller: Caller, panes: Panes, clipboard: Clipboard) -> None:
    place, client = caller.pane(command.pane_id), caller.attached()
    caller.go_to(place)
    pane = panes[place.pane.id]
    # What is looked for may be newer than the text that an open mode holds.
    jumps = command.line is not None or command.search
    mode = CopyMode(pane, client, clipboard) if jumps else CopyMode.of(pane, client, clipboard)
    client.set_mode(pane.id, mode)
    mode.enter(command.line, command.search or "")


def paste(command: commands.PanePaste, caller: Caller, panes: Panes, clipboard: Clipboard, keyboard: Keyboard) -> None:
    record, client = caller.pane(command.pane_id).pane, caller.client
    if not clipboard.text:
        raise HerdpyError("nothing_to_paste", "nothing has been copied yet")
    text = clipboard.text.replace("\n", "\r")
    if client and client.connection is caller.connection and record is caller.focus.pane:
        keyboard.paste(client, text, first=True, last=True)
    else:
        panes[record.id].paste(text)


def _write(page: Page) -> str:
    try:
        return private_file("\n".join(page.texts(page.start, page.last + 1)) + "\n")
    except OSError as error:
        raise HerdpyError("write_failed", f"cannot write the scrollback to a file: {error.strerror}") from None


async def edit(
    command: commands.PaneEditScrollback, caller: Caller, panes: Panes, editor: Editor, describe: Describe
) -> Json:
    pane = panes[caller.pane(command.pane_id).pane.id]
    page = Page(pane.terminal.screen)
    path = await asyncio.to_thread(_write, page)
    try:
        place = editor.open(caller.pane(pane.id), path, page.last + 1 - page.start)
    except HerdpyError:
        remove(path)
        raise
    caller.go_to(place)
    return {"type": "pane_info", "pane": describe.pane(place)}
