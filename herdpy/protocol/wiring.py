"""Handlers are plain functions. The first parameter's type is the command; the others' say what it needs."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar, get_type_hints

from herdpy.protocol.catalog import module_name
from herdpy.protocol.command import Command

Service = TypeVar("Service")


def needs(function: Callable[..., Any]) -> dict[str, type]:
    return {name: kind for name, kind in get_type_hints(function).items() if name != "return"}


def find_handler(package: str, command: type[Command]) -> Callable[..., Any]:
    module = import_module(f"{package}.{module_name(command)}")
    for name, value in vars(module).items():
        is_public_function = getattr(value, "__module__", "") == module.__name__ and hasattr(value, "__code__")
        if is_public_function and not name.startswith("_") and next(iter(needs(value).values()), None) is command:
            handler: Callable[..., Any] = value
            return handler
    raise LookupError(f"{module.__name__} has no handler for {command.__name__}")


class Services:
    """One object of each type, made when it is first needed from those that its constructor names."""

    def __init__(self, *given: object) -> None:
        self._objects: dict[type, Any] = {type(service): service for service in (self, *given)}

    def __getitem__(self, kind: type[Service]) -> Service:
        if kind not in self._objects:
            self._objects[kind] = kind(**{name: self[needed] for name, needed in needs(kind.__init__).items()})
        service: Service = self._objects[kind]
        return service
