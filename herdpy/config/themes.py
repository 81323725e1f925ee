"""Themes: the colours of the bars, borders and dialogs. What runs in a pane keeps the terminal's own."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from herdpy.config.files import read_text
from herdpy.config.schema import MistakeError, Section, nearest, plain_name
from herdpy.config.settings import ThemeName, ThemeSettings
from herdpy.system import paths

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
#: The SGR parameter that gives text each of the terminal's colours.
TERMINAL_COLOURS = {"default": 39} | {hue: 30 + index for index, hue in enumerate(_HUES)}
TERMINAL_COLOURS |= {f"bright_{hue}": 90 + index for index, hue in enumerate(_HUES)}


def _colour(text: str) -> str:
    name = plain_name(text)
    if re.fullmatch("#[0-9a-f]{3}", name):
        return "#" + "".join(digit * 2 for digit in name[1:])
    if name in TERMINAL_COLOURS or re.fullmatch("#[0-9a-f]{6}|(100|[0-9]{1,2})%", name):
        return name
    raise ValueError(f"{text!r:.60} is no colour such as #89b4fa, blue or 10%; {nearest(name, TERMINAL_COLOURS)}")


Colour = Annotated[str, AfterValidator(_colour)]


class Theme(Section):
    dark: bool | None = Field(default=None, description="Which terminals it suits. Left out, it suits both.")
    counterpart: ThemeName = Field(default="", description="The theme that `theme.auto_switch` takes on the others.")
    text: Colour = Field(default="default", description="Text in the bars and dialogs.")
    muted: Colour = Field(default="62%", description="Text that matters less.")
    panel: Colour = Field(default="6%", description="The background of the bars and dialogs.")
    highlight: Colour = Field(default="16%", description="The background of what is selected.")
    border: Colour = Field(default="32%", description="Rules, and the borders of panes without the focus.")
    accent: Colour = Field(default="blue", description="The focused pane's border, the active tab, and keys.")
    success: Colour = Field(default="green", description="An agent that is done.")
    warning: Colour = Field(default="yellow", description="An agent at work, badges, git changes and warnings.")
    error: Colour = Field(default="red", description="An agent that is blocked, and errors.")


def theme_files() -> dict[str, Path]:
    """By name. The user's take the place of bundled ones."""
    folders = (Path(paths.bundled("themes")), Path(paths.config_folder(), "themes"))
    files = (file for folder in folders for file in folder.glob("[!.]*.[tT][oO][mM][lL]"))
    return dict(sorted({plain_name(file.stem).replace("_", "-"): file for file in files}.items()))


def check_names(settings: ThemeSettings) -> None:
    known = theme_files()
    for key, name in settings:
        if isinstance(name, str) and name not in known and (name or key == "name"):
            raise MistakeError(f"theme.{key}: there is no theme {name!r:.60}; {nearest(name, known)}")


def load_theme(name: str) -> Theme:
    files = theme_files()
    if name not in files:
        raise MistakeError(f"there is no theme {name!r}; {nearest(name, files)}")
    try:
        return Theme.parse(read_text(files[name]))
    except MistakeError as error:
        raise MistakeError(*(f"{files[name]}: {mistake}" for mistake in error.mistakes)) from None


def wanted_theme(settings: ThemeSettings, dark: bool) -> str:
    """The name of the theme for a terminal that is dark, or light."""
    if not settings.auto_switch:
        return settings.name
    if chosen := settings.dark_name if dark else settings.light_name:
        return chosen
    theme = load_theme(settings.name)
    return settings.name if theme.dark in (None, dark) else theme.counterpart or ThemeSettings().name
