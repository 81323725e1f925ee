"""Coverage-guided fuzzing, outside CI: `python -m tests.fuzz output|input [libFuzzer's arguments]`."""

import sys

import atheris

with atheris.instrument_imports(include=["herdpy"]):
    from tests.vt import properties


def spelt(data, words):
    """A byte above 127 picks a word, so that whole sequences are one mutation away. 255 quotes the next byte."""
    stream = iter(data)
    return b"".join(
        bytes([next(stream, 0)]) if byte == 255 else words[(byte - 128) % len(words)] if byte > 127 else bytes([byte])
        for byte in stream
    )


def _size(byte):
    return 2 + byte % 16, 1 + byte // 16 % 5


def fuzz_output(data):
    if len(data) > 6:
        size, other_size, cuts = _size(data[0]), _size(data[1]), data[2:5]
        output = spelt(data[6:], properties.OUTPUT[data[5] % 2 * -127 :])
        middle = cuts[0] % len(output)
        properties.check_any_cut_and_the_shortcut(size, output, cuts)
        properties.check_dump_and_reload(size, output[:middle], output[middle:])
        properties.check_resizing_loses_no_text(size, output, other_size)


def fuzz_input(data):
    properties.check_input(spelt(data[3:], properties.INPUT), data[:3])


atheris.Setup([sys.argv[0], *sys.argv[2:]], {"output": fuzz_output, "input": fuzz_input}[sys.argv[1]])
atheris.Fuzz()
