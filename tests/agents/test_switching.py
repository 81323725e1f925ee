import pytest

from herdpy.agents.catalog import manifest_of
from herdpy.agents.switching import SwitchWatch

OURS, OTHER = ["> fix the tests", "Fixed in 3s"], ["> write the docs", "Written"]
PICKERS = {
    "codex": [" Resume a previous session", "  › 6s ago      write the docs"],
    "gemini": [" Chat Sessions (2 total)      sorted by date desc", " ❯ #1    │ 3    │ 7s   │ write the docs"],
    "opencode": ["          Sessions                    esc", "        ● write the docs"],
}


def switches(kind, *looks):
    """Each look is a title, lines, and the time of the last key. They are a second apart, from 1 on."""
    watch, spec = SwitchWatch(), manifest_of(kind).conversation.switch
    return [watch.has_switched(spec, *look[:2], "idle", look[2], now) for now, look in enumerate(looks, 1)]


@pytest.mark.parametrize("kind", PICKERS)
def test_a_conversation_that_loads_after_the_picker_has_closed(kind):
    looks = ("", OURS, 0), ("", PICKERS[kind], 1.5), ("", OURS, 2.5), ("", OTHER, 2.5)
    assert switches(kind, *looks) == [False, False, False, True]


@pytest.mark.parametrize("kind", PICKERS)
def test_cancelling_and_then_typing_is_no_switch(kind):
    ticked = ["> fix the tests", "Fixed in 14s"]
    assert not any(switches(kind, ("", OURS, 0), ("", PICKERS[kind], 1.5), ("", ticked, 2.5), ("", OTHER, 3.5)))


@pytest.mark.parametrize(
    ("lines", "key_at", "switched"), [(OTHER, 1.5, True), (OURS, 1.5, False), (OTHER, 0, False)], ids=str
)
def test_a_new_title_is_a_switch_only_after_a_key_and_with_other_text(lines, key_at, switched):
    assert switches("opencode", ("OC | Tests", OURS, 0), ("OC | Docs", lines, key_at))[-1] == switched
