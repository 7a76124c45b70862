"""Opening the adventure, and how its places and its party's sheets are kept."""

import tomllib

import pytest

from derps_tui.play import opening
from tests.helpers import Adventure, Game


def sheet(folder, name, game="derps", more="strength = 6"):
    folder.write(f"characters/{name.lower()}.toml", f'game = "{game}"\nname = "{name}"\n{more}\n')


def place(folder, name, cast, heading=""):
    folder.write(f"encounters/{name}.toml", f'game = "derps"\n{heading}\ncombatants = [{cast}]')


@pytest.fixture
def party(folder):
    sheet(folder, "Ann")
    place(folder, "cave", '{ name = "Orc", strength = 4 }')
    place(folder, "camp", '{ name = "Orc", strength = 5 }')
    return Adventure(folder)


def test_the_game_is_the_one_that_all_the_living_can_play(folder):
    sheet(folder, "Ann")
    sheet(folder, "Old", "durps", 'state = "dead"')
    assert opening.campaign_game(folder.campaign) == "derps"
    sheet(folder, "Pip", "dungeon-fantasy")
    assert Adventure(folder).game == "dungeon-fantasy"


def test_a_mixed_campaign_is_asked_once(folder):
    sheet(folder, "Ann")
    sheet(folder, "Jo", "durps", "")
    with pytest.raises(opening.WhichGame, match=r"campaign\.toml") as asked:
        opening.open_adventure(folder.campaign)
    assert asked.value.games == ["derps", "durps"]
    opening.open_adventure(folder.campaign, "durps")
    assert 'game = "durps"' in folder.read("campaign.toml")
    assert Adventure(folder).names == ["Jo"]
    folder.write("campaign.toml", 'game = "derpz"')
    assert "derpz" in folder.refusal("play")


def test_more_than_eight_are_chosen_from(folder):
    for number in range(9):
        sheet(folder, f"P{number}")
    with pytest.raises(opening.WhichParty):
        opening.open_adventure(folder.campaign)
    opening.open_adventure(folder.campaign, party=["P3", "P5"])
    assert Adventure(folder).names == ["P3", "P5"]


def test_a_broken_sheet_is_named_and_stops_nobody_else(folder, party):
    sheet(folder, "Bo", more="strength = ")
    assert party.names == ["Ann"]
    assert "bo.toml" in party.session().warnings[0]


def test_an_encounter_beats_a_character_of_the_same_name(folder, party):
    place(folder, "ann", '{ name = "Orc", strength = 4 }')
    assert Game(folder, "Ann").names == ["Orc"]


def test_an_edit_shows_in_free_and_waits_for_the_end_of_a_battle(folder, party):
    def edit(old, new):
        folder.write("characters/ann.toml", folder.read("characters/ann.toml").replace(old, new))

    party("go cave")
    edit("strength = 6", "strength = 7")
    assert party["Ann"].max_strength == 7
    party("fight")
    edit("strength = 7", "strength = 8")
    assert party["Ann"].max_strength == 7
    assert party("end")["Ann"].max_strength == 8
    edit('"Ann"', '"Anna"')
    assert party.names == ["Anna", "Orc"]


def test_a_newcomer_stands_where_the_absent_would(folder, party):
    cast = '{ character = "Tom", at = "B2" }, { name = "Orc", strength = 4, at = "E4" }'
    place(folder, "hall", cast, "map = { width = 6, height = 5 }")
    assert party("go hall")["Ann"].at == "B2"
    party("Orc: set at C3", "leave")
    assert party["Ann"].at is None
    assert [who["at"] for who in party("go hall").combatants] == ["B2", "C3"]


def test_an_ally_travels_and_keeps_their_name(party):
    party("go cave", "go camp", "Orc: set side party", "go cave")
    assert {c["name"]: c["side"] for c in party.combatants} == {
        "Ann": "party",
        "Orc": "party",
        "Orc 2": "foes",
    }


def test_a_rival_with_a_sheet_who_flees_is_still_paid(folder, party):
    party("go cave")
    sheet(folder, "Rex")
    party(
        "add Rex side foes",
        "Rex: set player no",
        "fight",
        "Rex: flee",
        "Orc: surrender",
        "end including Rex",
    )
    assert "Rex" not in party.names
    assert folder.json("show", "Rex")["vp"] == 1
    party("undo")
    assert folder.json("show", "Rex")["vp"] == 0


def test_a_refused_journey_writes_nothing(folder, party):
    folder.write("encounters/ship.toml", 'game = "durps"')
    place(folder, "pit", '{ from = "Nothing" }')
    party("go cave")
    assert "durps" in party.refuses("go ship")
    assert "combatant 1" in party.refuses("go pit")
    assert not list(folder.path.rglob("places.toml"))


def test_afresh_does_without_lost_places(folder, party):
    party("go cave", "go camp")
    next(folder.path.rglob("places.toml")).unlink()
    assert "afresh" in party.refuses("go cave")
    assert party("go cave afresh", "go camp")["Orc"].strength == 5


def test_whoever_was_removed_or_not_chosen_is_not_offered_a_place(folder):
    for name in ("Ann", "Bo", "Cy"):
        sheet(folder, name)
    opening.open_adventure(folder.campaign, party=["Ann", "Bo"])
    game = Adventure(folder)("Bo: remove")
    sheet(folder, "Di")
    assert opening.newcomers(folder.campaign, game.session().fight) == ["Di"]
    assert game("add Bo", "add Cy").names == ["Ann", "Bo", "Cy"]


def test_an_undone_loss_goes_back_where_it_was(folder):
    sheet(folder, "Ann", more='strength = 6\nweapons = ["Bow", "Dagger", "Sword"]')
    Adventure(folder)("Ann: drop Bow", "undo")
    written = tomllib.loads(folder.read("characters/ann.toml"))
    assert written["weapons"] == ["Bow", "Dagger", "Sword"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("vp   =  9  # so far", "vp   =  10  # so far"),
        ("VP = 9", "VP = 10"),
        ("vp = 0x9", "vp = 10"),
        ('notes = """\nvp = 9\n"""\nvp = 9', 'notes = """\nvp = 9\n"""\nvp = 10'),
        ('[[weapons]]\nname = "Stick"', "vp = 1\n"),
    ],
)
def test_a_number_is_paid_into_any_layout(folder, before, after):
    sheet(folder, "Ann", more=f"strength = 6\n{before}")
    Adventure(folder)("Ann: set vp +1")
    assert after in folder.read("characters/ann.toml")
    assert folder.run("check").status == 0


def test_a_payment_that_a_power_cut_took_from_the_sheet_is_made_again(party, folder):
    party("Ann: set vp +1")
    older = folder.read("characters/ann.toml")
    party("Ann: set vp +2")
    folder.write("characters/ann.toml", older)
    party.session()
    assert "vp = 3" in folder.read("characters/ann.toml")
