"""Replies and errors: tables for people on a terminal, JSON for everyone else."""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.command import Command, Json

_CONTROLS = "[\x00-\x1f\x7f-\x9f\ud800-\udfff]"


def _write(stream: TextIO, data: bytes) -> None:
    stream.buffer.write(data)
    stream.buffer.flush()


def safe(text: str) -> str:
    """Names and paths stay text, whatever they hold."""
    return text if text.isprintable() else re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def _cell(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or value == []:
        return "-"
    if name.endswith("_at") and isinstance(value, int | float):
        return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(value))
    return safe(" ".join(map(str, value)) if isinstance(value, list) else str(value))


def table(rows: Sequence[Sequence[str]]) -> str:
    def width(cell: str) -> int:
        if cell.isascii():
            return len(cell)
        from wcwidth import wcswidth

        return max(0, int(wcswidth(cell)))

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)) for row in rows
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def _fields(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(f"{name}.{key}".lstrip("."), inner)
    elif isinstance(value, list) and value and (isinstance(value[0], dict) or name == "problems"):
        for index, inner in enumerate(value):
            yield from _fields(f"{name}[{index}]", inner)
    else:
        yield safe(name), _cell(name, value)


def for_people(command: Command, result: Json) -> str:
    if (text := command.show(result)) is not None:
        return text if text.endswith("\n") or not text else text + "\n"
    body = {key: value for key, value in result.items() if key != "type"}
    text = ""
    if command.columns:
        items = body.pop(next(key for key, value in body.items() if isinstance(value, list)))
        heading = [name.removesuffix("_id").replace("_", " ").upper() for name in command.columns]
        text = table([heading, *([_cell(name, item.get(name)) for name in command.columns] for item in items)])
        body = {key: value for key, value in body.items() if value and not isinstance(value, dict)}
    only = next(iter(body.values())) if len(body) == 1 else None
    return text + table(list(_fields("", only if isinstance(only, dict) else body)))


def print_reply(command: Command, reply: Json, as_json: bool) -> None:
    if (as_json and not command.prints_json) or not (command.prints_text or sys.stdout.isatty()):
        _write(sys.stdout, framing.encode(reply))
    else:
        _write(sys.stdout, for_people(command, reply["result"]).encode(errors="replace"))


def print_error(error: HerdpyError, as_json: bool) -> None:
    if as_json or not sys.stderr.isatty():
        _write(sys.stderr, framing.encode(framing.error_reply("cli:1", error)))
    else:
        # Elsewhere a line break can only have come from a name, and is shown as part of it.
        lines = error.message.split("\n") if error.code == "invalid_config" else [error.message]
        _write(sys.stderr, "".join(f"herdpy: {safe(line)}\n" for line in lines).encode())
