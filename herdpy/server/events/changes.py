"""The session at one moment, and the events that lead from one moment to the next."""

from collections.abc import Iterator

from herdpy.model.session import Session
from herdpy.protocol.command import Json
from herdpy.server.describe import Describe

#: What makes a workspace or a pane "updated". Their other fields have events of their own.
_WORKSPACE_FIELDS = ("cwd", "worktree")
_STATUS_FIELDS = ("agent", "agent_status", "title", "display_agent", "state_labels")
_PANE_FIELDS = ("label", "cwd", "terminal_title_stripped", "agent_session", "exited", "private", "tokens")


class Moment:
    """Everything is by its runtime id, in order."""

    def __init__(self, session: Session, describe: Describe) -> None:
        self.workspaces = {each.runtime_id: describe.workspace(each) for each in session.workspaces}
        self.tabs = {tab.runtime_id: describe.tab(workspace, tab) for workspace, tab in session.tabs()}
        self.panes = {place.pane.runtime_id: describe.pane_as_known(place) for place in session.locations()}
        #: A tab with no name is labelled with its number, and a change of that is no renaming.
        self.tab_names = {tab.runtime_id: tab.label for _, tab in session.tabs()}
        self.shapes = {
            tab.runtime_id: (tab.layout, tab.size, tab.zoomed, tab.focus, tab.floating) for _, tab in session.tabs()
        }


def pane_event(kind: str, pane: Json, *fields: str) -> Json:
    return {"type": kind} | {name: pane[name] for name in ("pane_id", "workspace_id", *fields) if name in pane}


def status_event(pane: Json) -> Json:
    return pane_event("pane_agent_status_changed", pane, *_STATUS_FIELDS)


def _tab_event(kind: str, tab: Json, **fields: object) -> Json:
    return {"type": kind, "tab_id": tab["tab_id"], "workspace_id": tab["workspace_id"], **fields}


def _differ(old: Json, new: Json, *fields: str) -> bool:
    return any(old.get(name) != new.get(name) for name in fields)


def _only_in(these: dict[str, Json], others: dict[str, Json]) -> list[Json]:
    return [info for key, info in these.items() if key not in others]


def moved(before: list[str], after: list[str]) -> list[str]:
    """What has changed places among the things in both orders. If moving one explains it, then that one."""
    both = set(before) & set(after)
    old, new = ([each for each in order if each in both] for order in (before, after))
    displaced = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    # Either of two neighbours that swap explains it, and both are named.
    alone = [
        one
        for one in (displaced[0] if displaced else ())
        if [each for each in old if each != one] == [each for each in new if each != one]
    ]
    return alone or [now for _, now in displaced]


def _created(before: Moment, after: Moment) -> Iterator[Json]:
    for workspace in _only_in(after.workspaces, before.workspaces):
        yield {"type": "workspace_created", "workspace": workspace}
    for tab in _only_in(after.tabs, before.tabs):
        yield {"type": "tab_created", "tab": tab}
    for pane in _only_in(after.panes, before.panes):
        yield {"type": "pane_created", "pane": pane}


def _workspaces(before: Moment, after: Moment) -> Iterator[Json]:
    for key, new in after.workspaces.items():
        old = before.workspaces.get(key, new)
        if _differ(old, new, "label"):
            yield {"type": "workspace_renamed", "workspace_id": key, "label": new["label"]}
        if _differ(old, new, *_WORKSPACE_FIELDS):
            yield {"type": "workspace_updated", "workspace": new}
        if _differ(old, new, "tokens"):
            yield {"type": "workspace_metadata_updated", "workspace": new}
    order, everyone = list(after.workspaces), list(after.workspaces.values())
    movers = moved(list(before.workspaces), order)
    for key in movers:
        yield {"type": "workspace_moved", "workspace_id": key, "insert_index": order.index(key), "workspaces": everyone}
    if movers:
        yield {"type": "workspace_reordered", "workspace_ids": order, "workspaces": everyone}


def _tabs(before: Moment, after: Moment) -> Iterator[Json]:
    for key, name in after.tab_names.items():
        if name != before.tab_names.get(key, name):
            yield _tab_event("tab_renamed", after.tabs[key], label=after.tabs[key]["label"])
    for workspace in after.workspaces if list(before.tabs) != list(after.tabs) else ():
        old, new = (
            [key for key, tab in moment.tabs.items() if tab["workspace_id"] == workspace] for moment in (before, after)
        )
        for key in moved(old, new):
            tabs = [after.tabs[each] for each in new]
            yield _tab_event("tab_moved", after.tabs[key], insert_index=new.index(key), tabs=tabs)


def _pane_moved(before: Moment, after: Moment, old: Json, new: Json) -> Json:
    return {
        "type": "pane_moved",
        "pane": new,
        "previous_pane_id": old["pane_id"],
        "previous_tab_id": old["tab_id"],
        "previous_workspace_id": old["workspace_id"],
        "created_tab": None if new["tab_id"] in before.tabs else after.tabs[new["tab_id"]],
        "created_workspace": None
        if new["workspace_id"] in before.workspaces
        else after.workspaces[new["workspace_id"]],
        "closed_tab_id": None if old["tab_id"] in after.tabs else old["tab_id"],
        "closed_workspace_id": None if old["workspace_id"] in after.workspaces else old["workspace_id"],
    }


def _panes(before: Moment, after: Moment) -> Iterator[Json]:
    for key, new in after.panes.items():
        old = before.panes.get(key) or new | {"agent": None, "agent_status": "unknown"}
        if old == new:
            continue
        if _differ(old, new, "tab_id", "workspace_id"):
            yield _pane_moved(before, after, old, new)
        if _differ(old, new, "agent"):
            left = {"agent": old["agent"], "released": True, "final_status": old["agent_status"]}
            yield pane_event("pane_agent_detected", new, "agent") | ({} if new["agent"] else left)
        if _differ(old, new, *_STATUS_FIELDS):
            yield status_event(new)
        if _differ(old, new, *_PANE_FIELDS, *_STATUS_FIELDS):
            yield {"type": "pane_updated", "pane": new}
        if _differ(old, new, "scroll"):
            yield pane_event("pane_scroll_changed", new, "scroll")


def _closed(before: Moment, after: Moment) -> Iterator[Json]:
    for pane in _only_in(before.panes, after.panes):
        yield pane_event("pane_closed", pane)
    for tab in _only_in(before.tabs, after.tabs):
        yield _tab_event("tab_closed", tab)
    for workspace in _only_in(before.workspaces, after.workspaces):
        yield {"type": "workspace_closed", "workspace_id": workspace["workspace_id"], "workspace": workspace}


def _focused(before: Moment, after: Moment) -> Iterator[Json]:
    for kind, old, new in (
        ("workspace", before.workspaces, after.workspaces),
        ("tab", before.tabs, after.tabs),
        ("pane", before.panes, after.panes),
    ):
        for key, info in new.items():
            if info["focused"] and not (key in old and old[key]["focused"]):
                yield {"type": f"{kind}_focused", f"{kind}_id": key, "workspace_id": info["workspace_id"]}


def changes(before: Moment, after: Moment) -> Iterator[Json]:
    for step in (_created, _workspaces, _tabs, _panes, _closed, _focused):
        yield from step(before, after)
