"""How a command is declared. The socket method, the CLI, the keys and the reference all come from that.

Commands read like dataclasses but are not: defining a dataclass takes most of a millisecond, and
the CLI defines dozens at every run. The server validates them with pydantic.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal, dataclass_transform

Json = dict[str, Any]

REQUIRED: Any = ...


class Parameter:
    """
    `flags` spell it on the command line, each with the function that reads its word, or None for the usual one.
    A `path` is made absolute by the CLI, and what is `needed` cannot be left out there.
    `limits` are keywords of pydantic's `Field`.
    """

    def __init__(
        self,
        help: str,
        default: Any,
        positional: bool,
        flags: Mapping[str, Callable[[str], object] | None] | None = None,
        path: bool = False,
        needed: bool = False,
        **limits: Any,
    ) -> None:
        self.help = help
        self.default = default
        self.positional = positional
        self.flags = flags
        self.path = path
        self.needed = needed or default is REQUIRED
        self.limits = limits
        self.type: Any = Any


def option(help: str, *, default: Any = REQUIRED, **details: Any) -> Any:
    return Parameter(help, default, False, **details)


def argument(help: str, *, default: Any = REQUIRED, **details: Any) -> Any:
    return Parameter(help, default, True, **details)


@dataclass_transform(kw_only_default=True, field_specifiers=(option, argument))
class Command:
    """A subclass's docstring is its help, and its attributes are its parameters."""

    method: ClassVar[str]
    #: Its words on the command line; none if it is only for the socket.
    words: ClassVar[tuple[str, ...]]
    runs_in: ClassVar[Literal["server", "client", "cli"]]
    parameters: ClassVar[dict[str, Parameter]] = {}
    #: The fields that people are shown of each thing that the reply lists.
    columns: ClassVar[tuple[str, ...]] = ()
    #: Whether `show` is what the CLI prints even into a pipe.
    prints_text: ClassVar[bool] = False
    #: Whether that text is JSON already, so that `--json` changes nothing.
    prints_json: ClassVar[bool] = False
    #: Whether the caller should wait, after the reply, until the server has gone.
    ends_server: ClassVar[bool] = False

    def __init_subclass__(
        cls, method: str = "", cli: str | None = None, runs_in: Literal["server", "client", "cli"] = "server"
    ) -> None:
        cls.method, cls.runs_in = method, runs_in
        cls.words = tuple((method.replace(".", " ").replace("_", "-") if cli is None else cli).split())
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Parameter)}
        for name, parameter in own.items():
            parameter.type = cls.__annotations__[name]
        # As in a dataclass, the last base's parameters come first.
        inherited = [base.parameters for base in reversed(cls.__bases__) if issubclass(base, Command)]
        cls.parameters = {name: each for parameters in (*inherited, own) for name, each in parameters.items()}

    def __init__(self, **values: Any) -> None:
        for name, parameter in self.parameters.items():
            if name not in values and parameter.default is REQUIRED:
                raise TypeError(f"{type(self).__name__} needs {name}")
            setattr(self, name, values.pop(name, parameter.default))
        if values:
            raise TypeError(f"{type(self).__name__} takes no {', '.join(values)}")

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]

    def params(self) -> Json:
        return {name: value for name in self.parameters if (value := getattr(self, name)) is not None}

    def show(self, result: Json) -> str | None:
        """The reply as text for people, where a table or a list of fields will not do."""
        return None
