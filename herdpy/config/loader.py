"""Reading config.toml. A mistake in it never keeps the user from their panes, and costs neither privacy nor history."""

import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from herdpy.config.actions import ACTIONS
from herdpy.config.files import read_text, replace_text
from herdpy.config.keymap import Keymap
from herdpy.config.schema import MistakeError, plain_name
from herdpy.config.settings import Settings
from herdpy.config.themes import check_names
from herdpy.system import paths

#: The settings of `[session]` that a mistake must not turn on.
_SWITCHES = ("save_history", "resume_agents_on_restore")
_TURNED_OFF = r"""(?i)\b([\w-]{1,40})["' \t]{0,40}[=:]["' \t]{0,40}(?:f[a-z]{2,5}|no|off|0)\b"""


def _parse(text: str) -> Settings:
    settings = Settings.parse(text)
    if settings.keys.model_fields_set:
        Keymap(settings.keys)
    return settings


def checked(text: str) -> Settings:
    """Raises `MistakeError`."""
    settings = _parse(text)
    if settings.theme.model_fields_set:
        check_names(settings.theme)
    return settings


def _switched_off(text: str) -> list[str]:
    """The switches that a broken file seems to turn off, even by a misspelt name."""
    names = {plain_name(name) for name in re.findall(_TURNED_OFF, re.sub("#.*", "", text))} - ACTIONS.keys()
    return [switch for switch in _SWITCHES if get_close_matches(switch, names, cutoff=0.7)]


class Config:
    """The settings in force: the last good ones. A copy of those lets them outlast the process."""

    def __init__(self) -> None:
        #: While there are any, the settings are partly a guess, so nothing may be deleted on their word.
        self.problems: list[str] = []
        self._copy = Path(paths.state_root(), ".last-good-config.toml")
        self._good: Settings | None = None
        #: The switches that broken files have seemed to turn off, since the last good one.
        self._doubted: set[str] = set()
        self.reload()

    def reload(self) -> None:
        file, text = Path(paths.config_file()), None
        try:
            text = read_text(file)
            self.settings = self._good = checked(text)
        except MistakeError as error:
            self.problems = [f"{file}: {mistake}" for mistake in error.mistakes]
            self.settings = self._fallback(text)
        else:
            self.problems = []
            self._doubted.clear()
            self._keep_copy(text)

    def _keep_copy(self, text: str) -> None:
        with suppress(MistakeError, OSError):
            if not self._copy.exists() or read_text(self._copy) != text:
                replace_text(self._copy, text)

    def _fallback(self, broken: str | None) -> Settings:
        if self._good is None and self._copy.exists():
            try:
                self._good = _parse(read_text(self._copy))
            except MistakeError:
                self._doubted.update(_SWITCHES)
        self._doubted.update(_SWITCHES if self._good is None and broken is None else _switched_off(broken or ""))
        good, off = self._good or Settings(), dict.fromkeys(self._doubted, False)
        return good.model_copy(update={"session": good.session.model_copy(update=off)})
