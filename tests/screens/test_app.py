"""The Textual app round the shell: its colours, and its background work."""

import asyncio
import itertools
import time

import pytest
from rich.style import Style

from derps_tui.ui.app import DerpsApp
from derps_tui.ui.colours import looks
from tests.screens.test_snapshots import contrast


def exact(style):
    return Style(color=style.color.get_truecolor().hex, bgcolor=style.bgcolor.get_truecolor().hex)


@pytest.mark.parametrize("theme", ["dark", "light", "dungeon", "parchment", "contrast"])
def test_text_can_be_read_in_256_colours(theme):
    style_of, backgrounds = looks(theme, only_256=True), ["", "bar", "selected", "near", "far"]
    for role in ["", *"title dim key good warning bad party foes other".split()]:
        for background in backgrounds:
            style = style_of(f"{role} {background}")
            assert min(style.color.number, style.bgcolor.number) >= 16  # not the user's sixteen
            assert contrast(exact(style)) >= 4.5, (role, background)
    assert len({style_of(background).bgcolor for background in backgrounds}) == len(backgrounds)


def test_background_work_ends_on_a_machine_where_every_timer_is_late(folder, monkeypatch):
    lateness = itertools.count(time.monotonic(), 0.01)
    monkeypatch.setattr("textual._time.get_time", lambda: next(lateness))
    shell = folder.keys().shell

    async def run():
        async with DerpsApp(shell).run_test() as pilot:
            shell.page.start(time.sleep(0.003) for _ in range(10))
            pilot.app.catch_up()
            while shell.busy:
                await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(run(), 60))
