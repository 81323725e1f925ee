"""A stable id is random and saved. A runtime id, such as p12, is short and never handed out twice."""

import os
import re

_STABLE = re.compile("[0-9a-f]{16}")


def new_id() -> str:
    return os.urandom(8).hex()


def is_stable_id(text: str) -> bool:
    return _STABLE.fullmatch(text) is not None
