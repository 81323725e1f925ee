"""The settings file."""

from herdpy.protocol.command import Command, Json, argument


class ConfigCheck(Command, method="config.check", runs_in="cli"):
    """Look for mistakes in the settings and the themes."""

    file: str | None = argument("A file to check in place of config.toml", default=None, path=True)

    def show(self, result: Json) -> str:
        return f"{result['path']}: {'no mistakes' if result['exists'] else 'there is none, so the defaults apply'}"


class ConfigPath(Command, method="config.path", runs_in="cli"):
    """Print where config.toml belongs."""

    prints_text = True

    def show(self, result: Json) -> str:
        return f"{result['path']}\n"
