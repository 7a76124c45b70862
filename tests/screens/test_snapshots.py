"""What each screen looks like, through the real Textual app."""

import asyncio
import re
from string import ascii_letters

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from derps_tui.storage.preferences import theme_files
from derps_tui.ui.app import DerpsApp, looks
from tests.helpers import Keys
from tests.screens.tour import TOUR, demo_shell


class Text(SingleFileSnapshotExtension):
    _write_mode, file_extension = WriteMode.TEXT, "txt"


def piloted(shell, use, size=(80, 24)):
    async def run():
        app = DerpsApp(shell)
        async with app.run_test(size=size) as pilot:
            await use(pilot)
            await pilot.pause()
            return app.canvas.render_lines(app.canvas.size.region)

    return asyncio.run(run())


def text_of(strips):
    """Less today's date."""
    text = "".join(strip.text.rstrip() + "\n" for strip in strips)
    text = re.sub(r"─+ \w{3} \d+ \w{3} \d{4}(, [\d:]+)? ─", "─ DATE ─", text)
    return re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", text)


@pytest.mark.parametrize("screen", TOUR)
def test_screen(screen, snapshot):
    game, keys = TOUR[screen]
    shell = demo_shell(game)
    Keys(shell).press(*keys[:-1])
    strips = piloted(shell, lambda pilot: pilot.press(keys[-1]))
    assert text_of(strips) == snapshot(extension_class=Text)


def in_colour(strips):
    """Under each line, a letter for each cell's look; and then what the letters stand for."""
    letters, lines = {}, []
    for strip in strips:
        text = re.sub(r"\w{3} \d\d \w{3} \d{4}", "Day DD Mon YYYY", strip.text)
        mask = "".join(
            letters.setdefault(str(part.style), ascii_letters[len(letters)]) * part.cell_length
            for part in strip
        )
        lines += [text.rstrip(), mask]
    return "\n".join([*lines, "", *(f"{letter}  {look}" for look, letter in letters.items()), ""])


MAIN = ["tracker", "attack", "durps", "derp", "home-adventure", "builder", "characters", "ending"]


@pytest.mark.parametrize(("size", "theme"), [("80x24", "light"), ("140x45", "dark")])
@pytest.mark.parametrize("screen", MAIN)
def test_colours(screen, size, theme, snapshot, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    (game, keys), size = TOUR[screen], tuple(map(int, size.split("x")))
    shell = demo_shell(game)
    shell.prefer(theme=theme)
    Keys(shell, size).press(*keys)
    strips = piloted(shell, lambda pilot: pilot.pause(), size)
    assert in_colour(strips) == snapshot(extension_class=Text)


def test_a_click_reaches_the_key_bar():
    shell = demo_shell("derps")
    strips = piloted(shell, lambda pilot: pilot.click(offset=(76, 23)))
    assert "What works now" in text_of(strips)


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
@pytest.mark.parametrize("screen", TOUR)
def test_ascii_mode_draws_nothing_else(screen, size):
    game, keys = TOUR[screen]
    shell = demo_shell(game)
    shell.prefer(ascii=True)
    Keys(shell, size).press(*keys)
    assert text_of(piloted(shell, lambda pilot: pilot.pause(), size)).isascii()


def test_changing_the_theme_repaints_and_is_remembered():
    shell = demo_shell("derps")
    Keys(shell).press("escape", "s", "end", "up", "up", "enter")
    strips = piloted(shell, lambda pilot: pilot.press("l"))
    assert next(iter(strips[20])).style.bgcolor.name == "#fbfaf7"
    assert demo_shell("derps").preferences.theme == "light"


def test_a_broken_theme_of_ones_own_is_named_and_the_app_carries_on(home):
    shell = demo_shell("derps")
    shell.prefer(theme="mine")
    own = next(home.rglob("settings.toml")).parent / "themes"
    own.mkdir()
    (own / "Mine.toml").write_text(theme_files()["dark"].read_text().replace("#14171f", "blak"))
    text = text_of(piloted(shell, lambda pilot: pilot.pause()))
    assert 'background = "blak" is not a colour' in text
    assert "Round 1" in text


def contrast(style):
    """WCAG 2's ratio."""

    def luminance(colour):
        parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    pair = [luminance(colour.triplet.normalized) for colour in (style.color, style.bgcolor)]
    return max(pair) / min(pair)


@pytest.mark.parametrize(
    ("theme", "least"),
    [("dark", 4.5), ("light", 4.5), ("dungeon", 4.5), ("parchment", 4.5), ("contrast", 7)],
)
def test_text_can_be_read_in_every_theme(theme, least):
    style_of = looks(theme)
    for role in ["", *"title dim key good warning bad party foes other".split()]:
        assert contrast(style_of(role)) >= least, role
        for background in ("bar", "selected"):
            assert contrast(style_of(f"{role} {background}")) >= 3, (role, background)
