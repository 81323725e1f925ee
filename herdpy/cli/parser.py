"""Command lines, read by argparse parsers that are built from the commands' declarations."""

import argparse
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, Union, get_args, get_origin

from herdpy import __version__
from herdpy.cli import free_text, spellings
from herdpy.errors import HerdpyError
from herdpy.protocol.command import REQUIRED, Command, Parameter

ATTACHING = {
    "attach": "Attach to a session, starting and restoring it if needed; `herdpy` alone does the same.",
    "open": "Attach, in a folder's workspace.",
}
USAGE = "herdpy [--session NAME] [--remote HOST] [--no-resume] [COMMAND]"


def _parser(program: str, description: str = "", usage: str | None = None, add_help: bool = True) -> ArgumentParser:
    # With a width given, argparse does not import shutil.
    formatter = partial(argparse.HelpFormatter, width=100, max_help_position=34)
    parser = ArgumentParser(
        program, usage, description, formatter_class=formatter, allow_abbrev=False, add_help=add_help
    )
    common = parser.add_argument_group("options of every command")
    common.add_argument("--session", metavar="NAME", default=SUPPRESS, help="The session; else $HERDPY_SESSION")
    common.add_argument("--remote", metavar="HOST", default=SUPPRESS, help="The machine to reach through ssh")
    common.add_argument("--json", action="store_true", default=SUPPRESS, help="Print the API's reply")
    return parser


def global_parser() -> ArgumentParser:
    parser = _parser("herdpy", usage=USAGE, add_help=False)
    parser.add_argument("-h", "--help", action="store_true", help="List the commands")
    parser.add_argument("-V", "--version", action="version", version=f"herdpy {__version__}", help="Print the version")
    parser.add_argument("--no-resume", dest="resume", action="store_false", help="Offer programs; do not start them")
    parser.add_argument("--skill", action="store_true", help="Print a guide to herdpy for coding agents")
    parser.add_argument("words", nargs=argparse.REMAINDER, help=SUPPRESS)
    return parser


def parse_global(argv: list[str]) -> Namespace:
    options = global_parser().parse_args(argv, Namespace(session=None, remote=None, json=False))
    if options.words[:1] == ["help"]:
        options.help, options.words = True, options.words[1:]
    if options.help and not options.words:
        from herdpy.cli.help import overview

        print(overview(), end="")
        sys.exit(0)
    options.words = spellings.our_command(options.words) + ["--help"] * options.help
    return options


def no_such_command(words: list[str]) -> NoReturn:
    from herdpy.cli.help import listing, not_found

    asked = words[1:] in (["-h"], ["--help"], ["help"])
    text = listing(words[0]) if asked or not words[1:] else None
    print(text or not_found(words), end="", file=sys.stdout if text and asked else sys.stderr)
    sys.exit(0 if text and asked else 2)


def attach_parser(word: str) -> ArgumentParser:
    parser = _parser(f"herdpy {word}", ATTACHING[word])
    parser.add_argument("--no-resume", dest="resume", action="store_false", help="Offer programs instead")
    if word == "open":
        parser.add_argument("target", nargs="?", metavar="DIR", help="The folder; by default this one")
    else:
        parser.add_argument("target", nargs="?", metavar="NAME", help="The session")
        parser.add_argument("-t", dest="session", default=SUPPRESS, help=SUPPRESS)
    return parser


def parse_attach(words: list[str], options: Namespace) -> Namespace:
    options.folder = None
    if words:
        attach_parser(words[0]).parse_args(words[1:], options)
        if words[0] == "open":
            options.folder = absolute(options.target or ".")
        elif options.target:
            options.session = options.target
    return options


def absolute(word: str) -> str:
    try:
        return word if word == "-" else os.path.abspath(os.path.expanduser(word))
    except FileNotFoundError:
        raise HerdpyError("invalid_cwd", f"{word!r} is relative, and the current directory has been deleted") from None


def _assignment(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{word!r} is not NAME=VALUE")
    return name, value


def _required_type(kind: Any) -> Any:
    if get_origin(kind) in (Union, UnionType):
        return next(member for member in get_args(kind) if member is not NoneType)
    return kind


def _reader(kind: Any, parameter: Parameter) -> dict[str, Any]:
    """The keywords with which argparse reads one value."""
    if get_origin(kind) is Literal:
        values = {str(value).replace("_", "-"): value for value in get_args(kind)}
        read: Callable[[str], object] = lambda word: values.get(word.strip().lower().replace("_", "-"), word)  # noqa: E731
        return {"type": read, "choices": get_args(kind), "metavar": "|".join(values)}
    return {"type": absolute if parameter.path else kind if kind in (int, float) else str}


def flags_of(name: str, parameter: Parameter) -> list[str]:
    return list(parameter.flags or ["--" + name.removesuffix("_id").replace("_", "-")])


def help_of(parameter: Parameter) -> str:
    default = parameter.default
    worth_saying = default is not REQUIRED and default and not isinstance(default, bool)
    return parameter.help + (f" (default: {str(default).replace('_', '-')})" if worth_saying else "")


def _add(parser: ArgumentParser, name: str, parameter: Parameter) -> None:
    kind, required = _required_type(parameter.type), parameter.needed
    many = get_origin(kind) is list
    details: dict[str, Any] = {"help": help_of(parameter).replace("%", "%%"), "metavar": _metavar(name)}
    details |= _reader(get_args(kind)[0] if many else kind, parameter)
    if parameter.positional:
        counts = ("+", "*") if many else (None, "?")
        parser.add_argument(name, nargs=counts[not required], **details)
        return
    if kind is bool:
        details = {"help": details["help"], "action": argparse.BooleanOptionalAction}
    elif get_origin(kind) is dict:
        details |= {"action": "append", "type": _assignment, "metavar": "NAME=VALUE"}
    elif many:
        details["action"] = "append"
    flags = flags_of(name, parameter)
    rivals = len(flags) > 1 and details.get("action") != "append"
    group = parser.add_mutually_exclusive_group(required=required) if rivals else parser
    for flag in flags:
        own: dict[str, Any] = {} if rivals else {"required": required}
        if read := (parameter.flags or {}).get(flag):
            own |= {"type": read, "metavar": _metavar(flag.rpartition("-")[2])}
        group.add_argument(flag, dest=name, **(details | own))


def _metavar(name: str) -> str:
    return "MS" if name.endswith("_ms") else name.removesuffix("_id").upper()


def command_parser(kind: type[Command]) -> ArgumentParser:
    parser = _parser(" ".join(["herdpy", *kind.words]), kind.summary())
    for name, parameter in kind.parameters.items():
        _add(parser, name, parameter)
    return parser


def _arguments(kind: type[Command]) -> list[str]:
    return [name for name, parameter in kind.parameters.items() if parameter.positional]


def _parse(parser: ArgumentParser, kind: type[Command], words: list[str]) -> dict[str, Any]:
    parsed, rest = parser.parse_known_args(words)
    if rest:  # Options stand between the arguments, or there are words to spare.
        parsed, rest = parser.parse_known_intermixed_args(words)
    if _arguments(kind)[1:] == ["label"] and not any(word.startswith("-") for word in rest):
        parsed.label = " ".join([parsed.label, *rest])
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return vars(parsed)


def parse_command(kind: type[Command], words: list[str], options: Namespace) -> Command:
    """The global options may also follow the command; they are set in `options`."""
    parser = command_parser(kind)
    if options.help:
        parser.parse_args(["--help"])
    words, typed = free_text.split_typed(parser, kind, words)
    words = free_text.values_attached(parser, words)
    options_of = ((name, each) for name, each in kind.parameters.items() if not each.positional)
    words = spellings.our_arguments(kind, {flag for option in options_of for flag in flags_of(*option)}, words)
    found = _parse(parser, kind, words)
    for name in found.keys() - kind.parameters.keys():
        setattr(options, name, found.pop(name))
    values = {name: value for name, value in found.items() if value is not None}
    for name in values:
        if get_origin(_required_type(kind.parameters[name].type)) is dict:
            values[name] = dict(values[name])
    if "resume" in kind.parameters and not options.resume:
        values["resume"] = False
    if typed is not None:
        values[_arguments(kind)[-1]] = typed
    _refuse_lone_id(parser, kind, values)
    return kind(**values)


def _refuse_lone_id(parser: ArgumentParser, kind: type[Command], values: dict[str, Any]) -> None:
    """An id may be left out, but `pane run p2` is a slip, and not a wish to run "p2" here."""
    names = _arguments(kind)
    if len(names) == 2 and names[0].endswith("_id") and names[0] not in values:
        word = values.get(names[1])
        if isinstance(word, str) and re.fullmatch(f"{names[0][0]}[0-9]+|[0-9a-f]{{16}}", word):
            parser.error(f"{names[1].upper()} is missing after {word}")
