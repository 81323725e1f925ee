"""The theme picker. The whole screen is its preview."""

from functools import partial

from herdpy.config.editing import keep_setting
from herdpy.config.schema import MistakeError
from herdpy.config.themes import load_theme, theme_files
from herdpy.errors import HerdpyError
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.picker import Choice, Picker
from herdpy.ui.look import look_of
from herdpy.ui.text import over
from herdpy.vt.style import styled


class ThemePicker(Picker):
    width = 52
    hints = (("enter", "keep"), ("↑↓", "try"), ("esc", "go back"))

    def selection_changed(self) -> None:
        self.desk.preferences.try_theme(self.selected.value if self.selected else None)

    def cancel(self) -> None:
        self.desk.preferences.try_theme(None)
        super().cancel()


def _keep(desk: Desk, name: str) -> None:
    preferences, key = desk.preferences, "name"
    if preferences.settings.theme.auto_switch:
        key = "dark_name" if preferences.host.dark else "light_name"
    try:
        keep_setting("theme", key, name)
    except HerdpyError as error:
        desk.toasts.add(error.message, "error")
    else:
        desk.run("server.reload_config")


def _choice(desk: Desk, name: str) -> Choice:
    try:
        theme = load_theme(name)
    except MistakeError as error:
        return Choice(name, partial(_refuse, desk, error), "has a mistake")
    look = look_of(theme, desk.preferences.host)
    dots = " ".join(styled(colour, "●") for colour in (look.accent, look.success, look.warning, look.error))
    suits = {True: "dark", False: "light", None: "either"}[theme.dark]
    return Choice(name, partial(_keep, desk, name), suits, right=over(look.panel, f" {dots} "), value=name)


def _refuse(desk: Desk, error: MistakeError) -> None:
    desk.toasts.add(error.mistakes[0], "error")


def open_themes(desk: Desk) -> None:
    names, current = list(theme_files()), desk.preferences.theme_name
    choices = [_choice(desk, name) for name in names]
    desk.open(ThemePicker(desk, "Theme", choices, names.index(current) if current in names else 0))
