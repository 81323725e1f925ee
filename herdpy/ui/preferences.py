"""The settings as this client uses them: its keymap, and its theme as styles for its terminal."""

from collections.abc import Callable

from herdpy.config.keymap import Keymap
from herdpy.config.loader import Config
from herdpy.config.schema import MistakeError
from herdpy.config.themes import Theme, load_theme, wanted_theme
from herdpy.ui.look import look_of
from herdpy.vt.colours import Host


class Preferences:
    def __init__(self, host: Host, changed: Callable[[], None]) -> None:
        self.host = host
        self._changed = changed
        self._config = Config()
        self._theme, self.theme_name = Theme(), ""
        self._trial: str | None = None
        self._read()

    def _read(self) -> None:
        self.settings = self._config.settings
        self.keymap = Keymap(self.settings.keys)
        self._choose_theme()

    def _choose_theme(self) -> None:
        """A theme with a mistake leaves the last one in place."""
        self.problems = list(self._config.problems)
        try:
            name = self._trial or wanted_theme(self.settings.theme, self.host.dark)
            self._theme, self.theme_name = load_theme(name), name
        except MistakeError as error:
            self.problems += error.mistakes
        self.look = look_of(self._theme, self.host)

    def reload(self) -> None:
        self._config.reload()
        self._trial = None
        self._read()
        self._changed()

    def follow_host(self) -> None:
        self.try_theme(self._trial)

    def try_theme(self, name: str | None) -> None:
        """Until the next reload. None returns to the theme of the settings."""
        self._trial = name
        self._choose_theme()
        self._changed()
