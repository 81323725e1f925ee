import asyncio
import os
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec

from herdpy.config.loader import Config
from herdpy.errors import HerdpyError
from herdpy.model.session import Location, Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands import worktree as commands
from herdpy.server.caller import Caller
from herdpy.server.closing import Closing
from herdpy.server.describe import Describe, repository_info
from herdpy.server.tasks import to_the_end
from herdpy.server.worktrees import Worktrees, checkout_path
from herdpy.system import paths
from herdpy.system.worktrees import Checkout, Repository

Needs = ParamSpec("Needs")


def _unstoppable(handler: Callable[Needs, Coroutine[Any, Any, Json]]) -> Callable[Needs, Awaitable[Json]]:
    """git goes on when the caller hangs up, so the workspace must still follow what it did."""

    @wraps(handler)
    def shielded(*arguments: Needs.args, **keywords: Needs.kwargs) -> Awaitable[Json]:
        return to_the_end(handler(*arguments, **keywords))

    return shielded


def _absolute(path: str) -> str:
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(path) and os.path.isabs(expanded := os.path.expanduser(path)):
            return os.path.normpath(expanded)
    raise HerdpyError("invalid_params", f"{path[:200]!r} is not an absolute path")


async def _repository(command: commands.InRepository, caller: Caller, describe: Describe) -> Repository:
    if command.cwd and command.workspace_id:
        raise HerdpyError("invalid_params", "name the repository by a workspace or by a directory, not by both")
    if command.cwd:
        return await asyncio.to_thread(Repository, _absolute(command.cwd))
    place = caller.workspace(command.workspace_id)
    folders = [describe.pane(place)["cwd"], checkout_path(place.workspace)]
    first, second = reversed(folders) if command.workspace_id else folders
    with suppress(HerdpyError):
        return await asyncio.to_thread(Repository, first)
    return await asyncio.to_thread(Repository, second)


def _arrive(command: commands.OpensCheckout, caller: Caller, describe: Describe, place: Location) -> Json:
    if command.focus:
        caller.go_to(place)
    return describe.new_workspace(place)


async def list_all(command: commands.WorktreeList, caller: Caller, worktrees: Worktrees, describe: Describe) -> Json:
    repository = await _repository(command, caller, describe)
    source = repository_info(repository.main.path) | {
        "source_checkout_path": repository.source.path,
        "source_workspace_id": worktrees.describe(repository.source)["open_workspace_id"],
    }
    return {"type": "worktree_list", "source": source, "worktrees": list(map(worktrees.describe, repository.checkouts))}


def _add(command: commands.WorktreeCreate, repository: Repository, directory: str) -> Checkout:
    branch = (command.branch or "").strip() or repository.unused_branch()
    parent = os.path.join(paths.home(), os.path.expanduser(directory))
    path = _absolute(command.path) if command.path else repository.unused_path(parent, branch)
    return repository.add(path, branch, (command.base or "").strip() or None)


@_unstoppable
async def create(
    command: commands.WorktreeCreate, caller: Caller, worktrees: Worktrees, describe: Describe, config: Config
) -> Json:
    async with worktrees.lock:
        repository = await _repository(command, caller, describe)
        checkout = await asyncio.to_thread(_add, command, repository, config.settings.worktrees.directory)
        reply = _arrive(command, caller, describe, worktrees.open(repository, checkout, command.label))
    return {"type": "worktree_created", **reply, "worktree": worktrees.describe(checkout)}


async def open_one(command: commands.WorktreeOpen, caller: Caller, worktrees: Worktrees, describe: Describe) -> Json:
    if bool(command.path) == bool(command.branch):
        raise HerdpyError("invalid_params", "name the worktree by its branch or by its path")
    if command.path and not (command.cwd or command.workspace_id):
        command.cwd = command.path
    repository = await _repository(command, caller, describe)
    wanted = _absolute(command.path) if command.path else (command.branch or "").strip()
    checkout = repository.at(wanted) if command.path else repository.on(wanted)
    if checkout is None:
        raise HerdpyError("worktree_not_found", f"{repository.main.path} has no worktree {wanted[:200]!r}")
    already_open = worktrees.workspace_of(checkout) is not None
    reply = _arrive(command, caller, describe, worktrees.open(repository, checkout, command.label))
    return {"type": "worktree_opened", **reply, "worktree": worktrees.describe(checkout), "already_open": already_open}


@_unstoppable
async def remove(
    command: commands.WorktreeRemove, caller: Caller, session: Session, worktrees: Worktrees, closing: Closing
) -> Json:
    workspace = caller.workspace(command.workspace_id).workspace
    # The checkout itself may have been deleted by hand.
    folder = workspace.worktree.repo_root if workspace.worktree else workspace.cwd
    async with worktrees.lock:
        repository = await asyncio.to_thread(Repository, folder)
        checkout = repository.at(checkout_path(workspace))
        if not checkout or not checkout.is_linked:
            raise HerdpyError("not_linked_worktree", f"workspace {workspace.runtime_id} is not a linked worktree")
        await asyncio.to_thread(repository.remove, checkout, command.force)
    if workspace in session.workspaces:
        workspace.worktree = None
        closing.close(workspace.panes)
    return {
        "type": "worktree_removed",
        "workspace_id": workspace.runtime_id,
        "path": checkout.path,
        "forced": command.force,
        "worktree": worktrees.describe(checkout),
    }
