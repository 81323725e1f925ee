"""`make bench`, or `make bench ROWS="floods echo"`: a Markdown table of herdpy beside its peers."""

import sys

from tests.bench.peers import Herdpy, Peer, Tmux, Zellij
from tests.bench.remote import remote
from tests.bench.rows import cli, echo, floods, many_panes, recordings, redraws, start, switching
from tests.bench.snapshots import snapshots

MEASURES = (floods, redraws, recordings, echo, start, many_panes, switching, cli, snapshots, remote)
ROWS = {row.__name__: row for row in MEASURES}
KINDS = (Herdpy, Tmux, Zellij, Peer)

if unknown := set(sys.argv[1:]) - ROWS.keys():
    sys.exit(f"there are no rows {', '.join(unknown)}; choose from {', '.join(ROWS)}")
for kind in KINDS:
    if not kind.path():
        print(f"{kind.name} is not on PATH, so its column stays empty", file=sys.stderr)
print("| Measure |", " | ".join(kind.name for kind in KINDS), "|")
print("|---" * (len(KINDS) + 1) + "|")
for row in sys.argv[1:] or ROWS:
    for measure, unit, figures in ROWS[row]():
        cells = (f"{float(f'{figures[kind.name]:.3g}'):,g}" if kind.name in figures else "" for kind in KINDS)
        print(f"| {measure}, {unit} |", " | ".join(cells), "|", flush=True)
