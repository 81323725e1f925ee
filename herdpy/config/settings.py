"""Every setting, with its default."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

RERUN_PROGRAMS = [
    *("vi", "vim", "view", "nvim", "nano", "emacs", "hx", "kak", "micro"),
    *("less", "more", "most", "man", "tail", "top", "htop", "btop", "atop"),
]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SessionSettings(Section):
    save_history: bool = True
    resume_agents_on_restore: bool = True
    rerun_programs: list[str] = RERUN_PROGRAMS


class TerminalSettings(Section):
    default_shell: str = ""
    shell_mode: Literal["auto", "login", "non_login"] = "auto"
    #: "follow", "home" or a directory.
    new_cwd: str = "follow"
    scrollback_lines: int = Field(default=50_000, ge=0, le=10_000_000)
    scrollback_mib: int = Field(default=16, ge=1, le=1024)


class KeySettings(Section):
    prefix: str = "ctrl+b"


class UiSettings(Section):
    sidebar_width: int = Field(default=24, ge=10, le=80)
    confirm_close: bool = True


class Settings(Section):
    session: SessionSettings = SessionSettings()
    terminal: TerminalSettings = TerminalSettings()
    keys: KeySettings = KeySettings()
    ui: UiSettings = UiSettings()
