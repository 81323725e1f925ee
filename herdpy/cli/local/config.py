from pathlib import Path

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.commands.config import ConfigCheck, ConfigPath
from herdpy.system import paths


def path(command: ConfigPath) -> Json:
    return {"type": "config_path", "path": paths.config_file()}


def check(command: ConfigCheck) -> Json:
    from herdpy.config import files, loader, schema, themes

    file, mistakes = Path(command.file or paths.config_file()), []
    if command.file and not file.exists():
        raise HerdpyError("invalid_config", f"{file}: there is no such file")
    try:
        settings = loader.checked(files.read_text(file))
    except schema.MistakeError as error:
        mistakes += [f"{file}: {mistake}" for mistake in error.mistakes]
    for name in themes.theme_files():
        try:
            themes.load_theme(name)
        except schema.MistakeError as error:
            mistakes += error.mistakes
    if mistakes:
        raise HerdpyError("invalid_config", "\n".join(mistakes))
    return {"type": "config_check", "path": str(file), "exists": file.exists(), "settings": settings.model_dump()}
