from herdpy.errors import HerdpyError
from herdpy.persist import schema
from herdpy.persist.bundles import planning
from herdpy.persist.bundles.bundle import MAX_PANES, check_limits, panes_of
from herdpy.persist.checking import limit
from herdpy.protocol.command import Json
from herdpy.protocol.commands.bundle import BundleLand
from herdpy.server.importer import Importer
from herdpy.server.tasks import to_the_end


async def land(command: BundleLand, importer: Importer) -> Json:
    limit(len(command.workspaces), MAX_PANES, "workspaces")
    workspaces = schema.parse({"version": command.version, "workspaces": command.workspaces}).workspaces
    check_limits(workspaces)
    if len(command.history_lines) != len(panes_of(workspaces)):
        raise HerdpyError("invalid_params", "history_lines must have a number for each pane")
    staged = {position for position, lines in enumerate(command.history_lines) if lines}
    directories = planning.Directories(command.cwd, command.keep)
    # A caller that goes away must not stop it halfway.
    plan = await to_the_end(importer.land(workspaces, directories, command.stage, staged, command.new_session))
    return {"type": "bundle_landed", "workspaces": planning.describe(plan, command.history_lines, landed=True)}
