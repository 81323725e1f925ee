from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.commands.notification import NotificationShow
from herdpy.server.clients import Clients
from herdpy.server.frames import Frames
from herdpy.server.metadata import one_line
from herdpy.server.signals import Signals
from herdpy.vt.alerts import Alert

MAX_BODY_LENGTH = 240


def show(command: NotificationShow, clients: Clients, frames: Frames, signals: Signals) -> Json:
    title, body = one_line(command.title), one_line(command.body, MAX_BODY_LENGTH)
    if not title:
        raise HerdpyError("invalid_params", "a notification needs a title")
    if not clients.latest:
        return {"type": "notification_show", "shown": False, "reason": "no_foreground_client"}
    text, heading = (body, title) if body else (title, "")
    signals.tell(text, title=heading)
    if not any(client.has_focus for client in clients):
        frames.alert(Alert("notification", text, heading))
    if command.sound != "none":
        frames.alert(Alert("bell"))
    return {"type": "notification_show", "shown": True, "reason": "shown"}
