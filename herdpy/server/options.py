"""How a server is started: by the CLI, or by the keeper."""

import argparse
from typing import NamedTuple


class Options(NamedTuple):
    session: str
    #: Inherited descriptors: the session's lock, its listening socket, and the channel from a keeper.
    lock: int
    listener: int
    keeper: int | None = None
    #: The directory of the first pane, if nothing is saved.
    cwd: str | None = None
    size: tuple[int, int] | None = None
    resume: bool = True


def server_command(python: str, session: str) -> list[str]:
    return [python, "-P", "-m", "herdpy.server", f"--session={session}"]


def parse_options() -> Options:
    parser = argparse.ArgumentParser(prog="herdpy.server")
    parser.add_argument("--session", required=True)
    for flag in ("--lock", "--listener", "--keeper"):
        parser.add_argument(flag, type=int)
    parser.add_argument("--cwd")
    parser.add_argument("--size", type=lambda text: tuple(map(int, text.split("x"))))
    parser.add_argument("--no-resume", dest="resume", action="store_false")
    return Options(**vars(parser.parse_args()))
