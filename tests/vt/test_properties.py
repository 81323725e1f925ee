from hypothesis import given
from hypothesis import strategies as st

from tests.vt import properties
from tests.vt.properties import INPUT, OUTPUT, STYLES, TEXT, WITHIN_A_LINE


def joined(words, **sizes):
    return st.lists(words, **sizes).map(b"".join)


sizes = st.tuples(st.integers(2, 12), st.integers(1, 4))
cuts = st.lists(st.integers(0, 999), max_size=8)
any_output = joined(st.sampled_from(OUTPUT) | st.sampled_from(TEXT).map(str.encode), min_size=8, max_size=50)
line = joined(st.sampled_from(TEXT + STYLES + WITHIN_A_LINE).map(str.encode), max_size=5).map(lambda it: it + b"\r\n")
floods = joined(line, min_size=10, max_size=20)
erasing = st.sampled_from(["\x1b[K", "\x1b[1K", "\x1b[2X", "\x1b[P", "\x1b[@", "\x1b[2K\x1b[1A", "\n"])
row_edits = st.sampled_from(TEXT) | st.integers(1, 16).map("\x1b[{}G".format) | st.sampled_from(STYLES) | erasing


@given(sizes, any_output | st.binary(), cuts)
def test_any_cut_of_the_output_gives_the_same_state(size, output, cuts):
    properties.check_any_cut_and_the_shortcut(size, output, cuts)


@given(sizes, joined(st.sampled_from(OUTPUT), max_size=3), floods, cuts)
def test_the_flood_shortcut_gives_the_same_state_as_the_plain_path(size, before, flood, cuts):
    properties.check_any_cut_and_the_shortcut(size, before + flood * 12, cuts)


@given(st.tuples(st.integers(8, 24), st.integers(1, 3)), joined(row_edits.map(str.encode), min_size=10, max_size=60))
def test_writes_that_wait_give_the_same_state_as_those_carried_out_at_once(size, output):
    properties.check_writes_that_wait(size, output)


@given(sizes, any_output, any_output)
def test_a_reloaded_dump_carries_on_as_the_original_does(size, before, after):
    properties.check_dump_and_reload(size, before, after)


@given(sizes, any_output | floods, sizes)
def test_resizing_there_and_back_loses_no_text(size, output, other_size):
    properties.check_resizing_loses_no_text(size, output, other_size)


@given(joined(st.sampled_from(INPUT) | st.binary(max_size=2), max_size=30), cuts)
def test_any_cut_of_the_input_gives_the_same_events(data, cuts):
    properties.check_input(data, cuts)
