from herdpy.config.loader import Config
from herdpy.config.room import pane_room
from herdpy.protocol.command import Json
from herdpy.protocol.commands.client import ClientAttach
from herdpy.protocol.commands.client_early import ClientAttachEarly
from herdpy.server.caller import Caller
from herdpy.server.clients import Clients
from herdpy.server.handlers import client
from herdpy.server.panes import Panes


def attach_early(command: ClientAttachEarly, caller: Caller, clients: Clients, panes: Panes, config: Config) -> Json:
    settings = config.settings
    room = pane_room(settings.ui, command.terminal_size, settings.ui.sidebar_start_collapsed)
    usual = ClientAttach(
        version=command.version,
        size=(room.width, room.height),
        login=command.login,
        terminal_session=command.terminal_session,
    )
    client.attach(usual, caller, clients, panes)
    return {"type": "attached_early", "origin": (room.x, room.y), "prefix": settings.keys.prefix}
