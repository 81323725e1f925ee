"""Every setting, with its default."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from herdpy.config.actions import ACTIONS
from herdpy.config.chords import key_name
from herdpy.config.schema import Section, nearest, plain_name

RERUN_PROGRAMS = [
    *("vi", "vim", "view", "nvim", "nano", "emacs", "hx", "kak", "micro"),
    *("less", "more", "most", "man", "tail", "top", "htop", "btop", "atop"),
]
_START_PLACES = ("follow", "home", "current")


def _as_list(keys: Any) -> Any:
    if keys is False or isinstance(keys, str):
        return [keys] if keys and keys.strip() else []
    return keys


def _start_place(place: str) -> str:
    if place.startswith(("/", "~")):
        return place
    if place.lower() not in _START_PLACES:
        raise ValueError(f"{place!r:.60} is no directory that starts with / or ~; {nearest(place, _START_PLACES)}")
    return place.lower()


Keys = Annotated[list[str], BeforeValidator(_as_list)]
ThemeName = Annotated[str, AfterValidator(lambda name: plain_name(name).replace("_", "-"))]


class SessionSettings(Section):
    save_history: bool = Field(
        default=True, description="Keep each pane's scrollback on disk. Turning it off deletes that."
    )
    resume_agents_on_restore: bool = Field(
        default=True, description="Resume agents at a start. Otherwise they are offered."
    )
    rerun_programs: list[str] = Field(
        default=RERUN_PROGRAMS, description="Programs that a start runs again. Others are offered."
    )


class TerminalSettings(Section):
    default_shell: str = Field(default="", description="The shell of new panes. Empty means $SHELL.")
    shell_mode: Literal["auto", "login", "non_login"] = Field(
        default="auto", description='"login", "non_login", or "auto" for a login shell on macOS alone.'
    )
    new_cwd: Annotated[str, AfterValidator(_start_place)] = Field(
        default="follow",
        description='Where new panes start: "follow" their source, "home", "current" (where you ran herdpy), a path.',
    )
    scrollback_lines: int = Field(default=50_000, ge=0, le=10_000_000, description="The most lines that a pane keeps.")
    scrollback_mib: int = Field(default=16, ge=1, le=1024, description="The most MiB of scrollback that a pane keeps.")


class WorktreeSettings(Section):
    directory: str = Field(
        default="~/.herdpy/worktrees", min_length=1, description="New worktrees go in DIRECTORY/REPOSITORY/BRANCH."
    )


class UiSettings(Section):
    sidebar_width: int = Field(default=24, ge=10, le=80, description="The sidebar's width, in columns.")
    sidebar_start_collapsed: bool = Field(default=False, description="Start with the sidebar collapsed to a rail.")
    git_status: bool = Field(default=True, description="Run git to show each workspace's branch and changes.")
    confirm_close: bool = Field(default=True, description="Ask before closing a pane or tab in which a program runs.")
    hint_delay_ms: int = Field(
        default=400, ge=0, le=60_000, description="The pause after the prefix before its keys show."
    )


class ThemeSettings(Section):
    name: ThemeName = Field(default="terminal", description="A bundled theme, or a file in themes/ beside config.toml.")
    auto_switch: bool = Field(default=False, description="Follow the terminal between light and dark.")
    dark_name: ThemeName = Field(
        default="", description="With auto_switch, the dark theme. Empty means the dark form of name."
    )
    light_name: ThemeName = Field(default="", description="With auto_switch, the light theme, likewise.")


class CommandKey(Section):
    key: Keys = Field(description="Its key, or a list of keys.")
    command: str = Field(min_length=1, description="A command line for sh, run in the focused pane's directory.")
    type: Literal["shell", "pane", "tab"] = Field(
        default="shell", description='"shell" runs it unseen, "pane" in a new pane, and "tab" in a new tab.'
    )
    description: str = Field(default="", description="Its name in the help and the palette.")


class KeySettings(Section):
    """Any other key of this table names an action. The keymap checks those."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Keys] = Field(init=False)

    prefix: Annotated[str, AfterValidator(key_name)] = Field(default="ctrl+b", description="The key that comes first.")
    command: list[CommandKey] = Field(
        default=[], description="Keys that run shell commands, each a [[keys.command]] table."
    )

    @classmethod
    def names(cls) -> list[str]:
        return [*super().names(), *ACTIONS]


class Settings(Section):
    session: SessionSettings = SessionSettings()
    terminal: TerminalSettings = TerminalSettings()
    worktrees: WorktreeSettings = WorktreeSettings()
    ui: UiSettings = UiSettings()
    theme: ThemeSettings = ThemeSettings()
    keys: KeySettings = KeySettings()
