"""What callers hold: ids, references and cursors. Each names its session, so a stray one is refused unread."""

import json
import re
import zlib
from typing import Any

from herdpy.errors import HerdpyError

MAX_REFERENCE_LENGTH = 64 << 10

is_key = re.compile("[0-9a-f]{14}").fullmatch


def snapshot_id(session: str, key: str) -> str:
    return f"{session}-{key}"


def _invalid(problem: str) -> HerdpyError:
    return HerdpyError("invalid_reference", f"{problem}; `herdpy snapshot list` shows the ids")


def _unwrapped(reference: Any) -> Any:
    """The snapshot's own object, out of as much of a reply as was kept."""
    for wrapper in ("result", "snapshot"):
        if isinstance(reference, dict):
            reference = reference.get(wrapper, reference)
    return reference


def _parsed(text: str) -> Any:
    if len(text) > MAX_REFERENCE_LENGTH:
        raise _invalid("that is too long to be a snapshot's reference")
    text = text.lstrip("\ufeff").strip()
    try:
        return json.loads(text) if text.startswith(("{", '"')) else text
    except (ValueError, RecursionError):
        raise _invalid("the reference is cut short or is not JSON") from None


def key_of(session: str, reference: object) -> str:
    """From an id, or from the JSON that `create` gave, as text or as an object."""
    found = _unwrapped(_parsed(reference) if isinstance(reference, str) else reference)
    given, owner = (found.get("id"), found.get("session", session)) if isinstance(found, dict) else (found, session)
    prefix, _, key = given.rpartition("-") if isinstance(given, str) else ("", "", "")
    if not prefix or not is_key(key.lower()):
        raise _invalid("that is neither a snapshot's id nor its reference")
    if stranger := next((repr(name) for name in (prefix, owner) if name != session), None):
        raise _invalid(f"that snapshot belongs to session {stranger[:80]}, not to {session!r}")
    return key.lower()


def cursor_after(session: str, path: str | None, key: str) -> str:
    return f"{zlib.crc32(json.dumps([session, path, key]).encode()):08x}{key}"


def key_in_cursor(session: str, path: str | None, cursor: str) -> str:
    key = cursor.strip()[8:]
    if not is_key(key) or cursor.strip() != cursor_after(session, path, key):
        raise HerdpyError("invalid_cursor", "that cursor is not from this listing; list again without it")
    return key
