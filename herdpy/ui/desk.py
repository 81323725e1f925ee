"""What a dialog can reach: the server, the other dialogs, and the user's attention."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from herdpy.config.actions import Action
from herdpy.protocol import catalog
from herdpy.protocol.command import Command
from herdpy.protocol.view import View
from herdpy.ui.destination import Parting
from herdpy.ui.link import OnFailure, OnReply
from herdpy.ui.look import Look
from herdpy.ui.preferences import Preferences
from herdpy.ui.toasts import Toasts

if TYPE_CHECKING:
    from herdpy.ui.dialogs.base import Dialog


@dataclass
class Desk:
    preferences: Preferences
    toasts: Toasts
    #: Carries out a command, here or in the server, and passes on the reply. A refusal becomes a toast.
    send: Callable[[Command, OnReply | None], None]
    #: The same, but what the user types meanwhile waits, as it may be meant for a dialog that the reply opens.
    ask: Callable[[Command, OnReply], None]
    #: Sends a command to the server, for a dialog that shows a failure itself.
    attempt: Callable[[Command, OnReply, OnFailure], None]
    #: Does what a key bound to the action would do, questions included.
    perform: Callable[[Action], None]
    leave: Callable[[Parting], None]
    #: Call it after a change that no key caused.
    redraw: Callable[[], None]
    view: View | None = None
    #: The last one shows, and gets the keys.
    dialogs: list["Dialog"] = field(default_factory=list)

    @property
    def look(self) -> Look:
        return self.preferences.look

    @property
    def dialog(self) -> "Dialog | None":
        return self.dialogs[-1] if self.dialogs else None

    def run(self, method: str, /, **params: object) -> None:
        self.send(catalog.by_method(method)(**params), None)

    def open(self, dialog: "Dialog") -> None:
        """Over any that is open, which returns when this one closes."""
        self.dialogs.append(dialog)
        self.redraw()

    def close_all(self) -> None:
        while self.dialogs:
            self.dialogs[-1].cancel()
