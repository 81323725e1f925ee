"""The real agents against a mock model: `make test-agents`, or `python -m tests.real_agents [--hooks] [KIND…]`.

They run with an empty environment, a throw-away home and no network but a loopback of their own.
This needs Linux, root and Node 20, and installs 1.2 GB into $HERDPY_AGENTS_PREFIX.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from tests.real_agents import setup
from tests.real_agents.mock_model import MockModel
from tests.real_agents.scenario import Scenario
from tests.support.herd import Herd


def isolate():
    """Start again in namespaces of its own. When it ends, so does every process in them."""
    environment = {"PATH": os.environ["PATH"], "HERDPY_AGENTS_PREFIX": str(setup.PREFIX), "LANG": "C.UTF-8"}
    unshare = ["nice", "unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    # The shell stays, to reap orphans.
    script = 'ip link set lo up && "$@"; exit $?'
    again = [sys.executable, "-m", "tests.real_agents", "--isolated", *sys.argv[1:]]
    return subprocess.run([*unshare, "sh", "-c", script, "sh", *again], env=environment).returncode


def passes(kind, hooks):
    with tempfile.TemporaryDirectory(prefix="herdpy-agents-") as folder, MockModel() as model:
        home, work = setup.make_home(Path(folder), model.url)
        setup.finish_install(home)
        herd = Herd(home)
        try:
            if hooks:
                herd.cli("integration", "install", kind)
            herd.start("--size", "120x40")
            seen = Scenario(herd, model, kind, work).run(hooks)
            assert "Traceback" not in herd.log()
        except Exception:  # noqa: BLE001 - printed
            print(f"FAIL {kind}\n{traceback.format_exc()}\n{herd.log()}")
            for pane in herd.panes():
                print(pane, herd.text(pane["pane_id"], "visible"), sep="\n")
            return False
        finally:
            herd.close()
            model.shutdown()
    print(f"PASS {kind}: {seen}", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(setup.PACKAGES))
    parser.add_argument("--hooks", action="store_true", help="Install herdpy's hook first")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.kinds) - setup.PACKAGES.keys():
        parser.error(f"no such kind: {', '.join(unknown)}")
    if not options.isolated:
        if sys.platform != "linux" or os.getuid():
            return "The agents' isolation needs Linux and root."
        setup.download()
        return isolate()
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        return "There is a network here, so no agent is run."
    results = [passes(kind, options.hooks) for kind in options.kinds or setup.PACKAGES]
    return int(not all(results))


sys.exit(main())
