"""Counts, plurals, slips, timers, accents and several people, as people type them."""

import pytest

from derps_tui.core.actions import overreach
from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.language import notation, parse
from derps_tui.core.log import Viewer
from derps_tui.core.text import adjusted_number, find, whole_number
from derps_tui.kit.cursor import matching
from derps_tui.kit.menu import Menu, digit_offers, number_field
from tests.samples import ANN, ORC, derps, party

BO = 'name = "Bo", player = true, strength = 6'
LURKER = 'name = "Lurker", strength = 5, hidden = true'


@pytest.fixture
def game(folder):
    return folder.fight(derps(ANN, BO, ORC, LURKER))


def arguments(game, line):
    return parse(line, game.session().scene()).arguments


@pytest.mark.parametrize(
    ("text", "number"), [("+20", 70), ("-5", 45), ("\u22125", 45), ("+ 1,000", 1050), ("20", 20)]
)
def test_a_sign_adjusts_in_lines_and_forms(text, number):
    assert adjusted_number(text, 50, "Money") == number
    assert number_field("Money", lambda n: n, 0, 50).typed(text) == number


def test_an_adjustment_cannot_go_below_the_least():
    with pytest.raises(Refusal, match="is 50"):
        number_field("Money", lambda n: n, 0, 50).typed("-51")


@pytest.mark.parametrize("text", ["", "1.5", "1,5", "1 2", "1_0", "1e3", "--1", "0,100", "²"])
def test_what_is_not_a_whole_number_is_refused(text):
    with pytest.raises(Refusal, match="whole number"):
        whole_number(text, "It", -9)


@pytest.mark.parametrize(
    ("numbers", "keys", "number"),
    [
        (range(2, 13), "1 2", 12),
        (range(2, 13), "2", 2),
        (range(2, 13), "0", 10),
        (range(1, 11), "1 0", 10),
        (range(1, 11), "1 enter", 1),
        (range(1, 7), "1", 1),
        (range(1, 101), "0 0", 100),
        (range(1, 101), "0 7", 7),
        (range(1, 101), "1 0 0", 100),
        (range(1, 101), "1 0 enter", 10),
    ],
)
def test_a_digit_that_may_begin_a_number_waits(numbers, keys, number):
    reply = Menu("Die", digit_offers("Die", numbers, lambda n: n))
    for key in keys.split():
        reply = next(offer for offer in reply.offers if offer.key == key).then()
    assert reply == number


@pytest.mark.parametrize(
    ("typed", "count", "name"),
    [
        ("3 Goblins", 3, "Goblin"),
        ("2 wolves", 2, "Wolf"),
        ("two Wolves", 2, "Wolf"),
        ("a Wolf", 1, "Wolf"),
        *((form, 3, "Orc") for form in ["Orc x3", "Orc x 3", "Orcs ×3", "Orc (x3)", "Orc, 3x"]),
        *((form, 2, "Orc") for form in ["2 x Orc", "2x Orc", "x2 Orc", "2 * Orcs"]),
        ("1d4 Wolf", "1d4", "Wolf"),
        ("d10 Rats", "d10", "Rat"),
        ("1d4 + 1 Wolves side pack", "1d4+1", "Wolf"),
        ("Wolf x1d4", "1d4", "Wolf"),
        ("3 Louts", 3, "Lout"),
        ("2 Cyclops strength 9", 2, "Cyclops"),
        ("Skelton strength 4", None, "Skelton"),
        ('"Skelton"', None, "Skelton"),
        ('2 "Wolves"', 2, "Wolves"),
        ("3rd Sentry", None, "3rd Sentry"),
        ("Sentry 7", None, "Sentry 7"),
        ("Goblin King", None, "Goblin King"),
        ("Guard", None, "Guard"),
        ("Max", None, "Max"),
        ("One Eye", None, "One Eye"),
        ("another Orc", None, "Orc"),
        ("2 more wolves", 2, "Wolf"),
    ],
)
def test_counts_and_plurals(game, typed, count, name):
    given = arguments(game, f"add {typed}")
    assert (given.get("count"), given["name"]) == (count, name)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Skelton", "did you mean Skeleton?"),
        ("add 3 Skeltons", "did you mean Skeleton?"),
        ("add Wofl", "did you mean Wolf?"),
        ("add Wolves", "How many?"),
        ("add -2 Orc", "from 1"),
        ("add 2.5 Orc", "whole number"),
        ("add 1d Wolf", "not dice"),
        ("add 2 3 Orc", "number in it"),
        ("add 2 Orc x3", "just once"),
        ("add Orc x0", "from 1"),
        ("add Goblin 3", "add 3 Goblin"),
        ("add Orc, Wolf", "more than one"),
        ("add Orc and 2 Wolves", "more than one"),
        ("add Rat add Bear add Zombie", "more than one"),
        ("add Lout vitality 3", "does not take"),
        ("add Two Wolves", "number in it"),
        ("add Orc*3", "number in it"),
        ("add some wolves", "How many?"),
        ("add Wolf hiden", "slip for hidden"),
        ("mark slow 2 rouns", "did you mean rounds?"),
        ("mark slow until round 3", "length of time"),
        ("mark slow for one round more", "looks like a timer"),
        ("undo 3", "by itself"),
        ("add 2 party", "one party"),
        ("mark slow for 2 fortnights", "not a length of time"),
        ("mark slow for 1 hour 30 minutes", "not a length of time"),
        ("mark slow for a few rounds", "not a length of time"),
        ("mark slow 1.5 hours", "whole number"),
        ("mark slow for 0 rounds", "from 1"),
        ("mark slow -2 rounds", "from 1"),
        ("mark flying 10m", "looks like a timer"),
        ("mark 2 rounds slow", "looks like a timer"),
        ("mark slow 2 rounds for 3 rounds", "looks like a timer"),
        ("mark ill for 1d4 rounds dice 2 x", "faces"),
        ("damage 1d6 dice 7", "cannot show 7"),
        ("damage 2 3", 'Did not expect "3"'),
        ("Ann: end", "takes no name"),
        ("Ann, Bo: attack Orc", "one at a time"),
        ("party: pass", "one at a time"),
        ("party: reveal", "applies to nobody"),
        ("Ann, Nobody: damage 1", "Nobody"),
        ("Ann, Orc: unmark prone", "condition of Ann"),
        ("odds attack Orc dice 5 5", "takes no dice"),
    ],
)
def test_what_is_not_understood_is_refused_with_its_cause(game, line, cause):
    assert cause in game.refuses(line)


def test_dice_in_a_count_are_rolled_once_and_may_come_to_nothing(game):
    game("add 1d4 Rat dice 2", "add 1d4-1 Wolf dice 1", "damage 1d6 to Ann, Bo dice 2")
    assert game.names[4:] == ["Rat 1", "Rat 2"]
    assert (game["Ann"].strength, game["Bo"].strength) == (3, 4)


def test_add_party_brings_the_living_who_are_absent(folder):
    game = party(folder)
    folder.write("characters/cy.toml", 'game = "derps"\nname = "Cy"\nstrength = 4\n')
    folder.write("characters/di.toml", 'game = "derps"\nname = "Di"\nstrength = 4\nstate = "dead"')
    folder.write("characters/ed.toml", 'game = "durps"\nname = "Ed"\n')
    assert game("Bo: remove", "add party").names == ["Ann", "Orc", "Bo", "Cy"]
    assert game["Cy"].player and "left to add" in game.refuses("add party")


@pytest.mark.parametrize(
    ("typed", "text", "duration"),
    [
        *(
            (f"slow {timer}", "slow", "2 rounds")
            for timer in ["2 rounds", "for 2", "2r", "(2 rounds)", "for two turns", "- 2 rds."]
        ),
        ("slow [2 rounds]", "slow", "2 rounds"),
        ("slow for two", "slow", "2 rounds"),
        ("slow for the next 2 rounds", "slow", "2 rounds"),
        ("lit for thirty minutes", "lit", "30 minutes"),
        ("3rd degree burn", "3rd degree burn", None),
        ("bleeding 2 wounds", "bleeding 2 wounds", None),
        ("slow, 2 rounds", "slow", "2 rounds"),
        ("slow (for 2 rounds)", "slow", "2 rounds"),
        ("ill for 1d4 rounds", "ill", "1d4 rounds"),
        ("ill 1d4 + 1 days", "ill", "1d4+1 days"),
        ("torch for an hour", "torch", "1 hour"),
        ("torch 10min", "torch", "10 minutes"),
        ("poison 2 3 rounds", "poison 2", "3 rounds"),
        ("held until Str 7 pulls", "held until Str 7 pulls", None),
        ("waiting for a sign", "waiting for a sign", None),
        ("has a second wind", "has a second wind", None),
        ("ready for a second wind", "ready for a second wind", None),
        ("exhaustion 2", "exhaustion 2", None),
        ('"slow 2 rounds"', "slow 2 rounds", None),
    ],
)
def test_timers_however_they_are_typed(game, typed, text, duration):
    given = arguments(game, f"mark {typed}")
    assert (given["text"], given.get("duration")) == (text, duration)


def test_timers_run_out(game):
    game("Ann: mark slow 2 rounds", "Orc: mark ill for 1d4 minutes dice 2", "wait 1 minute")
    assert (game["Ann"].conditions, game["Orc"].conditions) == ([], ["ill"])
    assert game("wait 60 seconds")["Orc"].conditions == []


def test_a_combatant_holds_at_most_a_hundred_conditions(game):
    session = game.session()
    for number in range(100):
        session.submit(f"Orc: mark c{number}")
    assert "100 conditions" in game.refuses("Orc: mark another")
    game("Orc: mark c7 for 2 rounds")


def test_names_are_found_without_their_accents_and_an_exact_one_wins(folder):
    assert find("zoe", ["Zoey", "Zoë"], "name") == "Zoë"
    assert find("zoe", ["Zoë", "Zoe"], "name") == "Zoe"
    assert find("zoë", ["Zoe", "Zoë"], "name") == "Zoë"
    assert find("bjor", ["Bjørn", "Bo"], "name") == "Bjørn"
    with pytest.raises(Refusal, match="Zoë or Zoé"):
        find("zoe", ["Zoë", "Zoé"], "name")
    assert matching(["Wolf", "Šakal", "Sakal"], "sakal", str, str) == ["Sakal", "Šakal"]
    folder.write("characters/hero.toml", 'game = "derps"\nname = "Zoë"\nstrength = 4\n')
    assert folder.json("show", "Zoe")["name"] == "Zoë"
    game = folder.fight(derps(ORC))("add Zoe", "Zoe: damage 1")
    assert game["Zoë"].strength == 3
    assert (0, "Zoë:") in completions("zoe", game.session().scene())


@pytest.mark.parametrize(("opening", "closing"), [("```toml\n", "\n```\n"), ("\n```", "```")])
def test_a_sheet_in_a_code_fence_is_read_and_can_be_changed(folder, opening, closing):
    sheet = 'game = "derps"\nname = "Ann"\nstrength = 4\nvp = 100'
    folder.write("characters/ann.toml", opening + sheet + closing)
    assert folder.run("advance", "Ann", "strength").status == 0
    assert folder.json("show", "Ann")["strength"] == 5


def test_equipment_that_no_table_knows_is_free_text(folder):
    sheet = 'game = "dungeon-fantasy"\nname = "Ann"\nstrength = 4\nequipment = ["Brass key"]'
    folder.write("characters/ann.toml", sheet)
    assert folder.json("show", "Ann")["belongings"] == {"Brass key": 1}


@pytest.mark.parametrize(
    "line",
    [
        "Ann, Bo: damage 2",
        "ann and bo: damage 2",
        "party: damage 2",
        "party, Bo: damage 2",
        "damage 2 to Ann, Bo",
        "damage 2 to party",
    ],
)
def test_one_command_for_several_is_one_step_that_reads_back(game, line):
    scene = game.session().scene()
    action = parse(line, scene)
    assert parse(notation(action, scene.game.verbs), scene) == action
    assert [who["strength"] for who in game(line).combatants] == [3, 4, 4, 5]
    assert [who["strength"] for who in game("undo").combatants] == [5, 6, 4, 5]


def test_a_side_means_those_of_it_whom_the_verb_concerns(game):
    game("foes: damage 1", "Bo: mark prone", "party: unmark prone", "foes: reveal")
    assert (game["Orc"].strength, game["Lurker"].strength) == (3, 5)
    assert not game["Lurker"].hidden and not game["Bo"].conditions


def test_the_hidden_among_several_change_nothing_that_players_read(game):
    game("Ann, Lurker: mark wet", "Orc: damage 1 to Lurker, Ann")
    with_them = game.session().log(9, Viewer.PLAYERS)
    game("undo", "undo", "Ann: mark wet", "Orc: damage 1 to Ann")
    assert with_them == game.session().log(9, Viewer.PLAYERS)


def test_a_seat_cannot_act_for_others(game):
    scene = game.session().scene()
    for line in ("Ann, Bo: surrender", "Bo, Ann: surrender", "party: surrender"):
        assert "not Bo" in overreach(parse(line, scene), scene.game.verbs, scene.named("Ann"))


def test_without_a_battle_only_free_verbs_work(game):
    game("end", "explore")
    assert "`fight`" in game.refuses("Ann: pass")
    assert "Say who" in game.refuses("mark wet")
