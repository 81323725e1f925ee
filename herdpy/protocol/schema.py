"""The JSON Schema of the socket API, from the commands' declarations. It is laid out as herdr's is."""

from typing import Any, Literal, TypedDict

from pydantic import TypeAdapter
from pydantic.json_schema import models_json_schema

from herdpy.protocol import catalog
from herdpy.protocol.command import Json
from herdpy.protocol.commands.events import EVENT_TYPES
from herdpy.protocol.framing import PROTOCOL, VERSION
from herdpy.protocol.results import EVENTS, RESULTS, Fields
from herdpy.protocol.validation import for_pydantic, model_of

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


def _by_type(part: str, shapes: dict[str, Fields]) -> tuple[Json, Json]:
    """The schema of any one of the shapes, and the definitions that belong beside it in that part."""
    declare: Any = TypedDict
    records = {kind: declare(kind, {"type": Literal[kind], **fields}) for kind, fields in shapes.items()}
    references, definitions = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(for_pydantic(record))) for kind, record in records.items()],
        ref_template=f"#/schemas/{part}/$defs/{{model}}",
    )
    return {"oneOf": list(references.values())}, definitions


def api_schema() -> Json:
    result, result_definitions = _by_type("success_response", RESULTS)
    data, event_definitions = _by_type("event", EVENTS)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "herdpy API",
        "protocol": PROTOCOL,
        "version": VERSION,
        "schemas": {
            "request": _request(),
            "success_response": _object(id=_TEXT, result=result) | result_definitions,
            "error_response": _object(id=_TEXT, error=_object(code=_TEXT, message=_TEXT)),
            "event": _object(event={"enum": [*EVENT_TYPES, *EVENT_TYPES.values()]}, data=data) | event_definitions,
        },
    }
