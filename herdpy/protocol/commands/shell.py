"""Shell commands, as keys are bound to them."""

from typing import Literal

from herdpy.protocol.command import Command, argument, option


class ShellRun(Command, method="shell.run"):
    """Run a command line in a pane's directory: unseen, in a new pane, or in a new tab."""

    command: str = argument("The command line, for sh", min_length=1, max_length=65_536, pattern="^[^\\x00]*$")
    place: Literal["shell", "pane", "tab"] = option("Where it runs; in shell, nobody sees it", default="shell")
