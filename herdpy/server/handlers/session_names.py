from herdpy.protocol.command import Json
from herdpy.protocol.commands.session_names import SessionNames
from herdpy.system import lock
from herdpy.system.paths import SessionPaths, session_names


def names(command: SessionNames) -> Json:
    sessions = [{"name": name, "running": lock.is_held(SessionPaths(name).lock)} for name in session_names()]
    return {"type": "session_names", "sessions": sessions}
