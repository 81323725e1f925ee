"""Whole screens: recordings of coding agents, and xterm.js's fixtures from the folder in HERDPY_TEST_DATA."""

import gzip
import os
from pathlib import Path

import pytest

from herdpy.vt.line import plain
from herdpy.vt.terminal import Terminal

RECORDINGS = sorted((Path(__file__).parent.parent / "data" / "agents").glob("*.ansi.gz"))
DATA = os.environ.get("HERDPY_TEST_DATA")
FIXTURES = sorted(Path(DATA, "xterm").glob("*.in")) if DATA else []


def assert_shows(output, size, expected_file):
    terminal = Terminal(*size)
    for start in range(0, len(output), 4096):
        terminal.feed(output[start : start + 4096])
    shown = [plain(row.text).rstrip() for row in terminal.screen.rows]
    expected = [line.rstrip() for line in expected_file.read_text().split("\n")]
    assert shown == (expected + [""] * size[1])[: size[1]]


@pytest.mark.parametrize("file", RECORDINGS, ids=lambda file: file.name)
def test_agent_recording(file):
    expected = file.with_name(file.name.replace(".ansi.gz", ".screen.txt"))
    assert_shows(gzip.decompress(file.read_bytes()), (120, 40), expected)


@pytest.mark.skipif(not DATA, reason="HERDPY_TEST_DATA is not set")
@pytest.mark.parametrize("file", FIXTURES, ids=[file.stem for file in FIXTURES])
def test_xterm_fixture(file):
    assert_shows(file.read_bytes().replace(b"\n", b"\r\n"), (80, 25), file.with_suffix(".text"))
