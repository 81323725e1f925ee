"""The `herdpy` command."""

import os
import sys
from argparse import Namespace
from typing import NoReturn

from herdpy.cli import output, parser
from herdpy.errors import HerdpyError
from herdpy.protocol import catalog
from herdpy.protocol.client import Client
from herdpy.protocol.command import Command, Json
from herdpy.system.paths import SessionPaths

ALIASES = {"ls": ["session", "list"]}


def _execute(command: Command, paths: SessionPaths) -> Json:
    if command.runs_in != "cli":
        with Client(paths) as client:
            return client.request(command)
    from herdpy.protocol.wiring import Services, find_handler, needs

    handler, services = find_handler("herdpy.cli.local", type(command)), Services(paths)
    result = handler(command, *(services[kind] for kind in list(needs(handler).values())[1:]))
    return {"id": "cli:1", "result": result or {"type": "ok"}}


def _run(options: Namespace) -> None:
    words = options.words
    words[:1] = ALIASES.get(words[0], words[:1]) if words else []
    if not words or words[0] in parser.ATTACHING:
        from herdpy.cli.attach import attach

        attach(parser.parse_attach(words, options))
        return
    kind = catalog.by_words(words) or parser.no_such_command(words)
    command = parser.parse_command(kind, words[len(kind.words) :], options)
    output.print_reply(command, _execute(command, SessionPaths(options.session)), options.json)


def main() -> NoReturn:
    options = parser.parse_global(sys.argv[1:])
    code = 1
    try:
        _run(options)
        sys.stdout.flush()
        code = 0
    except HerdpyError as error:
        output.print_error(error, options.json)
    except BrokenPipeError:
        code = 141
    except OSError as error:
        output.print_error(HerdpyError("system_error", str(error)), options.json)
    except KeyboardInterrupt:
        code = 130
    sys.stderr.flush()
    os._exit(code)  # Tearing the interpreter down would be a fifth of a short command's time.
