"""Sending events to the connections that asked for them. `Connection` drops one that stops reading."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from functools import partial

from herdpy.errors import HerdpyError
from herdpy.model.session import Location, Session
from herdpy.protocol import framing
from herdpy.protocol.command import Json
from herdpy.protocol.commands.events import EVENT_TYPES, MAX_SUBSCRIPTIONS, Subscription
from herdpy.server.connection import Connection
from herdpy.server.describe import Describe, read_result
from herdpy.server.events.interest import Interest
from herdpy.server.events.source import Events
from herdpy.server.matching import matching_lines
from herdpy.server.pane import LivePane
from herdpy.server.panes import Panes
from herdpy.server.signals import Signals
from herdpy.server.tasks import in_background

#: The events that keep the dot of their type.
_DOTTED = ("pane_output_matched", "pane_agent_status_changed", "pane_scroll_changed")


def _send(connection: Connection, event: Json) -> None:
    kind = event["type"]
    connection.send({"event": EVENT_TYPES[kind] if kind in _DOTTED else kind, "data": event})


def _offer(connection: Connection, interests: dict[str, list[Interest]], event: Json) -> None:
    if any(interest.matches(event) for interest in interests.get(event["type"], ())):
        _send(connection, event)


class Subscribers:
    def __init__(self, session: Session, panes: Panes, describe: Describe, events: Events, signals: Signals) -> None:
        self._session = session
        self._panes = panes
        self._describe = describe
        self._events = events
        self._signals = signals
        self._counts: Counter[Connection] = Counter()

    def add(self, connection: Connection, subscriptions: list[Subscription]) -> None:
        """All of them, or none. Nothing is sent before the request has been answered."""
        if self._counts[connection] + (len(subscriptions) or 1) > MAX_SUBSCRIPTIONS:
            raise HerdpyError("too_many_requests", f"a connection may have {MAX_SUBSCRIPTIONS} subscriptions")
        patterns = [(self._pane_of(each), each) for each in subscriptions if each["type"] == "pane.output_matched"]
        interests: dict[str, list[Interest]] = {}
        for each in subscriptions:
            interest = Interest(each["type"].replace(".", "_"), each, self._session)
            interests.setdefault(interest.kind, []).append(interest)
        on_status = interests.get("pane_agent_status_changed", [])
        statuses = [each.already(self._session, self._describe) for each in on_status]
        held = ExitStack()
        held.enter_context(self._events.heard_by(partial(_offer, connection, interests)))
        for event in filter(None, statuses):
            asyncio.get_running_loop().call_soon(_send, connection, event)
        for place, each in patterns:
            matching = in_background(self._send_matches(connection, place, self._panes[place.pane.id], each))
            held.callback(matching.cancel)
        held.callback(self._counts.pop, connection, None)
        self._counts[connection] += len(subscriptions) or 1
        connection.subscribed = True
        connection.closed.connect(held.close)

    def _pane_of(self, subscription: Subscription) -> Location:
        if not (pane_id := subscription.get("pane_id")) or "match" not in subscription:
            raise HerdpyError("invalid_params", "pane.output_matched needs a pane_id and a match")
        return self._session.find_pane(pane_id)

    async def _send_matches(
        self, connection: Connection, place: Location, pane: LivePane, wanted: Subscription
    ) -> None:
        source = wanted.get("source", "recent_unwrapped")
        try:
            async for found in matching_lines(pane, self._signals, wanted["match"], source, wanted.get("lines")):
                if self._panes.get(pane.id):
                    place = self._session.find_pane(pane.id)
                read = read_result(place, pane, source, found.text)
                event = {"pane_id": read["pane_id"], "matched_line": found.line, "read": read}
                _send(connection, {"type": "pane_output_matched", **event})
        except HerdpyError as error:
            connection.send(framing.error_reply("", error))
            connection.close()
