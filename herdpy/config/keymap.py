"""Which action each key has: the defaults, with the user's bindings laid over them."""

from typing import NamedTuple

from herdpy.config.actions import ACTIONS, Action
from herdpy.config.chords import DIGITS, Chord, parse_chords
from herdpy.config.schema import MistakeError, nearest
from herdpy.config.settings import KeySettings


class Binding(NamedTuple):
    name: str
    action: Action
    chords: list[Chord]

    def keys(self, prefixed: bool) -> list[str]:
        """For people to read."""
        keys = [chord.key for chord in self.chords if chord.prefixed == prefixed]
        if not self.action.numbered:
            return keys
        ranges = {key[:-1] for key in keys if all(f"{key[:-1]}{digit}" in keys for digit in range(1, 10))}
        return list(dict.fromkeys(key[:-1] + DIGITS if key[:-1] in ranges else key for key in keys))


class Keymap:
    def __init__(self, settings: KeySettings) -> None:
        self.prefix = settings.prefix
        self._actions = dict(ACTIONS)
        self._owners: dict[Chord, str] = {}
        rebound = dict(settings.model_extra or {})
        if unknown := [name for name in rebound if name not in ACTIONS]:
            valid = [f"keys.{name}" for name in KeySettings.names()]
            raise MistakeError(*(f"keys.{n}: there is no such action; {nearest(f'keys.{n}', valid)}" for n in unknown))
        for number, own in enumerate(settings.command, start=1):
            name, params = f"command[{number}]", {"command": own.command, "place": own.type}
            self._actions[name] = Action("Your commands", own.description or own.command, "shell.run", params)
            rebound[name] = own.key
        for name, keys in rebound.items():
            try:
                for key in keys:
                    self._bind(name, parse_chords(key))
            except ValueError as error:
                raise MistakeError(f"keys.{name}: {error}") from None
        for name, action in ACTIONS.items():
            for key in () if name in rebound else action.default_keys:
                for chord in parse_chords(key):
                    self._owners.setdefault(chord, name)

    def _bind(self, name: str, chords: list[Chord]) -> None:
        for chord in chords:
            written = "prefix+" * chord.prefixed + chord.key
            if chord == (False, self.prefix):
                raise ValueError(f"{written} is the prefix")
            if self._actions[name].numbered and not chord.key.endswith(tuple("123456789")):
                raise ValueError(f"{written} has no number; write it like prefix+{DIGITS}")
            if self._owners.setdefault(chord, name) != name:
                raise ValueError(f"{written} is bound to keys.{self._owners[chord]} too")

    def action_of(self, chord: Chord) -> Action | None:
        if (name := self._owners.get(chord)) is None:
            return None
        action = self._actions[name]
        return action._replace(params={**action.params, "number": int(chord.key[-1])}) if action.numbered else action

    def binding(self, name: str) -> Binding:
        return Binding(name, self._actions[name], [chord for chord, owner in self._owners.items() if owner == name])

    def bindings(self) -> list[Binding]:
        """Of every action, even one with no key."""
        return [self.binding(name) for name in self._actions]

    def spell(self, binding: Binding) -> str:
        """All of its keys, such as "ctrl+b v %"."""
        prefixed = binding.keys(True)
        return ", ".join([" ".join([self.prefix, *prefixed])] * bool(prefixed) + binding.keys(False))
