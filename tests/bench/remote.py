"""The bytes that cross an ssh link in a flood: `herdpy --remote` beside tmux under `ssh -t`."""

import os
from contextlib import closing

from tests.bench.peers import MULTIPLEXERS, Herdpy, Peer, Tmux
from tests.bench.workloads import WORKLOADS
from tests.support.sshd import HOST, SSHD, Sshd


def _argv(kind):
    if kind is Herdpy:
        return [kind.path(), "--remote", HOST]
    return ["env", "ssh", "-t", HOST, kind.path(), "-L", "bench"]


def bytes_on_link(kind, output):
    with Peer() as here, Peer() as there, closing(Sshd(here.home, there.home)) as sshd:
        here.open(_argv(kind))
        file, before = there.home.write("flood", output), sshd.cable.received
        here.time_command(f"cat {file}")
        return sshd.cable.received - before


def remote():
    kinds = [kind for kind in MULTIPLEXERS if kind in (Herdpy, Tmux) and os.path.exists(SSHD)]
    for name in (name for name in WORKLOADS if name.endswith("log")):
        output = WORKLOADS[name]()
        yield f"8 MB of {name} over ssh", "kB", {kind.name: bytes_on_link(kind, output) / 1e3 for kind in kinds}
