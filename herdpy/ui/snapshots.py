"""The snapshot browser: taking one, looking at each, and restoring or deleting it after a question."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Command, Json
from herdpy.protocol.commands import snapshot as commands
from herdpy.ui import snapshot_preview as shown
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.picker import Choice, Picker
from herdpy.ui.dialogs.questions import Confirm, Prompt
from herdpy.ui.text import paragraph, short_path
from herdpy.ui.toasts import Toast
from herdpy.vt.line import printable
from herdpy.vt.style import styled

PAGE, MAX_LISTED = 100, 1000
PROGRESS_S = 0.25
#: A diff reads the disk, so it waits until the selection rests.
REST_S = 0.15


class _Progress:
    """Runs a long command, with a toast that follows it. The panes can be used meanwhile."""

    def __init__(self, desk: Desk, command: Command, done: Callable[[Json], None]) -> None:
        self._desk = desk
        self._toast: Toast | None = None
        self._done = done
        self._finished = False
        desk.attempt(command, self._succeed, self._fail)
        self._ask_soon()

    def _ask_soon(self) -> None:
        asyncio.get_running_loop().call_later(PROGRESS_S, self._desk.send, commands.SnapshotProgress(), self._show)

    def _show(self, reply: Json) -> None:
        self._hide()
        if not self._finished and (text := commands.progress_text(reply)):
            self._toast = self._desk.toasts.add(text, title="Snapshot")
            self._ask_soon()

    def _hide(self) -> None:
        if self._toast:
            self._desk.toasts.remove(self._toast)

    def _succeed(self, reply: Json) -> None:
        self._finished = True
        self._hide()
        self._done(reply)

    def _fail(self, error: HerdpyError) -> None:
        self._finished = True
        self._hide()
        self._desk.toasts.add(error.message, "error", "Snapshot")


def _agent_warning(reply: Json) -> str:
    working = ", ".join(reply["working_agents"])
    return working and f"Warning: an agent is working there ({working})."


def _create(desk: Desk) -> None:
    def made(reply: Json) -> None:
        desk.toasts.add(f"It holds {shown.holdings(reply['snapshot'])}", title="Snapshot taken")

    def named(path: str, name: str) -> None:
        desk.close_all()
        _Progress(desk, commands.SnapshotCreate(path=path or None, name=name.strip() or None), made)

    def ask_path(reply: Json) -> None:
        default, warning = reply["path"] or "", _agent_warning(reply)

        def ask_name(text: str) -> None:
            path = default if text == printable(default) else text.strip()
            desk.open(Prompt(desk, "New snapshot: name", partial(named, path), help=warning or "It may be left empty."))

        hint = "A file or a folder to hold, besides the layout and scrollback. Leave it empty for no files."
        desk.open(Prompt(desk, "New snapshot: path", ask_name, default, hint))

    desk.ask(commands.SnapshotSuggest(), ask_path)


def _title(snapshot: Json) -> str:
    return str(snapshot["name"] or snapshot.get("workspace") or snapshot["id"])


class Browser(Picker):
    width = 124
    hints = (("enter", "restore"), *Picker.hints[1:])

    def __init__(self, desk: Desk, page: Json) -> None:
        self._snapshots: list[Json] = []
        #: What the server has said of the selected snapshot.
        self._tabs: list[Json] = []
        self._diff: Json | None = None
        self._failure = ""
        self._timer: asyncio.Handle | None = None
        keys = {"ctrl+s": ("new", lambda _: _create(desk)), "ctrl+d": ("delete", self._ask_to_delete)}
        super().__init__(desk, "Snapshots", [], keys=keys)
        self._add_page(page)

    def _add_page(self, page: Json) -> None:
        self._snapshots += page["snapshots"]
        self._refill()
        if "cursor" in page and len(self._snapshots) < MAX_LISTED:
            self.desk.send(commands.SnapshotList(limit=PAGE, cursor=page["cursor"]), self._add_page)

    def _refill(self) -> None:
        new = Choice("Take a snapshot…", partial(_create, self.desk))
        self.set_choices([new, *map(self._choice, self._snapshots)], self.index)

    def _choice(self, snapshot: Json) -> Choice:
        when = time.strftime("%b %d %H:%M", time.localtime(snapshot["created_at"])) if "error" not in snapshot else ""
        also = f"{snapshot['id']} {snapshot.get('workspace', '')} {snapshot['path'] or ''}"
        diff = commands.SnapshotDiff(snapshot_id=snapshot["id"])
        run = partial(self.desk.send, diff, partial(self._ask_to_restore, snapshot))
        return Choice(_title(snapshot), run, right=styled(self.desk.look.muted, when), also=also, value=snapshot)

    @property
    def _snapshot(self) -> Json | None:
        return self.selected.value if self.selected else None

    def choose(self, choice: Choice | None) -> None:
        """It stays open under its questions."""
        if choice:
            self.scroll([each for each, _ in self.matches].index(choice) - self.index)
            choice.run()

    def selection_changed(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._tabs, self._diff, self._failure = [], None, ""
        if (snapshot := self._snapshot) and "error" not in snapshot:
            outcomes = partial(self._arrived, snapshot), partial(self._failed, snapshot)
            self.desk.attempt(commands.SnapshotGet(snapshot_id=snapshot["id"]), *outcomes)
            diff = commands.SnapshotDiff(snapshot_id=snapshot["id"])
            self._timer = asyncio.get_running_loop().call_later(REST_S, self.desk.attempt, diff, *outcomes)

    def _arrived(self, snapshot: Json, reply: Json) -> None:
        if snapshot is self._snapshot:
            self._tabs = reply.get("tabs", self._tabs)
            self._diff = reply if "changes" in reply else self._diff
            self.desk.redraw()

    def _failed(self, snapshot: Json, error: HerdpyError) -> None:
        if snapshot is self._snapshot:
            self._failure = printable(error.message)
            self.desk.redraw()

    def preview(self, width: int, height: int) -> list[str]:
        snapshot, look = self._snapshot, self.desk.look
        if snapshot is None or "error" in snapshot:
            about = "Keeps this workspace's layout and scrollback, and its files, to come back to."
            return paragraph(snapshot["error"] if snapshot else about, width) if self.selected else []
        lines = [styled(look.muted, printable(shown.holdings(snapshot)))]
        lines += shown.picture(self._tabs, width, max(3, min(shown.PICTURE_ROWS, height // 2)), look)
        if self._diff is None and self._failure:
            return lines + [styled(look.error, line) for line in paragraph(self._failure, width)]
        if self._diff is None:
            return [*lines, styled(look.muted, "Comparing…")]
        return lines + shown.diff_lines(self._diff, width, height - len(lines), look)

    def _ask_to_restore(self, snapshot: Json, diff: Json) -> None:
        """On a diff made just now, since the preview's may be old."""
        self._arrived(snapshot, diff)
        if self.desk.dialog is not self or snapshot is not self._snapshot:
            return
        if diff["conflicts"]:
            self.desk.toasts.add(diff["conflicts"][0], "error", "It cannot be restored")
            return
        where = snapshot["path"] and f"Files at {printable(short_path(snapshot['path']))}"
        outcome = f"{shown.effects(diff)}. A snapshot is taken first, so this can be undone."
        question = "\n\n".join(filter(None, [_agent_warning(diff), where, outcome]))
        self.desk.open(Confirm(self.desk, f"Restore {_title(snapshot)}?", question, partial(self._restore, snapshot)))

    def _restore(self, snapshot: Json) -> None:
        def restored(reply: Json) -> None:
            self.desk.toasts.add(shown.effects(reply, done=True), title=f"Restored {_title(snapshot)}")

        self.close()
        _Progress(self.desk, commands.SnapshotRestore(snapshot_id=snapshot["id"]), restored)

    def _ask_to_delete(self, _: Choice | None) -> None:
        if snapshot := self._snapshot:
            delete = partial(self._delete, snapshot["id"])
            self.desk.open(Confirm(self.desk, f"Delete {_title(snapshot)}?", "This cannot be undone.", delete))

    def _delete(self, snapshot_id: str) -> None:
        def deleted(_: Json) -> None:
            self._snapshots = [each for each in self._snapshots if each["id"] != snapshot_id]
            self._refill()

        _Progress(self.desk, commands.SnapshotDelete(snapshot_id=snapshot_id), deleted)


def open_snapshots(desk: Desk) -> None:
    desk.ask(commands.SnapshotList(limit=PAGE), lambda page: desk.open(Browser(desk, page)))
