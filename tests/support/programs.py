"""Tests that need another program."""

import os
import shutil

import pytest


def need(program):
    """Its path. Without it the test is skipped, except in CI, where that would hide a hole."""
    path = shutil.which(program)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path
