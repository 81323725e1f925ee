"""From an action to its command, by way of the questions that it has for the user."""

from collections import Counter
from functools import partial
from importlib import import_module

from herdpy.config.actions import Action
from herdpy.protocol import catalog
from herdpy.protocol.command import Json
from herdpy.protocol.commands.client_outline import ClientPlace, Place
from herdpy.ui.desk import Desk

#: The commands that open a dialog, each with the module and the function that does so. They load on first use.
DIALOGS = {
    "ui.help": "dialogs.palette.open_help",
    "ui.palette": "dialogs.palette.open_palette",
    "ui.goto": "dialogs.places.open_goto",
    "ui.workspaces": "dialogs.places.open_workspaces",
    "ui.sessions": "dialogs.places.open_sessions",
    "ui.move_pane": "dialogs.places.open_move_pane",
    "ui.search": "dialogs.search.open_search",
    "ui.snapshots": "snapshots.open_snapshots",
    "ui.themes": "dialogs.themes.open_themes",
    "ui.layout_mode": "dialogs.layout_mode.open_layout_mode",
}


def open_dialog(desk: Desk, method: str) -> None:
    module, _, function = DIALOGS[method].rpartition(".")
    desk.close_all()
    getattr(import_module(f"herdpy.ui.{module}"), function)(desk)


def perform(desk: Desk, action: Action) -> None:
    if action.subject:
        then = _rename if action.asks else _close
        desk.ask(ClientPlace(kind=action.subject), lambda reply: then(desk, action, reply["place"]))
    elif action.confirm:
        from herdpy.ui.dialogs.questions import Confirm

        desk.open(Confirm(desk, action.title, action.confirm, partial(desk.run, action.method, **action.params)))
    elif action.asks or (action.numbered and "number" not in action.params):
        from herdpy.ui.dialogs.forms import fill_in

        command = catalog.by_method(action.method)
        fill_in(desk, action.title, command, [action.asks or "number"], lambda given: _send(desk, action, given))
    else:
        _send(desk, action, {})


def _send(desk: Desk, action: Action, given: Json) -> None:
    reloads = action.method == "server.reload_config"
    desk.send(catalog.by_method(action.method)(**action.params, **given), partial(_reloaded, desk) if reloads else None)


def _reloaded(desk: Desk, reply: Json) -> None:
    if not (reply["diagnostics"] or desk.preferences.problems):
        desk.toasts.clear()
        desk.toasts.add("Settings reloaded")


def _on_place(desk: Desk, action: Action, place: Place, **params: object) -> None:
    """By its id, for the focus may move while the user thinks."""
    desk.run(action.method, **{f"{place['kind']}_id": place["id"]}, **params)


def _rename(desk: Desk, action: Action, place: Place) -> None:
    from herdpy.ui.dialogs.questions import Prompt

    def rename(label: str) -> None:
        _on_place(desk, action, place, label=label.strip())

    desk.open(Prompt(desk, action.title, rename, place["label"] or "", "An empty name brings the default back."))


def _close(desk: Desk, action: Action, place: Place) -> None:
    close = partial(_on_place, desk, action, place)
    if not (place["kind"] == "workspace" or (place["running"] and desk.preferences.settings.ui.confirm_close)):
        close()
        return
    from herdpy.ui.dialogs.questions import Confirm

    programs = [f"{name} ×{count}" if count > 1 else name for name, count in Counter(place["running"]).items()]
    ending = f" That ends {', '.join(programs)}." if programs else ""
    keymap = desk.preferences.keymap
    undo = f"\n{keys} brings it back." if (keys := keymap.spell(keymap.binding("undo"))) else ""
    question = f"Close the {place['kind']} “{place['name'][:60]}”?{ending}{undo}"
    desk.open(Confirm(desk, action.title, question, close, undoable=True))
