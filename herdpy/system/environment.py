"""The one place where a pane's environment is built."""

import locale
import os
import re
import sys
from collections.abc import Mapping
from functools import lru_cache

from herdpy import __version__
from herdpy.system.login import LOGIN_VARIABLES
from herdpy.system.paths import SessionPaths

#: What tells a program which terminal, multiplexer or agent started the server.
_is_foreign = re.compile(
    r"""( HERDPY | HERDR | TMUX | ZELLIJ | CMUX | ITERM | KITTY | WEZTERM | GHOSTTY | ALACRITTY | KONSOLE | VSCODE | WT
        | WARP | GNOME_TERMINAL | TERMINATOR | TILIX ) (_.*)?
      | TERM_FEATURES | XTERM_(SHELL|LOCALE) | INSIDE_EMACS | VIM_TERMINAL | ZED_TERM | CURSOR_(AGENT|TRACE_ID)
      | STY | WINDOW | WINDOWID | TERMCAP | TERM_SESSION_ID | TERMINAL_EMULATOR | VTE_VERSION | XTERM_VERSION
      | LC_TERMINAL(_VERSION)? | COLORFGBG | COLUMNS | LINES | SHLVL | OLDPWD | SSH_TTY | GPG_TTY | NVIM | _
      | CLAUDECODE | CLAUDE_PID | CLAUDE_CODE_(CHILD_SESSION|ENTRYPOINT|SESSION_ID|SSE_PORT|EXECPATH|MESSAGING_.*)
      | CODEX_(THREAD_ID|SESSION_ID|CI|SANDBOX.*|MANAGED_.*) | GEMINI_CLI(_NO_RELAUNCH)? | OPENCODE(_PID)?
      | AGENT | AI_AGENT | OSC7577_TOKEN""",
    re.VERBOSE,
).fullmatch
#: Among those names, the ones that the user sets.
_is_setting = re.compile("TMUX_TMPDIR|.*_CONFIG_(DIR|DIRECTORY|FILE|PATH)").fullmatch
#: With the first variable set, these values are how an agent keeps its own commands from waiting for a person.
_AGENTS_SETTINGS = {
    "CLAUDECODE": {"GIT_EDITOR": "true"},
    "CODEX_THREAD_ID": {"NO_COLOR": "1", "PAGER": "cat", "GIT_PAGER": "cat", "GH_PAGER": "cat"},
    "GEMINI_CLI": {"PAGER": "cat", "GIT_PAGER": "cat"},
}

_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


@lru_cache(maxsize=16)
def _is_installed(name: str) -> bool:
    before = locale.setlocale(locale.LC_CTYPE)
    try:
        locale.setlocale(locale.LC_CTYPE, name)
    except locale.Error:
        return False
    locale.setlocale(locale.LC_CTYPE, before)
    return True


def _working_locale(environment: Mapping[str, str]) -> dict[str, str]:
    chosen = [name for name in ("LC_ALL", "LC_CTYPE", "LANG") if environment.get(name)]
    mended = {name: _UTF8_LOCALE for name in chosen if not _is_installed(environment[name])}
    return mended if "LANG" in chosen else mended | {"LANG": _UTF8_LOCALE}


def _users_own(environment: Mapping[str, str]) -> dict[str, str]:
    """Without what came from a login, or from the program that started the server."""
    imposed = {pair for mark, settings in _AGENTS_SETTINGS.items() if mark in environment for pair in settings.items()}
    if "VSCODE_GIT_ASKPASS_MAIN" in environment:  # The script works only with that window's variables.
        imposed.add(("GIT_ASKPASS", environment.get("GIT_ASKPASS", "")))
    return {
        name: value
        for name, value in environment.items()
        if _is_setting(name) or not (_is_foreign(name) or name in LOGIN_VARIABLES or (name, value) in imposed)
    }


def pane_environment(
    paths: SessionPaths, login: Mapping[str, str], workspace_id: str, tab_id: str, pane_id: str
) -> dict[str, str]:
    inherited = _users_own(os.environ)
    return {
        **inherited,
        **{name: value for name, value in login.items() if name in LOGIN_VARIABLES},
        **_working_locale(inherited),
        "SSH_AUTH_SOCK": paths.ssh_agent,
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "TERM_PROGRAM": "herdpy",
        "TERM_PROGRAM_VERSION": __version__,
        "HERDPY_SESSION": paths.name,
        "HERDPY_SOCKET": paths.socket,
        "HERDPY_WORKSPACE": workspace_id,
        "HERDPY_TAB": tab_id,
        "HERDPY_PANE": pane_id,
        "HERDR_ENV": "1",
        "HERDR_SOCKET_PATH": paths.socket,
        "HERDR_PANE_ID": pane_id,
        "HERDR_BIN_PATH": os.path.join(os.path.dirname(sys.executable), "herdpy"),
    }
