"""Putting herdpy's hook into the text of an agent's JSON settings, and taking it out, with all else left as it is."""

import json
import re
from contextlib import suppress

MARK = "integration hook"
NEW_FILE = "{\n}\n"

_STRING, _COMMENT = r'"(?:\\.|[^"\\])*"', r"//[^\n]*|/\*.*?\*/"
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[{{}}\[\]]", re.DOTALL)
#: The hook in a file that has been formatted anew, and the group that was made for it.
_OUR_HOOK = rf'\{{[^{{}}]*HERDR_BIN_PATH\\" {MARK}[^{{}}]*\}}'
_OUR_GROUP = rf'\{{\s*"hooks"\s*:\s*\[\s*{_OUR_HOOK}\s*\]\s*\}}'


def _command(kind: str) -> str:
    """It names no path of this machine, does nothing outside herdpy, and never disturbs the agent."""
    return f'[ -z "$HERDPY_PANE" ] || "$HERDR_BIN_PATH" {MARK} {kind} >/dev/null 2>&1 || true'


def _snippets(kind: str, event: str) -> list[str]:
    """What goes into the settings, into their hooks, and into the event's list. Its spaces mark our brackets."""
    entry = json.dumps({"hooks": [{"type": "command", "command": _command(kind)}]})
    return [f'"hooks": {{ "{event}": [ {entry} ] }}', f'"{event}": [ {entry} ]', entry]


def _without_comments(text: str) -> str:
    """They turn into spaces, so that a mistake is reported at its own line and column."""
    return _TOKEN.sub(lambda token: re.sub(".", " ", token[0]) if token[0][0] == "/" else token[0], text)


def _groups(text: str, event: str) -> list[object]:
    settings = json.loads(_without_comments(text).removeprefix("\ufeff"))
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not isinstance(hooks.get(event, []), list):
        raise ValueError(f'it is not an object whose "hooks" has a list for "{event}"')
    return list(hooks.get(event, []))


def _openings(text: str) -> dict[tuple[str, ...], int]:
    """Where the inside of each object and list starts, by the keys that lead to it."""
    found: dict[tuple[str, ...], int] = {}
    path: list[str] = []
    key = ""
    for token in _TOKEN.finditer(text):
        if token[0] in "{[":
            path.append(key)
            found[tuple(path[1:])] = token.end()
        elif token[0] in "}]":
            path.pop()
        elif token[0][0] == '"':
            key = json.loads(token[0])
    return found


def _is_ours(hook: object) -> bool:
    return isinstance(hook, dict) and f'"$HERDR_BIN_PATH" {MARK}' in str(hook.get("command"))


def has_hook(text: str, event: str) -> bool:
    lists = (group.get("hooks") for group in _groups(text, event) if isinstance(group, dict))
    return any(_is_ours(hook) for hooks in lists if isinstance(hooks, list) for hook in hooks)


def with_hook(text: str, kind: str, event: str) -> str:
    if has_hook(text, event):
        return text
    openings, path = _openings(text), ("hooks", event)
    depth = max(depth for depth in range(3) if path[:depth] in openings)
    head, tail = text[: openings[path[:depth]]], text[openings[path[:depth]] :]
    is_empty = _without_comments(tail).lstrip()[0] in "}]"
    indent = tail[: len(tail) - len(tail.lstrip())]
    return head + indent + _snippets(kind, event)[depth] + "," * (not is_empty) + tail


def without_hook(text: str, kind: str, event: str) -> str:
    if not has_hook(text, event):
        return text
    for pattern in (*map(re.escape, _snippets(kind, event)), _OUR_GROUP, _OUR_HOOK):
        for with_comma in (rf"\s*{pattern},?", rf",\s*{pattern}"):
            with suppress(ValueError):
                if not has_hook(shorter := re.sub(with_comma, "", text), event):
                    return shorter
    raise ValueError(f"the hook has been edited; take out the entry that runs `{MARK}`")
