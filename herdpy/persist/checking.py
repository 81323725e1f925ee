"""Refusing what is in somebody's file, with a message that names the cause."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from herdpy.errors import HerdpyError
from herdpy.protocol.validation import first_problem

Model = TypeVar("Model", bound=BaseModel)


def checked(model: type[Model], document: Any, code: str = "invalid_file") -> Model:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        too_deep = any(problem["type"] == "recursion_loop" for problem in error.errors(include_input=False))
        raise HerdpyError(code, "it is nested too deeply" if too_deep else first_problem(error)) from None


def limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise HerdpyError("too_large", f"it has {count} {what}; the limit is {most}")
