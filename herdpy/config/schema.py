"""What settings and themes have in common: forgiving spelling, and mistakes put into words."""

import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

MAX_MISTAKES = 10


class MistakeError(Exception):
    def __init__(self, *mistakes: str) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes[:MAX_MISTAKES]


def plain_name(name: str) -> str:
    """`Sidebar-Width` is `sidebar_width`."""
    return "_".join(name.lower().replace("-", " ").split())


def nearest(word: str, valid: Iterable[str]) -> str:
    return f"did you mean {get_close_matches(word[:100], list(valid), n=1, cutoff=0)[0]}?"


class Section(BaseModel):
    """A TOML table."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        respelt = {}
        for written, value in table.items():
            name = plain_name(written)
            if name in respelt:
                raise ValueError(f"{name} is given twice")
            is_choice = name in cls.model_fields and get_origin(cls.model_fields[name].annotation) is Literal
            respelt[name] = plain_name(value) if is_choice and isinstance(value, str) else value
        return respelt

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls.model_validate(tomllib.loads(text))
        except ValidationError as error:
            raise MistakeError(*map(cls._explain, error.errors())) from None
        except (ValueError, RecursionError) as error:
            unseen = "; it has a no-break space, which TOML does not take for a space" * ("\xa0" in text)
            raise MistakeError(f"not valid TOML: {error}{unseen}") from None

    @classmethod
    def names(cls) -> list[str]:
        """Every valid key, with dots."""
        names = []
        for name, field in cls.model_fields.items():
            names.append(name)
            for kind in (field.annotation, *get_args(field.annotation)):
                if isinstance(kind, type) and issubclass(kind, Section):
                    names += [f"{name}.{inner}" for inner in kind.names()]
        return names

    @classmethod
    def _explain(cls, problem: Any) -> str:
        place = ".".join(part for part in problem["loc"] if isinstance(part, str))[:200]
        message = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if problem["type"] == "extra_forbidden":
            misplaced = [name for name in cls.names() if name.rpartition(".")[2] == problem["loc"][-1]]
            message = f"there is no such key; {nearest(place, misplaced or cls.names())}"
        elif problem["type"] == "model_type":
            message = f"it should be a table, written [{place}]"
        elif problem["type"] == "missing":
            message = "it is missing"
        elif problem["type"] != "value_error":
            message = f"{problem['input']!r:.60} will not do: {message}"
        return f"{place}: {message}" if place else message
