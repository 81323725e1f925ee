"""The one exception that is meant for the user's eyes."""


class HerdpyError(Exception):
    """A refusal, with a code for scripts and one line for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
