import pytest

from herdpy.config.schema import MistakeError
from herdpy.config.settings import ThemeSettings
from herdpy.config.themes import Theme, load_theme, theme_files, wanted_theme
from tests.reference_settings import ROOT

BUNDLED = sorted(file.stem for file in (ROOT / "themes").glob("*.toml"))


def contrast(one, other):
    """As WCAG defines it."""

    def luminance(colour):
        parts = (part / 255 for part in bytes.fromhex(colour[1:]))
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("name", [name for name in BUNDLED if name != "terminal"])
def test_a_bundled_theme_is_legible_listed_and_paired(configure, name):
    theme = load_theme(name)
    assert min(contrast(theme.text, theme.panel), contrast(theme.text, theme.highlight)) >= 4.5
    for colour in (theme.muted, theme.accent, theme.success, theme.warning, theme.error):
        assert contrast(colour, theme.panel) >= 4, colour
    assert load_theme(theme.counterpart).dark is not theme.dark
    assert f"`{name}`" in (ROOT / "docs/themes.md").read_text()


def test_the_default_theme_is_what_a_theme_starts_from(configure):
    assert load_theme(ThemeSettings().name) == Theme()


def test_a_users_theme_replaces_a_bundled_one_and_fails_alone(configure, home):
    home.write(".config/herdpy/themes/Nord.toml", "\ufeffAccent = '#F80'\r\n")
    home.write(".config/herdpy/themes/bad.toml", "acent = 'red'")
    assert load_theme("nord").accent == "#ff8800" and sorted(theme_files()) == sorted([*BUNDLED, "bad"])
    with pytest.raises(MistakeError, match=r"bad\.toml: acent: there is no such key; did you mean accent"):
        load_theme("bad")


@pytest.mark.parametrize(
    ("settings", "in_dark", "in_light"),
    [
        ({"name": "gruvbox"}, "gruvbox", "gruvbox"),
        ({"name": "gruvbox-light", "auto_switch": True}, "gruvbox", "gruvbox-light"),
        ({"auto_switch": True, "dark_name": "nord"}, "nord", "terminal"),
    ],
)
def test_following_the_terminal(configure, settings, in_dark, in_light):
    assert [wanted_theme(ThemeSettings(**settings), dark) for dark in (True, False)] == [in_dark, in_light]
