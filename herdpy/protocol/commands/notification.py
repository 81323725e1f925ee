"""Telling the user something."""

from typing import Literal

from herdpy.protocol.command import Command, argument, option


class NotificationShow(Command, method="notification.show"):
    """Show a notice in the attached clients."""

    title: str = argument("Its heading")
    body: str = option("Its text", default="")
    sound: Literal["none", "done", "request"] = option("Any but none rings the terminal's bell", default="none")
    position: str | None = option("Accepted for herdr's tools; notices have one place", default=None)
