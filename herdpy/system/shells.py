"""Starting the user's shell, perhaps with a first job.

The job is started once, by a hook that runs after the rc file. So it has the rc file's PATH, no
rc file can eat it as it would typed input, and the shell remains when it ends.
"""

import os
import pwd
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

_HOOKS = Path(__file__).with_name("hooks")
_POSIX_SHELLS = {"sh", "dash", "ash", "ksh", "mksh"}
SHELLS = {"bash", "zsh", "fish", "csh", "tcsh", "nu", "xonsh", "elvish", *_POSIX_SHELLS}


class Invocation(NamedTuple):
    argv: list[str]
    env: dict[str, str]


def users_shell() -> str:
    try:
        return os.environ.get("SHELL") or pwd.getpwuid(os.getuid()).pw_shell or "/bin/sh"
    except KeyError:
        return "/bin/sh"


def is_interactive_shell(argv: Sequence[str]) -> bool:
    if not argv or os.path.basename(argv[0]).lstrip("-") not in SHELLS:
        return False
    return all((word.startswith("-") and word != "-c") or word.startswith(str(_HOOKS)) for word in argv[1:])


def _quote_posix(word: str) -> str:
    return "'" + word.replace("'", "'\\''") + "'"


def _quote_fish(word: str) -> str:
    return "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _command_line(argv: Sequence[str], cwd: str, env: Mapping[str, str], quote: Callable[[str], str]) -> str:
    """Every word is quoted, so none is an alias, a pattern or a command of its own."""
    assignments = [f"{name}={quote(value)}" for name, value in env.items() if name.isascii() and name.isidentifier()]
    return " ".join(["cd", quote(cwd), "&&", *assignments, "command", *map(quote, argv)])


def plain_shell(shell: str, login: bool) -> Invocation:
    return Invocation([shell, "-l"] if login else [shell], {})


def shell_with_job(shell: str, login: bool, argv: Sequence[str], cwd: str, env: Mapping[str, str]) -> Invocation:
    name = os.path.basename(shell)
    words = plain_shell(shell, login).argv
    job = {"HERDPY_JOB": _command_line(argv, cwd, env, _quote_fish if name == "fish" else _quote_posix)}
    if name == "bash":
        return Invocation([shell, "--rcfile", str(_HOOKS / "bash.sh")], job | {"HERDPY_LOGIN": "1" * login})
    if name == "zsh":
        users = {"HERDPY_ZDOTDIR": os.environ["ZDOTDIR"]} if "ZDOTDIR" in os.environ else {}
        return Invocation(words, job | users | {"ZDOTDIR": str(_HOOKS / "zsh")})
    if name == "fish":
        return Invocation([*words, f"--init-command=source {_quote_fish(str(_HOOKS / 'fish.fish'))}"], job)
    if name in _POSIX_SHELLS:
        return Invocation(words, job | {"ENV": str(_HOOKS / "posix.sh"), "HERDPY_ENV": os.environ.get("ENV", "")})
    # A shell with no known hook starts after the job.
    script = f'trap : INT; {job["HERDPY_JOB"]}; exec "$@"'
    return Invocation(["/bin/sh", "-mc", script, "sh", *words], {})
