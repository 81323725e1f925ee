"""The `herdpy` command."""

import os
import sys
from argparse import Namespace
from typing import NoReturn

from herdpy.cli import output, parser
from herdpy.cli.remote import FAR_END
from herdpy.errors import HerdpyError
from herdpy.protocol import catalog
from herdpy.protocol.client import Client
from herdpy.protocol.command import Command, Json
from herdpy.system.paths import SessionPaths

ALIASES = {"ls": ["session", "list"]}
#: What the shells' completion scripts call.
COMPLETE = "--complete"
_WITH_PROGRESS = ("snapshot.create", "snapshot.restore", "snapshot.delete")


def _execute(command: Command, paths: SessionPaths) -> Json:
    if command.method in _WITH_PROGRESS and sys.stderr.isatty():
        from herdpy.cli.progress import showing_progress

        with showing_progress(paths), Client(paths) as client:
            return client.request(command)
    if command.runs_in != "cli":
        with Client(paths) as client:
            return client.request(command)
    from herdpy.protocol.wiring import Services, find_handler, needs

    handler, services = find_handler("herdpy.cli.local", type(command)), Services(paths)
    result = handler(command, *(services[kind] for kind in list(needs(handler).values())[1:]))
    return {"id": "cli:1", "result": result or {"type": "ok"}}


def _run(options: Namespace, argv: list[str], at_far_end: bool) -> int:
    words = options.words
    words[:1] = ALIASES.get(words[0], words[:1]) if words else []
    if options.skill:
        with open(os.path.join(os.path.dirname(__file__), "skill.md"), "rb") as skill:
            sys.stdout.buffer.write(skill.read())
        return 0
    if not words or words[0] in parser.ATTACHING:
        from herdpy.cli.attach import attach

        attach(parser.parse_attach(words, options))
        return 0
    kind = catalog.by_words(words) or parser.no_such_command(words)
    command = parser.parse_command(kind, words[len(kind.words) :], options)
    paths = SessionPaths(options.session)
    if options.remote is not None and not at_far_end:
        from herdpy.cli.remote.near import run_there

        return run_there(options.remote, argv, paths.name)
    output.print_reply(command, _execute(command, paths), options.json)
    return 0


def _command_line(argv: list[str], at_far_end: bool = False) -> int:
    """Returns the exit code."""
    options = parser.parse_global(argv)
    try:
        code = _run(options, argv, at_far_end)
        sys.stdout.flush()
        return code
    except HerdpyError as error:
        output.print_error(error, options.json)
    except BrokenPipeError:
        return 141
    except OSError as error:
        output.print_error(HerdpyError("system_error", str(error)), options.json)
    except KeyboardInterrupt:
        return 130
    return 1


def main() -> NoReturn:
    argv, code = sys.argv[1:], 0
    if argv == [FAR_END]:
        from herdpy.cli.remote.far import serve

        code = serve(lambda words: _command_line(words, at_far_end=True))
    elif len(argv) == 2 and argv[0] == COMPLETE:
        from herdpy.cli.completion import print_candidates

        print_candidates(argv[1])
    else:
        code = _command_line(argv)
    sys.stderr.flush()
    os._exit(code)  # Tearing the interpreter down would be a fifth of a short command's time.
