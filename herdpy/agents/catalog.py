"""The manifests in force: the bundled ones, and over them the files in the user's `agents` folder."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from herdpy.agents.manifest import Manifest
from herdpy.protocol.validation import first_problem
from herdpy.system import paths

MAX_FILE_BYTES = 1 << 18

_BUNDLED = Path(__file__).with_name("manifests")


class Catalog(NamedTuple):
    #: By kind, the user's first.
    manifests: dict[str, Manifest]
    files: dict[str, Path]
    problems: list[str]


def catalog() -> Catalog:
    """It is read again whenever one of the user's files has changed."""
    try:
        with os.scandir(os.path.join(paths.config_folder(), "agents")) as entries:
            files = [entry for entry in entries if entry.name.lower().endswith(".toml") and entry.is_file()]
            stamps = sorted((file.path, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
    except OSError:
        stamps = []
    return _load(tuple(stamps))


def manifest_of(kind: str) -> Manifest | None:
    return catalog().manifests.get(kind)


def kind_named(name: str) -> str:
    """The kind that goes by this name, as it is typed or reported; else the name itself."""
    name, manifests = name.strip().lower(), catalog().manifests
    if name in manifests:
        return name
    return next((kind for kind, manifest in manifests.items() if name in manifest.programs), name)


def _read(file: Path) -> dict[str, object]:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES >> 10} KiB")
    return tomllib.loads(file.read_text("utf-8-sig"))


@lru_cache(maxsize=1)
def _load(stamps: tuple[tuple[str, int, int], ...]) -> Catalog:
    """A user's file replaces only the keys and tables that it has. One that is wrong is left out."""
    found = Catalog({}, {}, [])
    bundled = {file.stem: file for file in sorted(_BUNDLED.glob("*.toml"))}
    own = [Path(path) for path, _, _ in stamps if not os.path.basename(path).startswith(".")]
    for file in (*own, *bundled.values()):
        kind = file.stem.lower()
        if kind in found.manifests:
            continue
        try:
            base = _read(bundled[kind]) if bundled.get(kind, file) != file else {}
            found.manifests[kind] = Manifest.model_validate({"programs": [kind], **base, **_read(file), "kind": kind})
            found.files[kind] = file
        except ValidationError as error:
            found.problems.append(f"{file}: {first_problem(error)}")
        except (OSError, ValueError, RecursionError) as error:
            found.problems.append(f"{file}: {error}")
    return found
