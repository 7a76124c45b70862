"""A wide window uses its room, and a narrow one cuts nothing that one chooses by."""

import pytest

from derps_tui.core.log import Viewer
from derps_tui.core.view import view_for
from derps_tui.kit.layout import cells, shortened
from derps_tui.ui.pages.panels import stat_block
from tests.helpers import Keys
from tests.samples import ORC, derps
from tests.screens.tour import TOUR, demo_shell

GAMES = ["derps", "dungeon-fantasy", "durps", "derp"]
WIDE = 140, 45


def flowing(keys):
    return " ".join(keys.text.split())


def heading(keys, why):
    return next(line for line in keys.text.splitlines() if line.endswith(f" {why} ─"))


def test_the_target_follows_the_menu():
    keys = Keys(demo_shell("dungeon-fantasy"), WIDE).press("a", "home")
    assert " Pip " in heading(keys, "acting")
    assert "Has read about barrows" in keys
    assert " Orc 1 ─" in heading(keys, "target")
    assert " Orc 2 ─" in heading(keys.press("right"), "target")
    assert "Grave robbers have got here first" in keys
    assert "VP 3  purse 12" in keys


@pytest.mark.parametrize("game", GAMES)
def test_the_arrows_show_anyone(game):
    keys = Keys(demo_shell(game), WIDE).press("enter", "end", "up")
    name = keys.shell.page.view.lineup[-2].name
    assert f"─ {name} ─" in keys
    assert "─ Party ─" in keys


@pytest.mark.parametrize("game", GAMES)
def test_a_players_stat_block_of_a_foe_does_not_depend_on_secrets(game):
    page = demo_shell(game).page
    fight = page.view.fight.copy()
    foe = next(who for who in fight.combatants if not who.player and not who.hidden)
    foe.notes = "a traitor"
    view = view_for(page.game, fight, Viewer.PLAYERS)
    seen = next(who for who in view.lineup if who.name == foe.name)
    text = "".join(span.text for line in stat_block(view, seen, "", 50, False)(30) for span in line)
    labels = [label for each in page.view.details(foe) for label, _ in each.facts]
    assert "traitor" not in text
    assert not any(label in text for label in labels)


def test_the_builder_shows_the_highlighted_entry():
    keys = Keys(demo_shell("derps"), WIDE).press("escape", "e", "e", "end")
    assert " Troll ─" in heading(keys, "foes")
    assert "─ Party ─" in keys


def test_home_shows_the_latest_fight_until_there_is_an_adventure():
    keys = Keys(demo_shell("derps"), WIDE).press("enter", "escape")
    assert "VP 5" in keys
    assert "Last time" in keys
    assert "Goblin 1 walks" in keys


@pytest.mark.parametrize("size", [(110, 12), (110, 24), (250, 70), (40, 12)])
@pytest.mark.parametrize("screen", TOUR)
def test_every_screen_draws_at_awkward_sizes(screen, size):
    game, keys = TOUR[screen]
    assert Keys(demo_shell(game), size).press(*keys).text.strip()


@pytest.mark.parametrize("width", range(6, 26))
def test_a_shortened_name_keeps_its_number(width):
    short = shortened("Skeleton of the Old King 12", width)
    assert short.endswith(" 12")
    assert cells(short) <= width


def test_names_that_begin_alike_stay_apart():
    assert shortened("Skeleton Archer 1", 12) != shortened("Skeleton Warrior 1", 12)
    assert shortened("Skeleton of the Old King 1", 15) == "Skeleto… King 1"


def test_the_actors_notes_take_no_key_when_wide(folder):
    folder.fight(derps(f'{ORC}, notes = "Fears geese."'))
    assert "Fears geese." in folder.keys("test", size=WIDE)


def test_a_buyer_who_is_short_is_shown_to_be():
    assert "needs 25, has only 15" in Keys(demo_shell("adventure")).type("$bpot\n")


def test_the_highlighted_spell_is_whole():
    keys = Keys(demo_shell("dungeon-fantasy")).press("c")
    for _ in range(4):
        assert keys.shell.page.prompt.highlighted().detail in flowing(keys)
        keys.press("down")


def test_the_highlighted_combatant_has_every_condition():
    keys = Keys(demo_shell("derp"))
    for condition in ("disabled arm", "disabled eyes", "soaked to the skin"):
        keys.type(f":Lookout: mark {condition}\n")
    order = keys.press("end").text.partition("───")[0]
    assert "soaked to the skin" in " ".join(order.replace("│", "").split())
    assert "disabled eyes" in order


def test_the_winner_is_not_first_taken_to_be_those_who_fled():
    keys = Keys(demo_shell("durps"))
    for name in ("Lookout", "Docker"):
        keys.type(f":{name}: set state fled\n")
    assert "Docker has fled." in keys
    assert "Victory to party" in keys.press("e", "w", "enter")


def test_belongings_have_their_figures_beside_the_prices_and_above_the_log():
    text = flowing(Keys(demo_shell("adventure"), WIDE).press("$"))
    assert "Chainmail +2 defence" in text
    assert "Potion 25 coins; heals 2" in text
    assert "The party goes to Fen village." in text.partition("─ Log ─")[2]


def test_a_wordy_sheet_stays_in_one_column_under_the_steps():
    keys = Keys(demo_shell("dungeon-fantasy")).press("escape", *"cnDov", "enter", "ctrl+r")
    assert "│" not in keys.press("ctrl+g").text


def test_the_map_editor_lists_the_rooms_wherever_the_cursor_is():
    keys = Keys(demo_shell("derps"), WIDE).press(*TOUR["map-editor"][1])
    keys.type("rHall\nDamp").press("escape")
    assert "Hall Damp" in flowing(keys).partition("Rooms ─")[2]


def test_the_trait_builder_says_what_the_keywords_do():
    keys = Keys(demo_shell("derp"), WIDE).press("escape").type("cnDov\nA vet\naVet\nsingle")
    assert "Works once" in flowing(keys).partition("This trait")[2].partition("Status")[0]
