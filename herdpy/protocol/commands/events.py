"""Hearing of what happens in the session."""

from typing import Literal, Required, TypedDict, get_args

from herdpy.protocol.command import Command, Json, argument, option
from herdpy.protocol.commands.pane_io import Source
from herdpy.protocol.commands.pane_wait import OutputMatch, Waits

# fmt: off
EventType = Literal[
    "workspace.created", "workspace.updated", "workspace.metadata_updated", "workspace.renamed", "workspace.moved",
    "workspace.reordered", "workspace.closed", "workspace.focused",
    "worktree.created", "worktree.opened", "worktree.removed",
    "tab.created", "tab.closed", "tab.focused", "tab.renamed", "tab.moved",
    "pane.created", "pane.closed", "pane.updated", "pane.focused", "pane.moved", "pane.exited", "pane.agent_detected",
    "pane.agent_status_changed", "pane.output_changed", "pane.output_matched", "pane.scroll_changed",
    "layout.updated",
    "snapshot.created", "snapshot.restored", "snapshot.deleted",
]
# fmt: on
#: Each type, by the name that its events have.
EVENT_TYPES: dict[str, EventType] = {each.replace(".", "_"): each for each in get_args(EventType)}
MAX_SUBSCRIPTIONS = 1024


class Filter(TypedDict, total=False):
    """An event must agree with each of these that is given."""

    workspace_id: str | None
    tab_id: str | None
    pane_id: str | None
    label: str | None
    agent: str | None
    agent_status: Literal["idle", "working", "blocked", "done", "unknown"] | None
    min_revision: int | None


class Subscription(Filter, total=False):
    """`match`, `source` and `lines` are for pane.output_matched."""

    type: Required[EventType]
    match: OutputMatch
    source: Source
    lines: int | None


class EventMatch(Filter):
    event: str


class EventsSubscribe(Command, method="events.subscribe", cli=""):
    """Have events sent on this connection until it closes."""

    subscriptions: list[Subscription] = option("The events", max_length=MAX_SUBSCRIPTIONS)


class EventsWait(Waits, method="events.wait", cli=""):
    """Wait for one event."""

    match_event: EventMatch = option("The event, named with underscores, and the fields that it must have")


class EventsWatch(Command, method="events.watch", runs_in="cli"):
    """Print events as they happen, one JSON object a line."""

    types: list[str] = argument("Such as pane.created; by default all but output and scrolling", default=[])
    pane_id: str | None = option("Only those of this pane", default=None)
    count: int | None = option("End after so many", default=None, ge=1)
    prints_text = prints_json = True

    def show(self, result: Json) -> str:
        return ""
