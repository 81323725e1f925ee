import json
import os
import sys
from typing import TYPE_CHECKING

from herdpy.errors import HerdpyError
from herdpy.protocol.client import Client
from herdpy.protocol.command import Json
from herdpy.protocol.commands import integration as commands
from herdpy.protocol.commands.pane_agent import PaneReportAgentSession
from herdpy.system.paths import SessionPaths

if TYPE_CHECKING:
    from herdpy.persist.agent_hooks import HookFile

MAX_EVENT_BYTES = 16 << 20


def _hook_files() -> dict[str, "HookFile"]:
    """Loaded late: an agent waits for `hook`, which needs none of this."""
    from herdpy.agents.catalog import catalog
    from herdpy.persist.agent_hooks import HookFile

    return {kind: HookFile(each, each.hook) for kind, each in sorted(catalog().manifests.items()) if each.hook}


def _hook_file(target: str) -> tuple[str, "HookFile"]:
    kind, known = target.strip().lower(), _hook_files()
    if kind not in known:
        raise HerdpyError("unsupported_agent_kind", f"there is no hook for {target[:80]!r}; use {', '.join(known)}")
    return kind, known[kind]


def install(command: commands.IntegrationInstall) -> Json:
    kind, file = _hook_file(command.target)
    done = f"Added the hook to {file.path}" if file.install() else f"{file.path} has the hook already"
    return {"type": "integration_install", "target": kind, "details": {"messages": [*filter(None, (done, file.note))]}}


def uninstall(command: commands.IntegrationUninstall) -> Json:
    kind, file = _hook_file(command.target)
    done = f"Took the hook out of {file.path}" if file.uninstall() else f"{file.path} has no hook of herdpy's"
    return {"type": "integration_uninstall", "target": kind, "details": {"messages": [done]}}


def _status(kind: str, file: "HookFile") -> Json:
    row: Json = {"target": kind, "installed": False, "file": str(file.path), "problem": None}
    try:
        return row | {"installed": file.is_installed()}
    except HerdpyError as error:
        return row | {"problem": error.message}


def status(command: commands.IntegrationStatus) -> Json:
    return {"type": "integration_status", "integrations": [_status(*each) for each in _hook_files().items()]}


def hook(command: commands.IntegrationHook, paths: SessionPaths) -> None:
    try:
        pane, conversation = os.environ["HERDPY_PANE"], json.loads(sys.stdin.buffer.read(MAX_EVENT_BYTES))["session_id"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise HerdpyError("invalid_params", 'this needs a pane, and JSON with a "session_id" as its input') from None
    report = PaneReportAgentSession(
        pane_id=pane, agent=command.target, source="hook", agent_session_id=conversation, pid=os.getpid()
    )
    with Client(paths) as client:
        client.call(report)
