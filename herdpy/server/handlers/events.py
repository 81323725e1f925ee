import asyncio
from collections.abc import Awaitable
from contextlib import ExitStack

from herdpy.errors import HerdpyError
from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.protocol.commands.events import EVENT_TYPES, EventsSubscribe, EventsWait
from herdpy.server.caller import Caller
from herdpy.server.describe import Describe
from herdpy.server.events.interest import Interest
from herdpy.server.events.source import Events
from herdpy.server.events.subscribers import Subscribers
from herdpy.server.patterns import compile_pattern, in_thread

#: herdr's API has these as subscriptions, and not as events that one can wait for.
_NOT_FOR_WAITING = ("pane_output_matched", "pane_scroll_changed")


def subscribe(command: EventsSubscribe, caller: Caller, subscribers: Subscribers) -> Json | Awaitable[Json]:
    patterns = [each["match"] for each in command.subscriptions if "match" in each]

    def start() -> Json:
        subscribers.add(caller.connection, command.subscriptions)
        return {"type": "subscription_started"}

    async def check_and_start() -> Json:
        for pattern in patterns:
            await in_thread(compile_pattern, pattern)
        return start()

    return check_and_start() if patterns else start()


def _matched(event: Json) -> Json:
    return {"type": "wait_matched", "event": {"event": event["type"], "data": event}}


def wait(
    command: EventsWait, caller: Caller, session: Session, describe: Describe, events: Events
) -> Json | Awaitable[Json]:
    """Listening starts before this returns, so that the connection's next request cannot come first."""
    kind = command.match_event["event"].replace(".", "_")
    if kind not in EVENT_TYPES or kind in _NOT_FOR_WAITING:
        raise HerdpyError("invalid_params", f"{kind[:80]!r} is not an event to wait for")
    interest = Interest(kind, command.match_event, session)
    if event := interest.already(session, describe):
        return _matched(event)
    outcome: asyncio.Future[Json] = asyncio.get_running_loop().create_future()

    def hear(event: Json) -> None:
        if outcome.done():
            return
        if interest.matches(event):
            outcome.set_result(_matched(event))
        elif noun := interest.ended_by(event):
            outcome.set_exception(HerdpyError(f"{noun}_closed", f"the {noun} closed before any {kind}"))

    listening = ExitStack()
    listening.enter_context(events.heard_by(hear))
    listening.enter_context(caller.connection.closed.connected(outcome.cancel))
    outcome.add_done_callback(lambda _: listening.close())
    return _within(command, outcome)


async def _within(command: EventsWait, outcome: Awaitable[Json]) -> Json:
    try:
        return await asyncio.wait_for(outcome, command.seconds)
    except TimeoutError:
        raise HerdpyError("timeout", f"no {command.match_event['event']} in {command.timeout_ms} ms") from None
