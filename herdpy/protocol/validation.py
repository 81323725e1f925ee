"""Checking a request's parameters against its command's declaration."""

import re
from functools import cache
from types import UnionType
from typing import Any, NotRequired, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

import typing_extensions
from pydantic import BaseModel, Field, ValidationError, create_model

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Command

Declared = TypeVar("Declared", bound=Command)

_names_an_id = re.compile(r"(?i)((target|source)_?)?(pane|tab|workspace|terminal)(_?id)?|id|target").fullmatch
_models: dict[type[Command], type[BaseModel]] = {}


@cache
def _record(kind: Any) -> Any:
    hints = {name: for_pydantic(hint) for name, hint in get_type_hints(kind).items()}
    fields = {name: hint if name in kind.__required_keys__ else NotRequired[hint] for name, hint in hints.items()}
    declare: Any = typing_extensions.TypedDict
    record = declare(kind.__name__, fields)
    record.__doc__ = kind.__doc__
    return record


def for_pydantic(kind: Any) -> Any:
    """Before Python 3.12 it takes only the TypedDict of typing_extensions, which the CLI has no time to import."""
    origin = Union if get_origin(kind) is UnionType else get_origin(kind)
    if origin in (Union, list, dict):
        return origin[tuple(map(for_pydantic, get_args(kind)))]
    return _record(kind) if is_typeddict(kind) else kind


def model_of(command: type[Command]) -> type[BaseModel]:
    if command not in _models:
        _models[command] = _build_model(command)
    return _models[command]


def _build_model(command: type[Command]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (for_pydantic(each.type), Field(each.default, description=each.help, **each.limits))
        for name, each in command.parameters.items()
    }
    return create_model(command.__name__, __doc__=command.summary(), **fields)


def first_problem(error: ValidationError) -> str:
    problems = error.errors(include_input=False)
    problem = problems[0]
    if problem["loc"][-1:] == ("str",):
        # Each form of a union has its complaint. The form that was meant is the one that got furthest.
        union = problem["loc"][:-1]
        forms = (each for each in problems if each["loc"][: len(union)] == union)
        problem = max(forms, key=lambda each: (len(each["loc"]), each["type"] != "missing"))
    place = ".".join(map(str, problem["loc"]))[:200]
    message = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


def _refuse_misnamed_id(command: type[Command], given: dict[str, Any]) -> None:
    """Unknown parameters are ignored, but `pane.close` with `{"pane": "p2"}` must not close the focused pane."""
    if unknown := [name for name in given if name not in command.parameters and _names_an_id(name)]:
        ids = list(filter(_names_an_id, command.parameters))
        if ids and not given.keys() & ids:
            raise HerdpyError("invalid_params", f"{command.method} has no {unknown[0]}; it takes {' or '.join(ids)}")


def validated(command: type[Declared], params: dict[str, Any]) -> Declared:
    """A null counts as left out."""
    given = {name: value for name, value in params.items() if value is not None}
    _refuse_misnamed_id(command, given)
    try:
        return command(**vars(model_of(command).model_validate(given)))
    except ValidationError as error:
        raise HerdpyError("invalid_params", f"{command.method}: {first_problem(error)}") from None
