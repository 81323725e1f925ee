"""The Textual app: it holds the widgets, and writes what is drawn to the terminal."""

from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver

from herdpy.errors import HerdpyError
from herdpy.ui.attachment import Attachment
from herdpy.ui.destination import Destination, Parting
from herdpy.ui.driver import HostDriver
from herdpy.ui.host import HostTerminal
from herdpy.ui.prelude import Prelude


class HerdpyApp(App[Parting | HerdpyError]):
    CSS = """
    Screen { layers: panes bars dialog notices; overflow: hidden; }
    Screen > PaneArea { layer: panes; position: absolute; }
    """
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, host: HostTerminal, destination: Destination, prelude: Prelude) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self._host = host
        self._attachment = Attachment(host, destination, prelude, self.run_worker, self.exit)

    def _build_driver(self, *_args: Any, **_kwargs: Any) -> Driver:
        self._driver = self._drawing = HostDriver(self, self._host)  # type: ignore[arg-type]
        return self._drawing

    def compose(self) -> ComposeResult:
        yield from self._attachment.chrome.widgets

    def on_resize(self, event: events.Resize) -> None:
        self._attachment.resize(event.size)
        if event.size == self.screen.size:  # It shrank and grew back: cells are lost, but Textual sees no change.
            self.refresh()

    def post_display_hook(self) -> None:
        if drawn := self._drawing.take():
            self._attachment.paint_if_new(drawn.replace("\n", "\r\n"))


def run_app(host: HostTerminal, destination: Destination, prelude: Prelude) -> Parting:
    outcome = HerdpyApp(host, destination, prelude).run()
    if isinstance(outcome, HerdpyError):
        raise outcome
    return outcome or Parting("the client failed; the session is still running")
