"""Output to time. It is random, so that no cache is filled by repetition."""

import gzip
import random
import re
import string
from pathlib import Path

FLOOD_BYTES = 8_000_000
REDRAW_BYTES = 4_000_000
RECORDINGS = Path(__file__).parent.parent / "data" / "agents"
AGENTS = ("claude", "codex", "gemini", "opencode")

_random = random.Random()
_WORDS = ["".join(_random.choices(string.ascii_lowercase, k=_random.randint(2, 10))) for _ in range(5000)]
_CJK = ["".join(chr(_random.randint(0x4E00, 0x6FFF)) for _ in range(_random.randint(1, 4))) for _ in range(3000)]
_CJK += list("🚀✅🔥📦🎉") * 40


def _words(low, high, words=_WORDS):
    return " ".join(_random.choices(words, k=_random.randint(low, high)))


def _repeat(make, size):
    parts, total = [], 0
    while total < size:
        parts.append(make().encode())
        total += len(parts[-1])
    return b"".join(parts)


def _time():
    return f"{_random.randrange(24):02}:{_random.randrange(60):02}:{_random.random() * 60:06.3f}"


def plain_line():
    return f"{_time()} INFO {_words(4, 18)}\n"


def _coloured_line():
    level = _random.choice(["32mINFO", "33mWARN", "1;31mERROR"])
    source = f"\x1b[38;5;{_random.randrange(256)}m{_words(1, 2)}\x1b[0m"
    return f"\x1b[2m{_time()}\x1b[0m \x1b[{level}\x1b[0m {source} {_words(3, 14)}\n"


def _live_region():
    """An inline agent: it erases its last rows, perhaps settles a line above them, and draws them again."""
    rows = [f"  \x1b[38;2;200;200;{_random.randrange(4) * 60}m{_words(5, 14)}\x1b[39m" for _ in range(6)]
    rows += [f"\x1b[38;5;174m{_random.choice('✻✽✶')} {_words(1, 1)}… \x1b[2m({_random.randrange(999)}s)\x1b[0m"]
    rows += ["\x1b[2m╭" + "─" * 100 + "╮\x1b[22m", "\x1b[2m│\x1b[22m > " + " " * 97 + "\x1b[2m│\x1b[22m"]
    rows += ["\x1b[2m╰" + "─" * 100 + "╯\x1b[22m"]
    settled = f"● {_words(5, 14)}\n" * (_random.random() < 0.2)
    return "\x1b[?2026h" + "\x1b[2K\x1b[1A" * len(rows) + "\x1b[2K\x1b[G" + settled + "\n".join(rows) + "\n\x1b[?2026l"


def _full_screen():
    def row(y):
        cells = (f"\x1b[{_random.randint(31, 37)};{_random.choice((40, 44, 49))}m{_words(1, 2)} " for _ in range(7))
        return f"\x1b[{y};1H{''.join(cells)}\x1b[0m\x1b[K"

    return "".join(map(row, range(1, 45)))


def _recording(agent):
    """Its longest recording, over and over, with other letters each time."""
    source = gzip.decompress((RECORDINGS / f"{agent}-blocked.ansi.gz").read_bytes()).decode(errors="replace")
    parts = re.split(r"(\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P_].*?(?:\a|\x1b\\)|[ -/]*[0-~]))", source, flags=re.DOTALL)

    def disguised():
        table = str.maketrans(string.ascii_lowercase, "".join(_random.sample(string.ascii_lowercase, 26)))
        return "".join(part if index % 2 else part.translate(table) for index, part in enumerate(parts))

    return _repeat(disguised, REDRAW_BYTES)


WORKLOADS = {
    "plain log": lambda: _repeat(plain_line, FLOOD_BYTES),
    "coloured log": lambda: _repeat(_coloured_line, FLOOD_BYTES),
    "CJK and emoji log": lambda: _repeat(lambda: f"{_time()} {_words(4, 16, _CJK)}\n", FLOOD_BYTES),
    "inline agent": lambda: _repeat(_live_region, REDRAW_BYTES),
    "full-screen redraws": lambda: b"\x1b[?1049h" + _repeat(_full_screen, REDRAW_BYTES),
    **{f"{agent} recording": lambda agent=agent: _recording(agent) for agent in AGENTS},
}
