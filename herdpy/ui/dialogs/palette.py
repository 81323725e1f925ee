"""The help, which lists the keys, and the palette, which adds every other command."""

import json
import shlex
from collections.abc import Iterator
from functools import partial

from herdpy.config.keymap import Binding
from herdpy.protocol import catalog
from herdpy.protocol.command import Command, Json
from herdpy.ui.desk import Desk
from herdpy.ui.dialogs.forms import ask_texts, fill_in
from herdpy.ui.dialogs.picker import Choice, Picker
from herdpy.ui.dialogs.questions import Confirm
from herdpy.vt.line import plain, printable
from herdpy.vt.style import styled

MAX_REPLY_LINES = 5000
#: Commands that end in these words are run for their reply.
_REPORTS = {"get", "current", "layout", "status", "explain", "process-info", "snapshot", "neighbor", "edges"}
_DESTROYS = {"delete", "remove", "restore", "uninstall", "stop"}
#: What people who come from elsewhere search for, by our word for it.
_OTHER_WORDS = {
    "close": "kill delete",
    "tab": "window",
    "new": "create",
    "focus": "select",
    "zoom": "maximize fullscreen",
    "floating": "popup",
    "even": "equalize balance",
    "copy": "scroll select",
    "theme": "colors colours",
    "detach": "exit leave",
    "quit": "exit kill",
}


class CommandPicker(Picker):
    width = 84
    hints = (("enter", "run"), *Picker.hints[1:])


class Reply(Picker):
    width = 110
    hints = Picker.hints[1:]


def _keys(desk: Desk, binding: Binding, with_prefix: bool) -> str:
    look, prefixed = desk.look, binding.keys(True)
    prefix = styled(look.muted, printable(f"{desk.preferences.keymap.prefix} ")) * with_prefix
    direct = [look.key(key) + styled(look.muted, " alone") * (not with_prefix) for key in binding.keys(False)]
    return ", ".join([prefix + look.key("  ".join(prefixed))] * bool(prefixed) + direct)


def _action_choice(desk: Desk, binding: Binding, with_prefix: bool) -> Choice:
    action, keys = binding.action, _keys(desk, binding, with_prefix)
    others = [_OTHER_WORDS.get(word, "") for word in action.title.lower().split()]
    also = " ".join([action.group, binding.name, action.method, *others, *(chord.key for chord in binding.chords)])
    return Choice(action.title, partial(desk.perform, action), right=keys, group=action.group, also=also)


def _fields(value: object, name: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{name}.{key}".lstrip("."))
    else:
        yield f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"


def _reply_lines(command: Command, reply: Json) -> list[str] | None:
    if (text := command.show(reply)) is not None:
        return plain(text).splitlines()
    if command.columns:
        items: list[Json] = next((value for value in reply.values() if isinstance(value, list)), [])
        return [" · ".join(_fields({name: item[name] for name in command.columns if item.get(name)})) for item in items]
    return list(_fields(reply))[1:] if command.words[-1] in _REPORTS else None


def _show_reply(desk: Desk, command: Command, reply: Json) -> None:
    title, lines = " ".join(command.words), _reply_lines(command, reply)
    if lines and len(lines) > 1:
        desk.open(Reply(desk, title, [Choice(line, lambda: None) for line in lines[-MAX_REPLY_LINES:]]))
    else:
        desk.toasts.add(lines[0] if lines else "Done" if lines is None else "There is none", title=title)


def _in_a_tab(desk: Desk, kind: type[Command], texts: dict[str, str]) -> None:
    """What the CLI does by itself runs as it would be typed, on the session's machine."""
    words, positional = list(kind.words), []
    for name, text in texts.items():
        parameter = kind.parameters[name]
        if parameter.positional:
            positional.append(text)
        else:
            words.append(f"{next(iter(parameter.flags or ()), '--' + name.replace('_', '-'))}={text}")
    line = shlex.join([*words, *["--"] * any(text.startswith("-") for text in positional), *positional])
    desk.run("shell.run", command=f'"$HERDR_BIN_PATH" {line}', place="tab")


def _in_the_server(desk: Desk, kind: type[Command], params: Json) -> None:
    command = kind(**params)
    desk.send(command, partial(_show_reply, desk, command))


def _start(desk: Desk, kind: type[Command]) -> None:
    title, needed = " ".join(kind.words), [name for name, each in kind.parameters.items() if each.needed]
    ask, run = (ask_texts, _in_a_tab) if kind.runs_in == "cli" else (fill_in, _in_the_server)

    def answered(given: Json) -> None:
        if kind.words[-1] in _DESTROYS:
            question = f"{kind.summary()} Go on with {', '.join(map(str, given.values())) or 'that'}?"
            desk.open(Confirm(desk, title, question, partial(run, desk, kind, given)))
        else:
            run(desk, kind, given)

    ask(desk, title, kind, needed, answered)


def palette_choices(desk: Desk) -> list[Choice]:
    bindings = desk.preferences.keymap.bindings()
    covered = {binding.action.method for binding in bindings if binding.action.method != "shell.run"}
    others = [kind for kind in catalog.all_commands() if kind.words and kind.method not in covered]
    return [_action_choice(desk, binding, with_prefix=True) for binding in bindings] + [
        Choice(" ".join(kind.words), partial(_start, desk, kind), kind.summary().rstrip("."), group="More commands")
        for kind in sorted(others, key=lambda kind: kind.words)
    ]


def open_palette(desk: Desk) -> None:
    desk.open(CommandPicker(desk, "Commands", palette_choices(desk)))


def open_help(desk: Desk) -> None:
    keymap = desk.preferences.keymap
    choices = [_action_choice(desk, binding, with_prefix=False) for binding in keymap.bindings() if binding.chords]
    picker = CommandPicker(desk, f"Keys: press {keymap.prefix}, let go, then", choices)
    picker.width = 60
    desk.open(picker)
