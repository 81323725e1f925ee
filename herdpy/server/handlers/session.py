from herdpy.protocol.command import Json
from herdpy.protocol.commands.session import SessionRestored, SessionSave
from herdpy.server.autosave import Autosave
from herdpy.server.problems import Problems
from herdpy.server.restorer import Restorer
from herdpy.server.watcher import Watcher


def restored(command: SessionRestored, restorer: Restorer, problems: Problems) -> Json:
    return {"type": "session_report", "panes": restorer.report, "problems": list(problems.recent)}


async def save(command: SessionSave, watcher: Watcher, autosave: Autosave) -> None:
    await watcher.look_at_each()
    await autosave.save()
