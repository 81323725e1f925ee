"""Reading config.toml. A mistake in it never keeps the user from their panes."""

import tomllib
from pathlib import Path

from pydantic import ValidationError

from herdpy.config.settings import Settings
from herdpy.protocol.validation import first_problem
from herdpy.system import paths


class Config:
    """The settings in force: the last good ones."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.problems: list[str] = []
        self.reload()

    def reload(self) -> None:
        file = Path(paths.config_file())
        self.problems = []
        try:
            self.settings = Settings.model_validate(tomllib.loads(file.read_text("utf-8-sig")))
        except FileNotFoundError:
            self.settings = Settings()
        except ValidationError as error:
            self.problems = [f"{file}: {first_problem(error)}"]
        except (OSError, ValueError) as error:
            self.problems = [f"{file}: {error}"]
