"""One key means one thing, and `?` knows the words that people use."""

from collections import defaultdict

import pytest

from derps_tui.games import GAMES
from derps_tui.ui.key_table import KEYS, meaning_of
from tests.helpers import Keys
from tests.screens.tour import HOME, TOUR, demo_shell

BETWEEN_BATTLES = [*HOME, "a"]
IN_EVERY_GAME = [
    ["enter"] * 8,
    ["i", "enter"],
    ["x"],
    [*BETWEEN_BATTLES, "J"],
    [*BETWEEN_BATTLES, "G", "enter", "f", "enter"],
    [*BETWEEN_BATTLES, "$"],
    [*HOME, "c"],
    [*HOME, *"ee"],
]


def walk(game):
    """Each screen on each way, with the keys that it has."""
    shell = demo_shell(game)
    for way in [*IN_EVERY_GAME, *(keys for own, keys in TOUR.values() if own == game)]:
        shell.go_home()
        shell.open_demo(game)
        keys = Keys(shell)
        for key in way:
            page = keys.press(key).shell.page
            offers = [o for o in shell.offers(page) if o.key not in ("", "enter")]
            yield type(page).__name__, offers


@pytest.mark.parametrize("game", GAMES)
def test_a_key_has_one_meaning_and_a_meaning_one_key(game):
    meanings, keys, faults = defaultdict(set), defaultdict(set), set()
    for screen, offers in walk(game):
        for offer in offers:
            meaning = meaning_of(name := offer.id or offer.label, screen)
            if meaning and offer.key in (meaning.key, meaning.differs.get(screen)):
                meanings[screen, offer.key].add(meaning.names)
                keys[screen, meaning.names].add(offer.key)
            else:
                faults.add(f"{screen}: {offer.key} for {name} is not in the table")
    faults |= {
        f"{at}: {found}" for at, found in [*meanings.items(), *keys.items()] if len(found) > 1
    }
    assert not faults, "\n".join(sorted(faults))


def test_the_table_names_nothing_twice():
    names = [(name, meaning.on) for meaning in KEYS for name in meaning.names.split(", ")]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("game", GAMES)
def test_notes_and_state_have_the_same_keys_on_every_sheet(game):
    shell = Keys(demo_shell(game)).press(*HOME, "c", "e").shell
    keys = {offer.label: offer.key for offer in shell.page.prompt.menu.offers}
    assert (keys["Notes"], keys["State"]) == ("o", "t")


def first_found(keys, word):
    offer = keys.press("?").type(word).shell.page.current
    keys.press("?")
    return offer and (offer.id or offer.label)


@pytest.mark.parametrize("game", GAMES)
def test_help_knows_the_words_that_people_use(game):
    keys, has_gear = Keys(demo_shell(game)), game in ("derps", "dungeon-fantasy")
    assert first_found(keys, "hp") in ("damage", "heal", "wounds")
    assert first_found(keys, "flee") in ("give up", "flee")
    assert first_found(keys, "xp") == "end"
    order = ["swap"] if has_gear else ["initiative", "Roll initiative", "Roll Mobility", "mobility"]
    assert first_found(keys, "initiative") in order
    for word in ["loot", "potion", "shop", "gold"] * has_gear:
        assert first_found(keys, word) == "belongings", word
    assert first_found(keys.press(*BETWEEN_BATTLES), "sleep") == "rest"


def test_help_finds_zoom_and_runs_what_it_finds():
    keys = Keys(demo_shell("derps"))
    assert first_found(keys, "zoom") in ("zoom in", "zoom out", "fit")
    assert "Who gives up?" in keys.type("?run away\n")


def test_a_slash_is_not_typed_into_a_list_that_already_filters():
    keys = Keys(demo_shell("derps"))
    assert first_found(keys, "/heal") == "heal"
    assert keys.type("+/wol").shell.page.prompt.field.text == "wol"


def test_tab_adds_everyone_and_one_person_is_not_asked_for():
    keys = Keys(demo_shell("derps")).press(*HOME, "n", "enter")
    campaign = keys.shell.campaign
    keys.press("+", "tab")
    names = {campaign.sheets.name_in(path) for path in campaign.sheets.paths()}
    assert {who.name for who in keys.shell.page.view.fight.combatants} == names
    assert "by how much?" in keys.press(*["u"] * (len(names) - 1), "d")
