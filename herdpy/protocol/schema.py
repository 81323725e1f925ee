"""The JSON Schema of the socket API, from the commands' declarations. It is laid out as herdr's is."""

from pydantic.json_schema import models_json_schema

from herdpy.protocol import catalog
from herdpy.protocol.command import Json
from herdpy.protocol.commands.events import EVENT_TYPES
from herdpy.protocol.framing import PROTOCOL, VERSION
from herdpy.protocol.validation import model_of

_TEXT = {"type": "string"}


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _request() -> Json:
    commands = [command for command in catalog.all_commands() if command.runs_in != "cli"]
    references, definitions = models_json_schema(
        [(model_of(command), "validation") for command in commands], ref_template="#/schemas/request/$defs/{model}"
    )
    methods = [
        _object(method={"const": command.method}, params=references[model_of(command), "validation"])
        for command in commands
    ]
    return _object(id=_TEXT) | {"oneOf": methods} | definitions


def api_schema() -> Json:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "herdpy API",
        "protocol": PROTOCOL,
        "version": VERSION,
        "schemas": {
            "request": _request(),
            "success_response": _object(id=_TEXT, result=_object(type=_TEXT)),
            "error_response": _object(id=_TEXT, error=_object(code=_TEXT, message=_TEXT)),
            "event": _object(event={"enum": [*EVENT_TYPES, *EVENT_TYPES.values()]}, data={"type": "object"}),
        },
    }
