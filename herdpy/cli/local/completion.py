from importlib.resources import files

from herdpy.protocol.command import Json
from herdpy.protocol.commands.completion import Completion


def script(command: Completion) -> Json:
    file = files("herdpy.cli") / "scripts" / f"completion.{command.shell}"
    return {"type": "completion", "script": file.read_text()}
