"""Checking a request's parameters against its command's declaration."""

from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError, create_model

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Command

Declared = TypeVar("Declared", bound=Command)


_models: dict[type[Command], type[BaseModel]] = {}


def model_of(command: type[Command]) -> type[BaseModel]:
    if command not in _models:
        _models[command] = _build_model(command)
    return _models[command]


def _build_model(command: type[Command]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (parameter.type, Field(parameter.default, description=parameter.help, **parameter.limits))
        for name, parameter in command.parameters.items()
    }
    return create_model(command.__name__, __doc__=command.summary(), **fields)


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    place = ".".join(map(str, problem["loc"]))[:200]
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


def validated(command: type[Declared], params: dict[str, Any]) -> Declared:
    """A null counts as left out."""
    given = {name: value for name, value in params.items() if value is not None}
    try:
        return command(**vars(model_of(command).model_validate(given)))
    except ValidationError as error:
        raise HerdpyError("invalid_params", f"{command.method}: {first_problem(error)}") from None
