"""SIGKILL at random moments during output, layout edits and saves. FAULT_ROUNDS=500 runs the long version."""

import os
import random
import re
import signal
import threading
import time
from contextlib import suppress

import pytest

from herdpy.errors import HerdpyError
from tests.support.home import is_running, wait_for

ROUNDS = int(os.environ.get("FAULT_ROUNDS", "6"))
ROUNDS_PER_SESSION = 10
MAX_PANES = 5
#: Numbered lines that name their pane, in bursts large enough to seal chunks.
WRITER = """n=1
while :; do seq -f "<$HERDPY_PANE $1 %.0f>" $n $((n + 299)); n=$((n + 300)); sleep 0.05; done
"""


class Trial:
    def __init__(self, herd, seed):
        self.herd, self.chance = herd, random.Random(seed)
        #: Panes that must exist, with their shells; and those of them that a save is known to hold, with a line.
        self.shells, self.saved = {}, {}
        self.run = 0

    def write_in(self, pane):
        self.shells[pane] = self.herd.processes_of(pane)["shell_pid"]
        self.herd.enter(pane, f"sh writer {self.run}")

    def lines(self, pane, count=None):
        found = re.findall(r"^<(\w+) (\d+) (\d+)>$", self.herd.text(pane, lines=count), re.MULTILINE)
        assert {owner for owner, _, _ in found} <= {pane}, "two panes' history is mixed up"
        return [(int(run), int(number)) for _, run, number in found]

    def edit(self):
        herd, chance = self.herd, self.chance
        pane = chance.choice(list(self.shells))
        match chance.choice(["add", "add", "close", "rename", "resize", "zoom", "save"]):
            case "add" if len(herd.ids()) < MAX_PANES:
                self.write_in(herd.new_tab() if chance.random() < 0.3 else herd.split(pane, "down"))
            case "close" if len(self.shells) > 2:
                self.saved.pop(pane, None)
                del self.shells[pane]
                herd.call("pane.close", pane_id=pane)
            case "rename":
                herd.call("pane.rename", pane_id=pane, label=str(chance.random()))
            case "resize":
                herd.call("pane.resize", pane_id=pane, direction=chance.choice(["up", "down"]))
            case "zoom":
                herd.call("pane.zoom", pane_id=pane)
            case "save":
                self.save()

    def save(self):
        server = self.herd.server_pid
        # The last line may be only half printed.
        seen = {pane: self.lines(pane, 5)[-2:-1] for pane in self.shells}
        self.herd.call("session.save")
        if self.herd.server_pid == server:  # Otherwise the one that showed these lines was killed before it saved.
            self.saved = seen

    def round(self, everything):
        herd, server = self.herd, self.herd.server_pid
        kill = herd.home.kill_everything if everything else lambda: os.kill(server, signal.SIGKILL)
        self.save()
        killer = threading.Timer(self.chance.uniform(0, 0.8), kill)
        killer.start()
        with suppress(OSError, HerdpyError):
            while killer.is_alive():
                self.edit()
                time.sleep(self.chance.uniform(0, 0.05))
        killer.join()
        wait_for(lambda: not is_running(server))
        herd.start()
        self.check(everything)

    def check(self, everything):
        herd = self.herd
        assert set(herd.ids()) >= set(self.saved if everything else self.shells), "a pane is lost"
        assert herd.call("server.status")["problems"] == []
        for pane in herd.ids():
            lines = self.lines(pane)
            assert lines == sorted(set(lines)), "history is doubled or out of order"
            assert set(self.saved.get(pane, [])) <= set(lines), "saved history is lost"
        if everything:
            self.run, self.shells = self.run + 1, {}
            for pane in herd.ids():
                self.write_in(pane)
        for pane, shell in self.shells.items():
            assert herd.processes_of(pane)["shell_pid"] == shell and is_running(shell), "a process has ended"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("first", range(0, ROUNDS, ROUNDS_PER_SESSION))
def test_nothing_is_lost_whenever_the_kill_comes(stopped, first):
    stopped.home.write("writer", WRITER)
    stopped.configure("[terminal]\nscrollback_lines = 1000000\nscrollback_mib = 128\n")
    stopped.start("--size", "100x60")
    trial = Trial(stopped, seed=first)
    trial.write_in(stopped.ids()[0])
    for number in range(first, min(ROUNDS, first + ROUNDS_PER_SESSION)):
        trial.round(everything=number % 2 == 1)
