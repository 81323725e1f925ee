"""What the next start would bring back, worked out without touching anything."""

from pathlib import Path

from herdpy.config.loader import Config
from herdpy.model.session import Session
from herdpy.persist import plan
from herdpy.persist.history_files import HistoryFiles
from herdpy.persist.session_file import SessionFile
from herdpy.persist.starts import Surroundings
from herdpy.protocol.command import Json
from herdpy.system.processes import boot_time


def rehearse(state: Path) -> Json:
    saved, problems = SessionFile(state).load(set_aside=False)
    session, around, lines = Session(), Surroundings.here(Config().settings.session), []
    for start in plan.restore(session, saved, around, boot_time()) if saved else []:
        history = HistoryFiles(state).load(start.pane.id)
        lines.append(plan.describe(session, start, history.line_count if history else 0))
    return {"type": "session_report", "panes": lines, "problems": problems}
