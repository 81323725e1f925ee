"""Churn in panes, output and clients for some minutes, with memory, descriptors and disk use after each."""

import random
import sys
from time import monotonic

from tests.bench.peers import Herdpy
from tests.bench.rows import memory_mb
from tests.bench.terminal import BenchTerminal
from tests.bench.workloads import WORKLOADS
from tests.support.herd import Herd

PANES, CLIENTS = 12, 2
KEYS = ("\x02n", "\x02z", "\x02 ", "\x02[kkkvjyq", "\x02g\x03", "\x02:\x03", "\x02?\x03", "\x02b")


class Churn:
    def __init__(self, peer):
        self.peer, self.herd, self.chance = peer, Herd(peer.home), random.Random(0)
        self.panes, self.clients = [], []
        peer.start()

    def replace_pane(self):
        beside = self.panes and self.chance.random() < 0.4
        self.panes.append(self.herd.split(self.panes[-1]) if beside else self.herd.new_tab())
        if len(self.panes) > PANES:
            self.herd.call("pane.close", pane_id=self.panes.pop(self.chance.randrange(PANES)))

    def replace_client(self):
        self.clients.append(BenchTerminal([self.peer.path()], self.peer.home.env, self.peer.home.path))
        if len(self.clients) > CLIENTS:
            self.clients.pop(0).close()

    def print_something(self):
        file = self.peer.home.path / self.chance.choice(list(WORKLOADS))
        size = self.chance.choice((2_000, 200_000, 2_000_000))
        self.herd.enter(self.chance.choice(self.panes), f"head -c {size} '{file}'; tput rs1 >/dev/null")

    def press_keys(self):
        self.peer.terminal.type(self.chance.choice(KEYS))

    def resize(self):
        self.peer.terminal.resize(self.chance.randint(80, 200), self.chance.randint(24, 50))

    def search(self):
        self.herd.call("pane.search", text="xyz")

    def run_a_minute(self):
        for name, make in WORKLOADS.items():
            self.peer.home.write(name, make())
        self.replace_pane()
        steps = (
            self.print_something,
            self.press_keys,
            self.replace_pane,
            self.resize,
            self.search,
            self.replace_client,
        )
        deadline = monotonic() + 60
        while monotonic() < deadline:
            self.chance.choices(steps, weights=(12, 10, 6, 3, 1, 1))[0]()
            for terminal in (self.peer.terminal, *self.clients):
                terminal.drain(0.08)

    def figures(self):
        descriptors = sum(process.num_fds() for process in self.peer.own_processes())
        disk = sum(file.stat().st_size for file in list(self.herd.state.rglob("*")) if file.is_file())
        return round(memory_mb(self.peer)), descriptors, round(disk / 1e6)


if __name__ == "__main__":
    print("| Minute | Memory, MB | Descriptors | Disk, MB |\n|---|---|---|---|")
    with Herdpy() as peer:
        churn = Churn(peer)
        for minute in range(int(sys.argv[1]) if sys.argv[1:] else 20):
            churn.run_a_minute()
            peer.terminal.drain(3)
            print("|", " | ".join(map(str, (minute + 1, *churn.figures()))), "|", flush=True)
        assert "Traceback" not in churn.herd.log(), churn.herd.log()
