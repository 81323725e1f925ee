import sys
from itertools import islice

from herdpy.errors import HerdpyError
from herdpy.protocol import framing
from herdpy.protocol.client import Client
from herdpy.protocol.commands.events import EVENT_TYPES, EventsWatch, EventType, Subscription
from herdpy.protocol.validation import validated
from herdpy.system.paths import SessionPaths

_ONLY_BY_NAME = ("pane.output_changed", "pane.output_matched", "pane.scroll_changed")


def _type(word: str) -> EventType:
    if found := EVENT_TYPES.get(word.strip().lower().replace(".", "_").replace("-", "_")):
        return found
    raise HerdpyError("invalid_params", f"there is no event {word!r}; there are {', '.join(EVENT_TYPES.values())}")


def watch(command: EventsWatch, paths: SessionPaths) -> None:
    validated(EventsWatch, command.params())
    types = list(map(_type, command.types)) or [each for each in EVENT_TYPES.values() if each not in _ONLY_BY_NAME]
    wanted = [Subscription(type=each, pane_id=command.pane_id) for each in types]
    with Client(paths) as client, client.subscribe(*wanted) as events:
        for event in islice(events, command.count):
            sys.stdout.buffer.write(framing.encode(dict(event)))
            sys.stdout.buffer.flush()
