"""The measurements. Each yields (measure, unit, {program: figure})."""

import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from tests.bench.peers import MULTIPLEXERS, Herdpy, Peer, Tmux
from tests.bench.terminal import BenchTerminal
from tests.bench.workloads import WORKLOADS, plain_line

ROUNDS = 5
MANY_PANES, LINES_EACH = 30, 10_000
IDLE_S = 10
#: tmux goes on answering their questions for seconds, so each round gets new programs.
SPOIL_THE_PROMPT = {"opencode recording"}
#: Letters that no escape sequence and no workload holds.
LETTERS = [chr(code) for code in range(0x410, 0x430)]


def _rounds(name, count):
    """Yields each program's name and speed, taking turns."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        file = Path(folder, "output")
        peers = [stack.enter_context(kind()) for kind in (*MULTIPLEXERS, Peer)]
        for peer in peers:
            peer.start()
        for _ in range(count):
            size = file.write_bytes(WORKLOADS[name]())
            for peer in peers:
                yield peer.name, size / 1e6 / peer.time_command(f"cat {file}")


def _throughput(names):
    for name in names:
        speeds = defaultdict(list)
        for count in [1] * ROUNDS if name in SPOIL_THE_PROMPT else [ROUNDS]:
            for program, speed in _rounds(name, count):
                speeds[program].append(speed)
        yield name, "MB/s", {program: median(figures) for program, figures in speeds.items()}


def floods():
    yield from _throughput(name for name in WORKLOADS if name.endswith("log"))


def redraws():
    yield from _throughput(["inline agent", "full-screen redraws"])


def recordings():
    yield from _throughput(name for name in WORKLOADS if name.endswith("recording"))


def echo_times(terminal, enough):
    """Types until `enough(times)`. A row holds each letter once, so only its echo can draw it."""
    times = []
    while not enough(times):
        for letter in LETTERS:
            terminal.drain(random.uniform(0.01, 0.03))
            began = perf_counter()
            terminal.type(letter)
            times.append(1000 * (terminal.wait_for(letter) - began))
        terminal.type("\x15")
        terminal.drain(0.2)
    return times


def echo():
    quiet, flooded = {}, {}
    for kind in (*MULTIPLEXERS, Peer):
        with kind() as peer:
            peer.start()
            peer.terminal.drain(1.5)
            quiet[peer.name] = median(echo_times(peer.terminal, lambda times: len(times) > 150))
            if peer.split_keys:
                file = peer.home.write("flood", WORKLOADS["coloured log"]())
                peer.terminal.type(f"sleep 2; while :; do cat {file}; done\r")
                peer.terminal.drain(0.3)
                peer.terminal.type(peer.split_keys)
                peer.terminal.drain(3)
                flooded[peer.name] = quantiles(echo_times(peer.terminal, lambda times: len(times) > 500), n=100)[-1]
    yield "key to echo, median", "ms", quiet
    yield "key to echo beside a flood, 99th percentile", "ms", flooded


def start():
    figures = [{}, {}, {}, {}]
    for kind in MULTIPLEXERS:
        rounds = []
        for _ in range(ROUNDS + 1):
            with kind() as peer:
                cold = peer.start()
                peer.terminal.drain(1.5)
                peer.detach()
                rounds.append((*cold, *peer.attach()))
        for row, seconds in zip(figures, zip(*rounds[1:], strict=True), strict=True):
            row[kind.name] = 1000 * median(seconds)
    names = (
        "cold start, to the prompt",
        "cold start, to the first echo",
        "attach, to the prompt",
        "attach, to the first echo",
    )
    yield from ((name, "ms", row) for name, row in zip(names, figures, strict=True))
    yield "attach, to the bars and bound keys", "ms", {"herdpy": _whole_attach_ms()}


def _whole_attach_ms():
    """herdpy shows the panes and takes text before Textual has loaded."""
    times = []
    with Herdpy() as peer:
        peer.start()
        for _ in range(ROUNDS):
            peer.terminal.drain(1)
            peer.detach()
            peer.terminal = terminal = BenchTerminal(peer.attach_argv(), peer.home.env, peer.home.path)
            times.append(1000 * (terminal.wait_for("detach") - terminal.began))
    return median(times)


def _fill(peer, count, keys):
    for index in range(count):
        if index:
            peer.terminal.type(keys[index % len(keys)])
            peer.terminal.settle()
        file = peer.home.write("lines", "".join(plain_line() for _ in range(LINES_EACH)))
        peer.terminal.type(f"cat {file}; rm {file}\r")
        while file.exists():
            peer.terminal.drain(0.02)


def memory_mb(peer):
    return sum(process.memory_full_info().pss for process in peer.own_processes()) / 1e6


def _activity(processes):
    cpu = sum(sum(process.cpu_times()[:2]) for process in processes)
    switches = sum(sum(process.num_ctx_switches()) for process in processes)
    return cpu, switches, sum(process.io_counters().write_bytes for process in processes)


def _restart_ms(peer):
    times = []
    for _ in range(ROUNDS):
        peer.terminal.type("clear -x; PS1='old> '\r")  # Restored text must not pass for the new prompt.
        peer.terminal.type("printf '\\n%.0s' {1..60}\r")
        peer.terminal.drain(1)
        peer.run("server", "stop")
        peer.detach()
        times.append(1000 * peer.start()[0])
    return median(times)


def many_panes():
    memory, idle, wakeups, written = {}, {}, {}, {}
    for kind in (kind for kind in MULTIPLEXERS if kind in (Herdpy, Tmux)):
        with kind() as peer:
            peer.home.write(".tmux.conf", "set -g history-limit 50000\n")
            peer.start()
            _fill(peer, MANY_PANES, [peer.new_tab_keys])
            peer.terminal.drain(5)
            processes = peer.own_processes()
            before = _activity(processes)
            peer.terminal.drain(IDLE_S)
            cpu, switches, wrote = (now - then for now, then in zip(_activity(processes), before, strict=True))
            idle[peer.name], wakeups[peer.name], written[peer.name] = 100 * cpu / IDLE_S, switches / IDLE_S, wrote
            memory[peer.name] = memory_mb(peer)
            if kind is Herdpy:
                restored = _restart_ms(peer)
    with Herdpy() as peer:
        peer.start()
        empty = _restart_ms(peer)
    yield "memory with 30 panes of 10,000 lines", "MB", memory
    yield "idle with those panes", "% of a core", idle
    yield "idle wake-ups", "per s", wakeups
    yield "idle disk writes", "bytes", written
    yield "first prompt on restoring those panes", "ms", {"herdpy": restored}
    yield "first prompt on restoring one empty pane", "ms", {"herdpy": empty}


def switching():
    with Herdpy() as peer:
        terminal = peer.start() and peer.terminal
        for _ in range(2):
            _fill(peer, 8, ["\x02-", "\x02v"])
            terminal.type("\x02 ")
            terminal.type(peer.new_tab_keys)
            terminal.settle()
        terminal.drain(1.5)

        def drawn_ms(act):
            began = perf_counter()
            act()
            return 1000 * (terminal.settle(0.3) - began)

        tabs = [drawn_ms(lambda n=n: terminal.type(f"\x02{n % 2 + 1}")) for n in range(11)]
        sizes = [drawn_ms(lambda n=n: terminal.resize(190 + n, 45 + n % 5)) for n in range(9)]
    yield "switch to a tab of 8 full panes", "ms", {"herdpy": median(tabs)}
    yield "resize with 8 full panes", "ms", {"herdpy": median(sizes)}


def cli():
    def median_ms(argv, env):
        times = []
        for _ in range(40):
            began = perf_counter()
            subprocess.run(argv, env=env, check=True, stdout=subprocess.DEVNULL)
            times.append(1000 * (perf_counter() - began))
        return median(times)

    with Herdpy() as peer:
        peer.start()
        peer.terminal.drain(2)
        yield "herdpy pane list", "ms", {"herdpy": median_ms([peer.path(), "pane", "list"], peer.home.env)}
        bare = median_ms([sys.executable, "-c", "import json, socket"], peer.home.env)
        yield 'python -c "import json, socket"', "ms", {"bare PTY": bare}
