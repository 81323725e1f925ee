"""Completion for the user's shell."""

from typing import Literal

from herdpy.protocol.command import Command, Json, argument


class Completion(Command, method="completion", runs_in="cli"):
    """Print the script that makes a shell complete herdpy's commands."""

    shell: Literal["bash", "zsh", "fish"] = argument("The shell")
    prints_text = True

    def show(self, result: Json) -> str:
        return str(result["script"])
