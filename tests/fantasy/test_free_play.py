"""Magic, followers and bystanders between battles, and from one battle to the next."""

import pytest
import tomli_w

from derps_tui.core.errors import Refusal
from derps_tui.forecast.forecaster import Forecaster
from tests.fantasy.stage import FANTASY, adept, npc, sheet, stage, tracking
from tests.helpers import Adventure


def caster(folder, *spells, name="Pip", **more):
    sheet(folder, name, professions=["Adept"], levels=3, spells=list(spells), **more)
    return Adventure(folder)


def place(folder, name, *combatants):
    keys = {"game": FANTASY, "combatants": list(combatants)}
    folder.write(f"encounters/{name}.toml", tomli_w.dumps(keys))


def test_levels_come_back_only_with_a_rest_or_a_battle(folder):
    game = caster(folder, "Hover")("Pip: cast Hover level 2", "wait 2 days")
    assert (game["Pip"].levels, game.seconds) == (1, 2 * 86400)
    assert "1 Level left" in game.refuses("Pip: cast Hover level 2")
    assert game("add Lout strength 3", "fight")["Pip"].levels == 1
    assert game("Lout: surrender", "end")["Pip"].levels == 3
    assert game("Pip: cast Hover level 3", "rest")["Pip"].levels == 3


def test_the_unconscious_cast_nothing_until_they_are_woken(folder):
    sheet(folder, "Ann")
    game = caster(folder, "Hover")("damage 4 to Pip")
    assert "unconscious" in game.refuses("Pip: cast Hover")
    assert "fight" in game.refuses("Ann: attack Pip")
    game("Ann: wake Pip", "Pip: cast Hover")
    assert (game["Pip"].strength, game["Pip"].levels, game.seconds) == (1, 2, 0)


def test_an_enchantment_reaches_the_sheet_with_no_battle(folder):
    caster(folder, "Hover", weapons=["Staff"])("Pip: enchant Staff level 1 to_hit 1 dice 9 1")
    assert folder.json("show", "Pip")["levels"] == 2


def test_servants_travel_and_fight_until_their_time_is_up(folder):
    place(folder, "inn", npc())
    game = caster(folder, "Raise Dead")("Pip: cast Raise Dead", "go inn", "fight")
    assert "Skeleton" in game.order
    game("Brute: surrender", "end", "wait 9 minutes")
    assert game["Skeleton"].state == "up"
    assert game("wait 1 minute")["Skeleton"].state == "dead"
    assert game("leave").names == ["Pip"]


def test_a_companion_travels_and_its_death_is_kept_at_once(folder):
    place(folder, "inn", npc())
    sheet(folder, "Tansy", professions=["Ranger"], companion="Hawk")
    game = Adventure(folder)("go inn")
    assert game.names == ["Tansy", "Hawk", "Brute"]
    game("damage 9 to Hawk")
    assert folder.json("show", "Tansy")["companion"]["dead"]
    game("undo")
    assert not folder.json("show", "Tansy")["companion"].get("dead")


def test_a_companion_slain_in_another_fight_stays_dead(folder):
    sheet(folder, "Tansy", professions=["Ranger"], companion="Hawk")
    game = Adventure(folder)("wait 1")
    stage(folder, {"character": "Tansy"}, npc())("damage 9 to Hawk", "end")
    assert game("wait 1")["Hawk"].state == "dead"
    assert folder.json("show", "Tansy")["companion"]["dead"]


def test_advances_show_between_battles(folder):
    game = caster(folder, "Hover", vp=9)("wait 1")
    folder.json("advance", "Pip", "spell", "Manse")
    folder.json("advance", "Pip", "profession", "Thief")
    game("Pip: cast Manse", "Pip: test medium using sneaking dice 5 5")
    assert game.last.totals == [11, 10]


@pytest.mark.parametrize(("spell", "strengths"), [("Pacify", [5, 6]), ("Charm", [5, 5])])
def test_whom_a_spell_makes_the_app_spare(folder, spell, strengths):
    ann = npc("Ann", 6, player=True)
    game = stage(folder, adept(spell), ann, npc())
    game("pass", f"cast {spell} on Brute dice 10 1", "auto" + " dice 10 1" * (spell == "Charm"))
    assert [game["Pip"].strength, game["Ann"].strength] == strengths


def test_nobody_hunts_a_neutral_or_the_surrendered(folder):
    people = npc("Ann", 9, player=True), npc("Cook", 2, side="neutral"), npc("Lout", 2), npc()
    game = stage(folder, *people)("Lout: surrender")
    assert game.order == ["Ann", "Brute"]
    game("auto dice 10 1")
    assert [game[name].strength for name in ("Cook", "Lout", "Brute")] == [2, 2, 3]


def test_a_forecast_leaves_neutrals_out(folder):
    pair = npc("Ann", 5, player=True), npc()
    stage(folder, *pair)
    alone = folder.json("odds", "test")
    stage(folder, *pair, npc("Cook", 9, side="neutral"))
    assert folder.json("odds", "test")["wins"] == alone["wins"]


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("strength -2", "strength", 3),
        ("max_strength +2", "max_strength", 7),
        ("levels -1", "levels", 2),
        ("max_levels +1", "max_levels", 4),
    ],
)
def test_a_sign_adjusts(folder, line, field, value):
    game = stage(folder, adept("Hover"), npc())(f"Pip: set {line}")
    assert getattr(game["Pip"], field) == value


def test_victory_points_are_a_field(folder):
    game = caster(folder, "Hover", vp=2)("Pip: set vp +3")
    assert folder.json("show", "Pip")["vp"] == 5
    assert "from 0" in game.refuses("Pip: set vp -6")


@pytest.mark.parametrize(
    "line", ["Pip: test hard for party", "cast Hover plus 2", "add Lout strength 4 d10"]
)
def test_a_word_that_would_count_for_nothing_is_refused(folder, line):
    stage(folder, adept("Hover"), npc()).refuses(line)


def test_a_throw_takes_three_keys_and_a_spell_no_more_than_in_battle(folder):
    caster(folder, "Manse", name="Zed")
    game = caster(folder, "Hover", "Filch")
    keys = tracking(game).press("t", "z", "7")
    assert "Hard 7" in game.log[-1]
    keys.press("enter", "p", "1", "0")
    assert "Very Hard 10" in game.log[-1]
    keys.press("c", "m", "2")
    assert game["Zed"].levels == 1


def test_equipment_from_no_table_is_free_text_unless_it_is_a_slip(folder):
    sheet(folder, equipment=["Brass key"])
    assert folder.json("show", "Pip")["belongings"] == {"Brass key": 1}
    sheet(folder, equipment=["Crowbra"])
    assert "Crowbar" in folder.refusal("show", "Pip")


def test_a_figure_that_is_set_stands_until_a_rest(folder):
    game = caster(folder, "Hover")("Pip: set max_strength +2", "wait 1 hour")
    assert game["Pip"].max_strength == 7
    game("rest")
    assert (game["Pip"].strength, game["Pip"].max_strength) == (5, 5)


def test_a_forecast_between_battles_is_of_the_one_that_would_begin(folder):
    game = stage(folder, npc("Ann", 5, player=True), npc())
    expected = folder.json("odds", "test")["wins"]
    session = game("end", "explore").session()
    forecaster = Forecaster(session.game, session.fight, folder.campaign, 1)
    list(forecaster.work())
    assert forecaster.forecast().wins == pytest.approx(expected)


def test_a_seat_casts_only_its_own_spells_between_battles(folder):
    caster(folder, "Manse", name="Zed")
    game = caster(folder, "Hover")
    session = game.session()
    pip = session.fight.combatants[0].id
    with pytest.raises(Refusal, match="You play Pip"):
        session.submit("Zed: cast Manse", by=pip)
    session.submit("cast Hover", by=pip)
    assert (game["Pip"].levels, game["Zed"].levels) == (2, 3)
