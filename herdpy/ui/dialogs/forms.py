"""Asking for a command's parameters, one after another."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, get_args, get_origin

from herdpy.protocol.command import REQUIRED, Command, Json, Parameter
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.picker import Choice, Picker
from herdpy.ui.dialogs.questions import Prompt


def _options(parameter: Parameter) -> Sequence[str]:
    kinds = (parameter.type, *get_args(parameter.type))
    return [str(option) for kind in kinds if get_origin(kind) is Literal for option in get_args(kind)]


def value_of(parameter: Parameter, text: str) -> object:
    """The server turns text into a number, and says so if it cannot."""
    if reader := next(filter(None, (parameter.flags or {}).values()), None):
        return reader(text)
    if get_origin(parameter.type) is list:
        return text.split()
    return text if text or parameter.default is REQUIRED else None


def ask_texts(
    desk: Desk, title: str, command: type[Command], names: Sequence[str], done: Callable[[dict[str, str]], None]
) -> None:
    if not names:
        done({})
        return
    name, parameter = names[0], command.parameters[names[0]]

    def answered(text: str) -> None:
        ask_texts(desk, title, command, names[1:], lambda rest: done({name: text} | rest))

    heading = f"{title}: {name.replace('_', ' ')}"
    if options := _options(parameter):
        desk.open(Picker(desk, heading, [Choice(option, partial(answered, option)) for option in options]))
    else:
        desk.open(Prompt(desk, heading, answered, help=f"{parameter.help}."))


def fill_in(desk: Desk, title: str, command: type[Command], names: Sequence[str], done: Callable[[Json], None]) -> None:
    def convert(texts: dict[str, str]) -> None:
        done({name: value_of(command.parameters[name], text) for name, text in texts.items()})

    ask_texts(desk, title, command, names, convert)
