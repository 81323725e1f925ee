"""Changing one setting in the user's file, whose comments and order stay as they are."""

from pathlib import Path

import tomlkit

from herdpy.config.files import read_text, replace_text
from herdpy.config.loader import checked
from herdpy.config.schema import MistakeError, plain_name
from herdpy.errors import HerdpyError
from herdpy.system import paths


def _as_written(name: str, table: dict[str, object]) -> str:
    return next((key for key in table if plain_name(key) == name), name)


def keep_setting(section: str, key: str, value: str) -> None:
    file = Path(paths.config_file())
    try:
        text = read_text(file)
        checked(text)
        document = tomlkit.parse(text)
        table = document.setdefault(_as_written(section, document), tomlkit.table())
        table[_as_written(key, table)] = value
        replace_text(file, document.as_string())
    except (MistakeError, OSError) as error:
        cause = error.mistakes[0] if isinstance(error, MistakeError) else error.strerror
        raise HerdpyError("invalid_config", f"{section}.{key} was not saved in {file}: {cause}") from None
