"""Telling the formats apart."""

from pathlib import Path
from typing import Any

from herdpy.persist import files
from herdpy.persist.bundles import herdr, native, termsprawl
from herdpy.persist.bundles.bundle import MAX_BYTES, Bundle, check_limits, invalid
from herdpy.persist.named_files import read_named, refusing

_READERS = {native.FORMAT: native.read, termsprawl.FORMAT: termsprawl.read}


def parse(document: Any) -> Bundle:
    fields = document if isinstance(document, dict) else {}
    if isinstance(header := fields.get("bundle"), dict):
        name = str(header.get("format"))
        if name not in _READERS:
            raise invalid(f"its format is {name[:80]!r}, not {' or '.join(_READERS)}")
        bundle = _READERS[name](fields)
    elif fields.keys() >= {"version", "numbers", "workspaces"}:
        raise invalid("it is herdpy's own saved state, which is not the format of a bundle; `herdpy export` writes one")
    elif fields.keys() >= {"version", "workspaces"}:
        bundle = herdr.read(fields)
    else:
        raise invalid("its format is not that of a herdpy bundle, a termsprawl bundle or herdr's session.json")
    if not bundle.workspaces:
        raise invalid("it has no workspaces")
    check_limits(bundle.workspaces)
    return bundle


def load(name: str) -> Bundle:
    """From a file, or from standard input for "-"."""
    with refusing("import", name):
        if Path(name).name == herdr.HISTORY_FILE:
            raise invalid("it has only herdr's scrollback; import the session.json beside it, which reads both")
        bundle = parse(files.parse_json(read_named(name, MAX_BYTES)))
    history = Path(name).with_name(herdr.HISTORY_FILE)
    if bundle.source == "herdr" and name != "-" and history.exists():
        with refusing("import", str(history)):
            herdr.add_history(bundle, files.parse_json(files.read_file(history, MAX_BYTES)))
    return bundle
