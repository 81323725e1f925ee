"""The slow work of bundles is done here, so that a large one never stalls the server's panes."""

import time
from collections.abc import Iterator
from pathlib import Path

from herdpy.cli import parser
from herdpy.cli.launch import ensure_server
from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.records import Workspace
from herdpy.model.session import Session
from herdpy.persist import plan, schema
from herdpy.persist.bundles import formats, native, planning, scrollback
from herdpy.persist.bundles.bundle import MAX_BYTES, Bundle, check_limits, panes_of
from herdpy.persist.bundles.staging import Stage
from herdpy.persist.history_files import HistoryFiles, SavedHistory
from herdpy.persist.named_files import refusing, write_named
from herdpy.persist.session_file import SessionFile
from herdpy.persist.starts import Surroundings, can_enter
from herdpy.protocol.client import Client
from herdpy.protocol.command import Json
from herdpy.protocol.commands.bundle import BundleExport, BundleImport, BundleLand, Keep
from herdpy.protocol.commands.session import SessionSave
from herdpy.system import lock, processes
from herdpy.system.paths import SessionPaths, home
from herdpy.vt.history import Limits


def _latest(paths: SessionPaths) -> Session:
    """The session as it runs, or as its next start would bring it back."""
    if running := lock.is_held(paths.lock):
        with Client(paths) as client:
            client.call(SessionSave())
    saved, session = SessionFile(Path(paths.state)).load(set_aside=False).saved, Session()
    if saved and running:
        return saved.session()
    if saved:
        plan.restore(session, saved, Surroundings.here(Config().settings.session), processes.boot_time())
    return session


def _chosen(session: Session, wanted: str | None) -> list[Workspace]:
    if wanted is None:
        return session.workspaces
    try:
        return [session.find_workspace(wanted).workspace]
    except HerdpyError:
        named = [workspace for workspace in session.workspaces if workspace.name == wanted]
        if len(named) > 1:
            raise HerdpyError("invalid_params", f"{len(named)} workspaces have that name; give an id") from None
        if not named:
            raise
        return named


def _within_limit(pieces: Iterator[bytes]) -> bytes:
    data = bytearray()
    for piece in pieces:
        data += piece
        if len(data) > MAX_BYTES:
            raise HerdpyError("too_large", f"it would pass {MAX_BYTES >> 20} MiB; use --workspace or --no-history")
    return bytes(data)


def _note(history: bool, lines: int, private: int) -> str:
    if not history:
        return "No scrollback is inside."
    note = f"Scrollback is inside ({lines:,} lines), with any secrets that it shows; --no-history leaves it out."
    return note + f" Panes that save no history have none in it: {private}." * (private > 0)


def export(command: BundleExport, paths: SessionPaths) -> Json:
    workspaces = _chosen(_latest(paths), command.workspace_id)
    if not workspaces:
        raise HerdpyError("session_not_found", f"session {paths.name!r} is not running, and has saved no workspace")
    panes, saves_history = panes_of(workspaces), Config().settings.session.save_history
    public = [pane for pane in panes if saves_history and not pane.private]
    lines = []

    def texts() -> Iterator[tuple[str, str]]:
        for pane in public:
            if history := HistoryFiles(Path(paths.state)).load(pane.id):
                text = scrollback.as_text(history)
                lines.append(text.count("\n"))
                yield pane.id, text

    for pane in panes:  # What is not exported must not count against the limits.
        pane.job, pane.agent = None, pane.agent if pane.agent and pane.agent.quit_at is None else None
    with refusing("export to", command.file):
        check_limits(workspaces)
        write_named(command.file, _within_limit(native.write(workspaces, texts() if command.history else None)))
    return {
        "type": "bundle_exported",
        "file": command.file,
        "workspace_count": len(workspaces),
        "pane_count": len(panes),
        "history": command.history,
        "history_lines": sum(lines),
        "note": _note(command.history, sum(lines), len(panes) - len(public)),
    }


def _histories(bundle: Bundle) -> Iterator[SavedHistory | None]:
    settings = Config().settings.terminal
    limits, saved_at = Limits(settings.scrollback_lines, settings.scrollback_mib << 20), bundle.saved_at or time.time()
    for pane in panes_of(bundle.workspaces):
        yield scrollback.as_history(bundle.scrollback.pop(pane, ""), saved_at, limits)


def _rehearse(bundle: Bundle, directories: planning.Directories, paths: SessionPaths) -> list[Json]:
    session, on_disk = _latest(paths), HistoryFiles(Path(paths.state)).pane_ids()
    lines = [history.line_count if history else 0 for history in _histories(bundle)]
    return planning.describe(planning.plan_import(bundle.workspaces, session, on_disk, directories), lines, False)


def _land(bundle: Bundle, directories: planning.Directories, paths: SessionPaths) -> list[Json]:
    new_session = not lock.is_held(paths.lock) and not _latest(paths).workspaces
    ensure_server(paths)
    records = schema.to_document(Session(workspaces=bundle.workspaces))["workspaces"]
    with Stage.temporary(Path(paths.state)) as stage:
        lines = []
        for position, history in enumerate(_histories(bundle)):
            lines.append(history.line_count if history else 0)
            if history:
                stage.put(position, history)
        request = BundleLand(
            version=schema.VERSION,
            workspaces=records,
            stage=stage.name,
            history_lines=lines,
            cwd=directories.fallback,
            keep=directories.keep,
            new_session=new_session,
        )
        with Client(paths) as client:
            landed: list[Json] = client.call(request)["workspaces"]
    return landed


def import_file(command: BundleImport, paths: SessionPaths) -> Json:
    if command.cwd and command.keep_cwd:
        parser.command_parser(BundleImport).error("give --cwd or --keep-cwd, not both")
    if command.cwd and not can_enter(command.cwd):
        raise HerdpyError("invalid_cwd", f"{command.cwd} is not a directory that you can enter")
    bundle = formats.load(command.file)
    keep: Keep = "existing" if command.keep_cwd else "all" if bundle.local and not command.cwd else "none"
    directories = planning.Directories(command.cwd or home(), keep)
    return {
        "type": "import_plan" if command.dry_run else "bundle_imported",
        "source": bundle.source,
        "workspaces": (_rehearse if command.dry_run else _land)(bundle, directories, paths),
        "left_out": dict(bundle.left_out),
    }
