from pathlib import Path

from herdpy.protocol.command import Json
from herdpy.protocol.commands.api import ApiSchema
from herdpy.protocol.schema import api_schema


def schema(command: ApiSchema) -> Json | None:
    result = {"type": "api_schema", "schema": api_schema()}
    if command.output in (None, "-"):
        return result
    Path(command.output).write_text(command.show(result))
    return None
