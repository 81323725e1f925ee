import pytest

from herdpy.config.actions import ACTIONS
from herdpy.config.chords import Chord, parse_chords
from herdpy.config.keymap import Keymap
from herdpy.config.settings import KeySettings
from herdpy.protocol import catalog
from herdpy.protocol.validation import validated


def keymap(**keys):
    return Keymap(KeySettings.model_validate(keys))


@pytest.mark.parametrize("name", ACTIONS)
def test_every_action_is_a_valid_command(name):
    action = ACTIONS[name]
    command = catalog.by_method(action.method)
    assert {*action.params, action.asks} <= {*command.parameters, ""}
    validated(command, {**action.params, **({"number": 1} if action.numbered else {})})


def test_the_default_keys_are_all_there_and_none_is_shared_or_unprefixed():
    chords = [chord for action in ACTIONS.values() for key in action.default_keys for chord in parse_chords(key)]
    assert len(chords) == len(set(chords)) and all(chord.prefixed for chord in chords)
    promised = [*'v%-"chjklnp123456789HJKL{}T,X&;NWDxzPwsgro=[]eaf/!SGuUb:?qdQR', "tab", "space", "left", "up"]
    assert set(promised) <= {chord.key for chord in chords}


@pytest.mark.parametrize(
    ("text", "chord"),
    [
        ("prefix+v", (True, "v")),
        ("Prefix + Shift+H", (True, "H")),
        ("prefix++", (True, "+")),
        ("prefix+-", (True, "-")),
        ("prefix+minus", (True, "-")),
        ("prefix+C-a", (True, "ctrl+a")),
        ("Ctrl+Alt+A", (False, "ctrl+alt+a")),
        ("M-Enter", (False, "alt+enter")),
    ],
)
def test_spellings(text, chord):
    assert parse_chords(text) == [chord]


def test_a_binding_replaces_the_defaults_and_takes_its_key_from_another_action():
    own = keymap(zoom=["prefix+v", "alt+z"], detach="", help=False)
    assert own.action_of(Chord(True, "v")) == own.action_of(Chord(False, "alt+z")) == ACTIONS["zoom"]
    assert [own.action_of(Chord(True, key)) for key in "zqd?"] == [None] * 4
    assert own.spell(own.binding("split_vertical")) == "ctrl+b %"


def test_a_range_binds_nine_keys():
    own = keymap(switch_tab=["alt+1..9", "prefix+3"])
    assert own.action_of(Chord(False, "alt+7")).params == {"number": 7}
    assert own.spell(own.binding("switch_tab")) == "ctrl+b 3, alt+1..9"
