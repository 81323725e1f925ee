"""Each feature at its usual size and at ten times it: how long it takes, and how long it holds up typing."""

from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from tests.bench.peers import Herdpy
from tests.bench.rows import echo_times, memory_mb
from tests.bench.snapshots import source_tree
from tests.bench.terminal import BenchTerminal
from tests.bench.workloads import WORKLOADS, plain_line
from tests.support.herd import Herd
from tests.support.home import wait_for
from tests.support.trees import write

STREAM_S = 4
#: Draws a live region 30 times a second, and is taken for an agent by its name.
STREAMER = r"""
import sys, time
for frame in open(sys.argv[1], newline="").read().split("\x1b[?2026l")[:600]:
    print("\x1b]7501;state=working\a" + frame, end="\x1b[?2026l", flush=True)
    time.sleep(1 / 30)
"""


class Scene:
    """A session with a client that types in the first tab, and another that works in the second."""

    def __init__(self, peer, factor):
        self.peer, self.factor, self.herd = peer, factor, Herd(peer.home)
        self.figures = {}
        peer.start()
        self.pane = self.herd.new_tab()
        self.other = self.attach()

    def attach(self):
        terminal = BenchTerminal([self.peer.path()], self.peer.home.env, self.peer.home.path)
        terminal.wait_for("herdpy")
        terminal.settle(0.5)
        terminal.type("\x022")
        terminal.settle()
        return terminal

    def measure(self, name, work, typing=True):
        def timed():
            began = perf_counter()
            work()
            return 1000 * (perf_counter() - began)

        self.peer.terminal.drain(2)
        self.other.drain(0.2)
        with ThreadPoolExecutor() as pool:
            result = pool.submit(timed)
            stalls = echo_times(self.peer.terminal, lambda times: times and result.done()) if typing else []
        self.figures[name] = (result.result(), max(stalls, default=None))

    def command(self, *words):
        return lambda: self.peer.run(*map(str, words))

    def keys(self, keys, mark):
        return lambda: (self.other.type(keys), self.other.wait_for(mark))

    def fill(self, pane, lines):
        file = self.peer.home.write("lines", "oldest-line TOP\n" + "".join(plain_line() for _ in range(lines - 200)))
        self.herd.enter(pane, f"cat {file}; echo FULL$((1+1))")
        self.herd.wait_text(pane, "FULL2", "visible")


def _scrollback(scene):
    scene.fill(scene.pane, 5000 * scene.factor)
    scene.measure("read a pane of 5,000 lines", scene.command("pane", "read", scene.pane, "--source", "recent"))
    scene.measure("find its first line in copy mode", scene.keys("\x02[?oldest-line\r", "TOP"))
    scene.measure("copy all of it", scene.keys("gVGy", "Copied"))
    scene.measure("resize it", lambda: (scene.other.resize(120, 40), scene.other.wait_for("FULL2")))


def _paste(scene):
    text = "".join(plain_line() for _ in range(1150 * scene.factor))
    scene.herd.enter(scene.pane, "clear; stty -echo; sed -n '/^end/q'; echo PASTED$((1+1)); stty echo")
    scene.herd.wait_program(scene.pane, "sed")
    scene.measure("paste 100 kB", scene.keys(f"\x1b[200~{text}end\n\x1b[201~", "PASTED2"))


def _agents(scene):
    script = scene.peer.home.write("streamer.py", STREAMER)
    frames = scene.peer.home.write("frames", WORKLOADS["inline agent"]())
    panes = [scene.herd.new_tab() for _ in range(2 * scene.factor)]
    for pane in panes:
        scene.herd.enter(pane, f"python -S {script} {frames}")
    wait_for(lambda: len(scene.herd.call("agent.list")["agents"]) == len(panes))
    scene.measure("2 agents stream for 4 s", lambda: scene.other.drain(STREAM_S))
    for pane in panes:
        scene.herd.call("pane.close", pane_id=pane)


def _clients(scene):
    clients = [scene.attach() for _ in range(scene.factor)]
    scene.herd.enter(scene.pane, "while :; do date +%N; sleep 0.02; done")

    def watch():
        deadline = perf_counter() + STREAM_S
        while perf_counter() < deadline:
            for client in (scene.other, *clients):
                client.drain(0.002)

    scene.measure("1 more client watches a log for 4 s", watch)
    scene.herd.keys(scene.pane, "ctrl+c")
    for client in clients:
        client.close()


def _snapshots(scene):
    root = scene.peer.home.path / "project"
    write(root, source_tree(1000 * scene.factor))
    scene.measure("snapshot of 1,000 files", scene.command("snapshot", "create", "--path", root))
    (snapshot,) = scene.herd.cli("snapshot", "list")["snapshots"]
    for file in root.glob("part1/**/*.py"):
        file.unlink()
    scene.measure("restore a tenth of them", scene.command("snapshot", "restore", snapshot["id"]))


def _many_panes(scene):
    herd, panes, bundle = scene.herd, [], scene.peer.home.path / "bundle.json"
    scene.measure("open 30 tabs", lambda: panes.extend(herd.new_tab() for _ in range(30 * scene.factor)))
    for pane in panes:
        scene.fill(pane, 2000)
    scene.measure("list their panes", scene.command("pane", "list"))
    scene.measure("search their 2,000 lines each", scene.command("search", "oldest-line"))
    scene.measure("open the go-to picker", scene.keys("\x02g", "Go to"))
    scene.other.type("\x1b")
    scene.measure("export them", scene.command("export", bundle))
    scene.measure("restart the server under them", scene.command("server", "restart"), typing=False)
    scene.memory = memory_mb(scene.peer)
    scene.measure("import them", scene.command("import", bundle))
    scene.measure("stop", scene.command("server", "stop"), typing=False)


def _run(factor):
    with Herdpy() as peer:
        scene = Scene(peer, factor)
        for part in (_scrollback, _paste, _agents, _clients, _snapshots, _many_panes):
            part(scene)
    scene.other.close()
    return scene


def _ms(figure):
    return "" if figure is None else f"{float(f'{figure:.2g}'):,g}"


if __name__ == "__main__":
    usual, large = _run(1), _run(10)
    print("| Work, in ms | Usual | Ten times | Longest echo, usual | Ten times |\n" + "|---" * 5 + "|")
    for name, (took, stall) in usual.figures.items():
        figures = (took, large.figures[name][0], stall, large.figures[name][1])
        print(f"| {name} |", " | ".join(map(_ms, figures)), "|")
    print(f"\nMemory with those tabs and two clients: {usual.memory:.0f} MB, and {large.memory:.0f} MB")
