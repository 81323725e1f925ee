"""Pickers of somewhere to go: a workspace, a session, or anything."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from herdpy.errors import HerdpyError
from herdpy.protocol.command import Json
from herdpy.protocol.commands.client_outline import ClientOutline, Place
from herdpy.protocol.commands.session_names import SessionNames
from herdpy.system.paths import SessionPaths
from herdpy.ui.desk import Desk
from herdpy.ui.destination import Parting
from herdpy.ui.dialogs.picker import Choice, Picker
from herdpy.ui.dialogs.previews import LivePreview
from herdpy.ui.text import short_path
from herdpy.vt.style import styled


class PlacePicker(Picker):
    """The value of a choice is the pane to preview."""

    width = 150

    def __init__(self, desk: Desk, title: str, choices: Sequence[Choice], selected: int) -> None:
        self._preview = LivePreview(self)
        super().__init__(desk, title, choices, selected)

    def selection_changed(self) -> None:
        self._preview.follow(self.selected.value if self.selected else None)

    def preview(self, width: int, height: int) -> list[str]:
        return self._preview.draw(width, height)


class SessionPicker(Picker):
    width = 56
    hints = (("enter", "switch"), *Picker.hints[1:])
    placeholder = "Type to search, or to name a new one"

    def matching(self, query: str) -> list[tuple[Choice, Collection[int]]]:
        matches, name = super().matching(query), query.strip()
        if name and all(choice.label != name for choice in self.choices):
            matches.append((Choice(name, partial(_switch, self.desk, name), "start a new session"), ()))
        return matches

    def wanted_rows(self) -> int:
        return super().wanted_rows() + 1


def _switch(desk: Desk, name: str) -> None:
    try:
        SessionPaths(name)
    except HerdpyError as error:
        desk.toasts.add(error.message, "error")
        return
    if not (desk.view and desk.view["session"] == name):
        desk.leave(Parting(next_session=name))


def _session_choices(desk: Desk, reply: Json, group: str = "") -> list[Choice]:
    own = desk.view and desk.view["session"]
    states = {each["name"]: "running" if each["running"] else "saved" for each in reply["sessions"]}
    states |= {own: "attached"} if own else {}
    return [
        Choice(name, partial(_switch, desk, name), right=styled(desk.look.muted, state), group=group, also="session")
        for name, state in states.items()
        if not (group and name == own)
    ]


def _place_choice(desk: Desk, place: Place, before: str = "", within: str = "") -> Choice:
    look, kind, status = desk.look, place["kind"], place["status"]
    state = f"{look.mark(status)} {styled(look.of_status(status), status)}  " if status else ""
    return Choice(
        place["name"],
        partial(desk.run, f"{kind}.focus", **{f"{kind}_id": place["id"]}),
        detail=short_path(place["cwd"]),
        before=before,
        right=state + styled(look.muted, kind),
        also=f"{kind} {status or ''} {within} {' '.join(place['running'])}",
        value=place["pane_id"],
    )


def _outlined(desk: Desk, places: Iterable[Place]) -> Iterator[tuple[Place, Choice]]:
    """Indented, and tabs with their numbers, as many have one name."""
    workspace, number = "", 0
    for place in places:
        if place["kind"] == "workspace":
            workspace, number = place["name"], 0
        number += place["kind"] == "tab"
        before = {"workspace": "", "tab": styled(desk.look.muted, f"{number:>2} "), "pane": " " * 5}[place["kind"]]
        yield place, _place_choice(desk, place, before, workspace)


def _worth_listing(places: list[Place]) -> Iterator[Place]:
    """A tab's only pane is the tab over again, unless it has a name or a program to be found by."""
    kinds = [place["kind"] for place in places] + ["end"]
    for at, place in enumerate(places):
        alone = place["kind"] == "pane" and kinds[at - 1] == "tab" and kinds[at + 1] != "pane"
        if not alone or ((place["label"] or place["running"]) and place["name"] != places[at - 1]["name"]):
            yield place


def _open_goto(desk: Desk, outline: Json, sessions: Json) -> None:
    choices, current = [], 0
    for at, (place, choice) in enumerate(_outlined(desk, _worth_listing(outline["places"]))):
        choices.append(choice)
        current = at if place["current"] else current
    agents = [
        Choice(
            agent["name"],
            partial(desk.run, "pane.focus", pane_id=agent["pane_id"]),
            detail=f"{agent['workspace']}  {agent['asks']}".strip(),
            before=f"{desk.look.mark(agent['status'])} ",
            right=styled(desk.look.of_status(agent["status"]), agent["status"]),
            group="Agents",
            also=f"agent {agent['status']}",
            value=agent["pane_id"],
        )
        for agent in (desk.view["agents"] if desk.view else ())
    ]
    desk.open(PlacePicker(desk, "Go to", choices + agents + _session_choices(desk, sessions, "Sessions"), current))


def open_goto(desk: Desk) -> None:
    sessions: Json = {}
    desk.send(SessionNames(), sessions.update)
    desk.ask(ClientOutline(), lambda outline: _open_goto(desk, outline, {"sessions": []} | sessions))


def open_workspaces(desk: Desk) -> None:
    def show(outline: Json) -> None:
        places = [place for place in outline["places"] if place["kind"] == "workspace"]
        current = next(at for at, place in enumerate(places) if place["current"])
        desk.open(PlacePicker(desk, "Workspaces", [_place_choice(desk, place) for place in places], current))

    desk.ask(ClientOutline(), show)


def open_move_pane(desk: Desk) -> None:
    def show(outline: Json) -> None:
        move, choices = partial(desk.run, "pane.move", focus=True), []
        for place, choice in _outlined(desk, outline["places"]):
            if place["kind"] == "workspace":
                run = partial(move, new_tab=True, workspace_id=place["id"])
                choices.append(replace(choice, run=run, detail="as a new tab"))
            elif place["kind"] == "tab" and not place["current"]:
                choices.append(replace(choice, run=partial(move, tab_id=place["id"])))
        choices.append(Choice("A new workspace", partial(move, new_workspace=True)))
        desk.open(PlacePicker(desk, "Move the pane to", choices, 0))

    desk.ask(ClientOutline(), show)


def open_sessions(desk: Desk) -> None:
    desk.ask(SessionNames(), lambda reply: desk.open(SessionPicker(desk, "Sessions", _session_choices(desk, reply))))
