"""Players pressing keys at random in the sample fights, while the referee meddles."""

import os
import shutil
import tomllib
from contextlib import suppress
from random import Random

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.core.language import quoted
from derps_tui.multiplayer import admitting
from derps_tui.multiplayer.seat import Seat
from derps_tui.storage.paths import shipped

FIGHTS = sorted(shipped("saves").glob("*/encounters/*.toml"))
SEEDS = range(int(os.environ.get("TABLE_SEEDS", 1)))
MEDDLING = ["hide", "reveal", "damage 1", "remove", "set rolls real", "mark dazed"]


def some_key(screen, random):
    page = screen.shell.page
    if page.prompts:
        menu = page.prompts[-1].menu
        keys = [offer.key for offer in [*menu.offers, *menu.extras]] + ["enter"] * 4 + ["left"]
    else:
        keys = [offer.key for offer in screen.shell.offers(page)]
    return random.choice([key for key in keys if key not in ("", "q", "?", "b")] + ["escape"])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_nothing_breaks_and_nobody_hidden_is_shared(evening, tmp_path, path, seed):
    random, sample = Random(seed), path.parent.parent
    shutil.copytree(sample, tmp_path / "evening0/referee")
    text = path.read_text(encoding="utf-8")
    if "character =" not in text:  # one of the adventure's places
        party = sorted(sample.glob("characters/*.toml"))
        text += "".join(f'[[combatants]]\ncharacter = "{sheet.stem}"\n' for sheet in party)
    table = evening(tomllib.loads(text)["game"], text)
    unseen = {who.name for who in table.session.fight.combatants if who.hidden}
    screens = []
    for who in [who for who in table.session.fight.combatants if who.player and who.sheet]:
        seat = Seat(table.folder.campaign, table.table)
        seat.bring(seat.campaign.sheets.locate(who.sheet))
        admitting.admit(table.session, table.host.guests[seat.key])
        screens.append(table.screen(seat))
    for _ in range(20):
        table.look(*screens)
        called = [screen for screen in screens if screen.shell.page.seat.called]
        for screen in called or [random.choice(screens)]:
            for _ in range(5):
                screen.press(some_key(screen, random))
                assert "Only the referee can use" not in screen
            del screen.shell.pages[1:]
        table.session.refresh()
        who = random.choice(table.session.fight.combatants)
        with suppress(Refusal):
            if table.session.asking:
                table.session.answer(None)
            elif random.random() < 0.15:
                table(f"{quoted(who.name)}: {random.choice(MEDDLING)}")
            else:
                table("auto")
        unseen &= {who.name for who in table.session.fight.combatants if who.hidden}
        assert not any(name in table.everything_shared() for name in unseen)
        assert "held up" not in table.host.take_news()
    assert any(guest.replies.request for guest in table.host.guests.values())
