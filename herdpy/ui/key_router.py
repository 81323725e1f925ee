"""The one place that knows whether a key is for a dialog, a binding or the pane."""

from collections.abc import Callable

from herdpy.config.chords import Chord
from herdpy.protocol.command import Command
from herdpy.protocol.commands.client import ClientKey, ClientPaste, ClientText
from herdpy.ui.desk import Desk
from herdpy.vt.input_decoder import Paste
from herdpy.vt.keys import RELEASE, REPEAT, Key


class KeyRouter:
    def __init__(self, desk: Desk, send: Callable[[Command], None], on_prefix: Callable[[bool], None]) -> None:
        self.after_prefix = False
        self._desk = desk
        self._send = send
        self._on_prefix = on_prefix
        #: The keys whose press no pane saw, so that none sees their release.
        self._taken: set[str] = set()

    def text(self, text: str) -> str:
        """Takes what can be dealt with in one go, and returns the rest."""
        prefix = self._desk.preferences.keymap.prefix
        stop = " " if prefix == "space" else prefix if len(prefix) == 1 else "\0"
        if self.after_prefix or self._desk.dialog or text[0] == stop:
            self.key(Key.of_character(text[0]))
            return text[1:]
        typed = text.partition(stop)[0] or text
        self._send(ClientText(text=typed))
        return text[len(typed) :]

    def paste(self, paste: Paste) -> None:
        self.set_after_prefix(False)
        if dialog := self._desk.dialog:
            dialog.paste(paste.text)
            self._desk.redraw()
        else:
            self._send(ClientPaste(text=paste.text, first=paste.first, last=paste.last))

    def key(self, key: Key) -> None:
        if key.event == RELEASE:
            taken = key.code in self._taken
            self._taken.discard(key.code)
        elif taken := self._take(key):
            self._taken.add(key.code)
        else:
            self._taken.discard(key.code)
        if not taken:
            self._send(ClientKey(key=key))

    def _take(self, key: Key) -> bool:
        keymap, dialog, name = self._desk.preferences.keymap, self._desk.dialog, key.name
        if key.is_modifier or (self.after_prefix and key.event == REPEAT and name == keymap.prefix):
            return self.after_prefix or dialog is not None
        self._desk.toasts.seen |= bool(dialog) or name == keymap.prefix
        if self.after_prefix:
            self.set_after_prefix(False)
            if action := keymap.action_of(Chord(True, name)):
                self._desk.close_all()
                self._desk.perform(action)
            elif name == "escape":
                self._desk.toasts.clear()
            if action or name != keymap.prefix:
                return True
        elif name == keymap.prefix and not (dialog and key.typed):
            self.set_after_prefix(True)
            return True
        if dialog:
            dialog.press(key)
            self._desk.redraw()
        elif action := keymap.action_of(Chord(False, name)):
            self._desk.perform(action)
        else:
            return False
        return True

    def set_after_prefix(self, value: bool) -> None:
        if value != self.after_prefix:
            self.after_prefix = value
            self._on_prefix(value)
