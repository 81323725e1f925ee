"""The one place that knows whether a key is for a dialog, a binding or the pane."""

from collections.abc import Callable

from herdpy.config.actions import ACTIONS, Action
from herdpy.config.settings import Settings
from herdpy.protocol.command import Command
from herdpy.protocol.commands.client import ClientKey, ClientPaste, ClientText
from herdpy.ui.dialogs import Dialog
from herdpy.vt.input_decoder import Paste
from herdpy.vt.keys import RELEASE, Key, parse_key


class KeyRouter:
    def __init__(
        self,
        settings: Settings,
        send: Callable[[Command], None],
        perform: Callable[[Action], None],
        on_prefix: Callable[[], None],
    ) -> None:
        self.prefix = parse_key(settings.keys.prefix).name
        self.after_prefix = False
        self.dialog: Dialog | None = None
        self._bindings = {key: action for action in ACTIONS.values() for key in action.keys}
        self._send = send
        self._perform = perform
        self._on_prefix = on_prefix
        #: The keys whose press no pane saw, so that none sees their release.
        self._taken: set[str] = set()

    def text(self, text: str) -> None:
        while text and (self.after_prefix or self.dialog):
            self.key(Key.of_character(text[0]))
            text = text[1:]
        if text:
            self._send(ClientText(text=text))

    def paste(self, paste: Paste) -> None:
        self._set_after_prefix(False)
        if self.dialog:
            self.dialog.paste(paste.text)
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
        if key.is_modifier:
            return self.after_prefix or self.dialog is not None
        if self.after_prefix:
            self._set_after_prefix(False)
            if key.name == self.prefix:
                return False
            if action := self._bindings.get(key.name):
                self._perform(action)
        elif self.dialog:
            self.dialog.press(key)
        elif key.name == self.prefix:
            self._set_after_prefix(True)
        else:
            return False
        return True

    def _set_after_prefix(self, value: bool) -> None:
        if value != self.after_prefix:
            self.after_prefix = value
            self._on_prefix()
