"""What programs have for the user's own terminal, while it waits to be passed on."""

from collections import deque
from typing import Literal, NamedTuple

MAX_NOTIFICATIONS = 16


class Alert(NamedTuple):
    """For the clipboard, the text is base64 and the title is "c", or "p" for the primary selection.

    A cursor colour is an X11 colour, or "" for the user's own.
    """

    kind: Literal["bell", "notification", "clipboard", "cursor_colour"]
    text: str = ""
    title: str = ""


class Alerts:
    """One bell, the newest text for each selection, and the newest notifications. No kind crowds out another."""

    def __init__(self) -> None:
        self._newest: dict[tuple[str, str], Alert] = {}
        self._notifications: deque[Alert] = deque(maxlen=MAX_NOTIFICATIONS)

    def __bool__(self) -> bool:
        return bool(self._newest or self._notifications)

    def add(self, alert: Alert) -> None:
        if alert.kind != "notification":
            self._newest[alert.kind, alert.title] = alert
        elif alert not in self._notifications:
            self._notifications.append(alert)

    def take(self) -> list[Alert]:
        alerts = [*self._newest.values(), *self._notifications]
        self._newest.clear()
        self._notifications.clear()
        return alerts
