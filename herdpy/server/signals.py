"""How the parts of the server tell each other what happened. Listeners run at once, so they only take note."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, ParamSpec

from herdpy.protocol.view import Level, Notice
from herdpy.server.pane import LivePane

Arguments = ParamSpec("Arguments")


class Signal(Generic[Arguments]):
    def __init__(self) -> None:
        self._listeners: tuple[Callable[Arguments, object], ...] = ()

    def connect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners += (listener,)

    def disconnect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners = tuple(other for other in self._listeners if other != listener)

    @contextmanager
    def connected(self, listener: Callable[Arguments, object]) -> Iterator[None]:
        self.connect(listener)
        try:
            yield
        finally:
            self.disconnect(listener)

    def emit(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)


class Signals:
    def __init__(self) -> None:
        #: Something in the session's records has changed.
        self.changed: Signal[[]] = Signal()
        #: Something that clients show, but that is not saved, has changed.
        self.redraw: Signal[[]] = Signal()
        self.settings_changed: Signal[[]] = Signal()
        self.notice: Signal[[Notice]] = Signal()
        #: A pane's screen or scrollback has changed.
        self.output: Signal[[LivePane]] = Signal()
        #: A pane has been made, and has no process yet.
        self.pane_added: Signal[[LivePane]] = Signal()
        #: Its shell is about to start with this environment, which listeners may add to.
        self.pane_starting: Signal[[LivePane, dict[str, str]]] = Signal()
        #: Another job has its foreground.
        self.foreground_changed: Signal[[LivePane]] = Signal()
        #: Its shell has ended, with an exit code if that is known.
        self.pane_ended: Signal[[LivePane, int | None]] = Signal()
        self.pane_removed: Signal[[LivePane]] = Signal()
        #: A last save is coming. True if the user asked for it, so that what has ended by now stays ended.
        self.last_look: Signal[[bool]] = Signal()

    def tell(self, text: str, level: Level = "information", title: str = "") -> None:
        """Show a line to the user."""
        self.notice.emit(Notice(text=text, title=title, level=level))
