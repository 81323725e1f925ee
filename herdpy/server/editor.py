"""Showing text in the user's editor, in a private tab that goes, with its file, when the editor does."""

import os
import tempfile
from contextlib import suppress

from herdpy.model.records import Job
from herdpy.model.session import Location, Session, reordered
from herdpy.server.closing import Closing
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.temporary import TEMPORARY
from herdpy.server.undo import Undo
from herdpy.server.workbench import Workbench

#: A job of the user's shell, so that it has the $EDITOR of their rc file. It gets the file and its last line.
_SCRIPT = """
file=$1 editor=${EDITOR:-${VISUAL:-vi}}
trap 'rm -f -- "$file"' EXIT; trap : INT
trap 'trap "" HUP TERM; exit' HUP TERM  # A second hang-up must not end the rm.
case /${editor%% *} in */vi|*/vim|*/nvim|*/nano|*/emacs|*/micro|*/kak) set -- "+$2" "$1";; *) set -- "$1";; esac
eval "$editor \\"\\$@\\"" || { printf '%s failed. Enter closes this tab. ' "$editor"; read -r _; }
rm -f -- "$file"; kill -HUP $PPID
"""


def private_file(text: str) -> str:
    descriptor, path = tempfile.mkstemp(prefix="herdpy-scrollback-", suffix=".txt")
    try:
        with open(descriptor, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError:
        remove(path)
        raise
    return path


def remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


class Editor:
    def __init__(
        self, session: Session, panes: Panes, signals: Signals, workbench: Workbench, closing: Closing, undo: Undo
    ) -> None:
        self._session = session
        self._panes = panes
        self._workbench = workbench
        self._closing = closing
        self._undo = undo
        signals.pane_ended.connect(self._ended)
        signals.pane_removed.connect(self._removed)

    def open(self, source: Location, path: str, line: int) -> Location:
        """The tab follows that of the source, so that closing it leads back there."""
        workspace, record = source.workspace, self._workbench.new_pane(source.pane)
        record.private, record.label = True, "scrollback"
        with self._undo.one_step():
            place = self._workbench.add_tab(workspace, record, job=Job(("sh", "-c", _SCRIPT, "sh", path, str(line))))
            self._panes[record.id].carried[TEMPORARY] = path
            workspace.tabs = reordered(workspace.tabs, [place.tab], workspace.tabs.index(source.tab) + 1)
        return place

    def _ended(self, pane: LivePane, _code: int | None) -> None:
        if TEMPORARY in pane.carried and self._panes.get(pane.id):
            self._closing.close([pane.record])

    def _removed(self, pane: LivePane) -> None:
        if path := pane.carried.get(TEMPORARY):
            remove(path)
            closed = self._session.closed
            closed[:] = [entry for entry in closed if [record.id for record in entry.panes] != [pane.id]]
