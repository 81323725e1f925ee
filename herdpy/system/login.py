"""The variables that belong to one login, and go stale when the user comes back through another."""

import os
from collections.abc import Mapping

LOGIN_VARIABLES = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_SESSION_TYPE",
    "KRB5CCNAME",
    "SSH_AUTH_SOCK",
    "SSH_AGENT_PID",
    "SSH_ASKPASS",
    "SSH_CLIENT",
    "SSH_CONNECTION",
)


def current_login() -> dict[str, str]:
    return {name: os.environ[name] for name in LOGIN_VARIABLES if name in os.environ}


def point_at_ssh_agent(link: str, login: Mapping[str, str]) -> None:
    """Panes reach the agent through a link, so that old ones follow a new login."""
    agent = os.path.realpath(login.get("SSH_AUTH_SOCK") or link)
    if os.path.exists(agent) and agent != os.path.realpath(link):
        fresh = f"{link}.{os.urandom(4).hex()}"
        os.symlink(agent, fresh)
        os.replace(fresh, link)
