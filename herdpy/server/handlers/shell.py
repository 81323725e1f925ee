import asyncio
import os
import tempfile
from subprocess import DEVNULL

from herdpy.model import layout
from herdpy.model.records import Job
from herdpy.protocol.commands.shell import ShellRun
from herdpy.server.caller import Caller
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.tasks import in_background
from herdpy.server.watcher import Watcher
from herdpy.server.workbench import Workbench
from herdpy.system.environment import pane_environment
from herdpy.system.paths import SessionPaths

MAX_COMPLAINT_BYTES = 300


async def _run_unseen(command: str, cwd: str, environment: dict[str, str], signals: Signals) -> None:
    try:
        # Not a pipe, which a program left in the background would hold open.
        with tempfile.TemporaryFile() as errors:
            process = await asyncio.create_subprocess_shell(
                command, stdin=DEVNULL, stdout=DEVNULL, stderr=errors, cwd=cwd, env=environment, start_new_session=True
            )
            if code := await process.wait():
                errors.seek(max(0, errors.seek(0, os.SEEK_END) - MAX_COMPLAINT_BYTES))
                complaint = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                signals.tell(complaint or command, "error", f"The command failed with status {code}")
    except OSError as error:
        signals.tell(str(error), "error", "The command did not start")


def run(
    command: ShellRun,
    caller: Caller,
    panes: Panes,
    workbench: Workbench,
    watcher: Watcher,
    paths: SessionPaths,
    signals: Signals,
) -> None:
    workspace, tab, source = here = caller.pane()
    watcher.look(panes[source.id])
    cwd = panes[source.id].cwd
    if command.place == "shell":
        environment = pane_environment(paths, panes.login, workspace.id, tab.id, source.id)
        in_background(_run_unseen(command.command, cwd, environment, signals))
        return
    pane, job = workbench.new_pane(source, cwd), Job(("sh", "-c", command.command))
    if command.place == "tab":
        caller.go_to(workbench.add_tab(workspace, pane, job=job))
    else:
        beside = layout.leaves(tab.layout)[-1] if source.id == tab.floating else source.id
        caller.go_to(
            workbench.add_pane(here, pane, lambda tree: layout.split(tree, beside, pane.id, "right", 0.5), job)
        )
