"""An evening by keys at 80x24, and how many keys its commonest jobs take."""

import pytest

from derps_tui.play import opening

INN = """
game = "derps"
name = "The Drowned Rat"
notes = "The landlord waters the ale. A trapdoor is under the third table."
combatants = [{ name = "Thug", count = 2, strength = 3, notes = "Owes the landlord money." }]
"""


def sheet(folder, name, more="", game="derps"):
    folder.write(f"characters/{name}.toml", f'game = "{game}"\nname = "{name}"\n{more}\n')


@pytest.fixture
def party(folder):
    sheet(folder, "Ann", "strength = 6\nvp = 5")
    sheet(folder, "Bo", "strength = 4")
    folder.write("encounters/inn.toml", INN)
    return folder


def play(folder, *lines):
    return folder.json("play", stdin="\n".join(lines))


def people(folder, field):
    return {who["name"]: who[field] for who in folder.json("show")["combatants"]}


def test_home_shows_the_party_and_one_key_is_last_weeks_place_with_its_recap(party):
    play(party, "go inn", "wait 2 hours", "damage 2 to Ann", "note The mayor lied.")
    home = party.keys()
    for shown in ("The Drowned Rat", "2 h", "4/6", "VP 5", "Last time", "The mayor lied."):
        assert shown in home
    tracker = home.press("enter")
    assert "Home" not in tracker
    assert "The Drowned Rat" in tracker and "The mayor lied." in tracker


def test_a_brawl_with_three_of_a_creature_takes_at_most_eight_keys(party):
    keys = ["enter", "f", "w", "o", "l", "enter", "3"]
    assert len(keys) <= 8
    assert "Round 1" in party.keys().press(*keys)
    wolves = {f"Wolf {n}": "foes" for n in (1, 2, 3)}
    assert people(party, "side") == {"Ann": "party", "Bo": "party", **wolves}


@pytest.mark.parametrize("lines", [["go inn"], ["go inn", "fight"]])
def test_notes_take_one_key_and_none_when_wide(party, lines):
    play(party, *lines)
    notes = party.keys().press("enter").press("O")
    assert "under the third table" in notes and notes.text.count("Owes the landlord") == 1
    assert "waters the ale" in party.keys(size=(140, 45)).press("enter")


def test_a_saving_throw_outside_a_fight_takes_three_keys(party):
    party.keys().press("enter").press("t", "a", "5")
    assert len(dice_of_the_last_step(party)) == 2  # hers, and the Difficulty's


def test_go_fight_surrender_end_rest_and_leave(party):
    screen = party.keys().press("enter", "G", "enter", "f")
    screen.press("d", "a", "2", "S", "*", "tab", "enter", "s")
    assert people(party, "state")["Thug 1"] == people(party, "state")["Thug 2"] == "surrendered"
    assert "Victory to party" in screen.press("enter")
    screen.press("enter", "z", "t", "Z", "h", "L")
    state = party.json("show")
    assert (state["phase"], state["place"], state["seconds"]) == ("free", None, 4200)
    assert people(party, "strength") == {"Ann": 6, "Bo": 4}


def test_several_are_hurt_and_marked_in_one_step(party):
    screen = party.keys().press("enter", "d", "*", "enter")
    assert "Tick someone first" in screen
    screen.press("a", "b", "enter", "1")
    assert people(party, "strength") == {"Ann": 5, "Bo": 3}
    screen.press("ctrl+z")
    assert people(party, "strength") == {"Ann": 6, "Bo": 4}
    screen.press("k", "*", "tab", "enter", "+").type("2 hours\n'soaked\n")
    assert screen.text.count("soaked (2 h") == 2


def test_a_new_sheet_is_offered_the_place_of_the_dead(party):
    play(party, "Bo: set state dead")
    screen = party.keys().press("enter")
    sheet(party, "Cy", "strength = 5")
    screen.shell.reload()
    assert "Cy could take Bo's place" in screen
    screen.press("V", "c")
    assert people(party, "side")["Cy"] == "party"


def test_an_encounter_is_gone_to_with_the_party_as_it_is(party):
    play(party, "damage 2 to Ann")
    assert "The Drowned Rat" in party.keys().press("e", "G")
    assert people(party, "strength") == {"Ann": 4, "Bo": 4, "Thug 1": 3, "Thug 2": 3}


def test_an_encounters_own_fight_can_be_explored_after_its_end(party):
    party.keys("inn").press("e", "enter", "G")
    assert party.json("show", "inn")["phase"] == "free"


def test_a_campaign_with_one_game_never_asks_which(party):
    for keys in ["a", "n", "b", "cn", "cr", "en"]:
        assert "DURPS" not in party.keys().press(*keys), keys
    assert "DURPS" in party.keys().press("c", "n", "tab")


def test_the_game_is_asked_once_where_the_sheets_leave_it_open(party):
    sheet(party, "Vera", game="derp")
    screen = party.keys().press("a")
    assert "Which game" in screen
    screen.press("1")
    assert list(people(party, "side")) == ["Ann", "Bo"]
    assert "which game" not in party.keys().press("n").text.lower()


def test_more_than_eight_sheets_are_picked_from(party):
    for number in range(8):
        sheet(party, f"Extra {number}", "strength = 3")
    party.keys().press("a").type("bo\n\t")
    assert list(people(party, "side")) == ["Bo"]


def test_showing_the_adventure_does_not_begin_it(party):
    assert list(people(party, "side")) == ["Ann", "Bo"]
    assert not (party.path / "fights").exists()


def test_a_script_names_its_party(party):
    assert [c["name"] for c in party.json("play", "--party", "Bo")["combatants"]] == ["Bo"]
    assert "has its party already" in party.refusal("play", "--party", "Ann")
    assert "takes no name" in party.refusal("play", "inn", "--party", "Bo")


def test_a_fight_played_since_comes_before_the_adventure(party):
    play(party, "wait 1")
    party.fight(name="inn")("pass")
    assert "Round 1" in party.keys().press("enter")
    assert "Round 1" not in party.keys().press("a")


def pasting(folder, text):
    screen = folder.keys().press("enter", ":")
    screen.shell.paste(text)
    return screen


def test_pasted_lines_are_shown_and_then_run(party):
    screen = pasting(party, "add Rat\n# the big one\nadd Bear\nadd Zombie\n")
    assert "add Bear" in screen and "run 3 commands" in screen
    assert list(people(party, "side")) == ["Ann", "Bo"]
    screen.press("enter")
    assert list(people(party, "side")) == ["Ann", "Bo", "Rat", "Bear", "Zombie"]


def test_pasted_lines_stop_at_a_refusal_and_pause_for_a_real_die(party):
    screen = pasting(party, "real everyone\nAnn: test 5\nfrobnicate\nadd Rat").press("enter")
    assert "run 3 commands" in screen.press("u")
    screen.press("enter")
    assert "Stopped at `frobnicate`" in screen.press("7", "2")
    assert "Rat" not in people(party, "side")
    screen.press("s", "enter")
    assert "Rat" in people(party, "side")


def dice_of_the_last_step(folder):
    session = opening.open_adventure(folder.campaign)
    return session.step(session.header.timeline.highest).answers


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        (["1", "0", "4"], [10, 4]),
        (["0", "4"], [10, 4]),
        (["1", "enter", "4"], [1, 4]),
        (["1", "5"], [1, 5]),
        (["3", "escape", "7", "4"], [7, 4]),
        (["-", "=", "2", "3"], [2, 3]),
    ],
)
def test_dice_are_typed_as_numbers_and_esc_goes_one_back(party, keys, dice):
    play(party, "real everyone")
    party.keys().press("enter", "t", "a", "5", *keys)
    assert dice_of_the_last_step(party) == dice


def test_one_two_is_twelve_on_2d6(folder):
    sheet(folder, "Vera", game="derp")
    play(folder, "real everyone")
    folder.keys().press("enter", "t", "7", "1", "enter", "2")
    assert dice_of_the_last_step(folder) == [12]


def test_one_zero_is_ten_in_the_wizard(folder):
    assert "Strength        7" in folder.keys().type("cn1Ann\n10")


def test_esc_keeps_the_other_mobility_dice(folder):
    for name in ("Ash", "Bex", "Cy"):
        sheet(folder, name, game="durps")
    play(folder, "Cy: set side foes", "real everyone", "fight")
    folder.keys().press("enter", "enter", "6", "5", "escape", "4", "2")
    assert dice_of_the_last_step(folder) == [6, 4, 2]


def test_a_form_takes_a_change_to_its_number(party):
    screen = party.keys().press("c", "e", "v").type("+20\n")
    assert party.json("show", "Ann")["vp"] == 25
    screen.shell.page.prompts.clear()
    screen.press("e", "v").type("-5\n")
    assert party.json("show", "Ann")["vp"] == 20


def test_two_digits_for_how_many_are_one_number(party):
    app = party.keys().press("enter", "f", "w", "o", "l", "enter", "1", "2")
    assert "Round 1" in app
    assert list(people(party, "side")) == ["Ann", "Bo", *(f"Wolf {n}" for n in range(1, 13))]


def test_two_digits_of_damage_are_one_step(party):
    sheet(party, "Ann", "strength = 30")
    app = party.keys().press("enter", "d", "a", "2", "0")
    assert people(party, "strength")["Ann"] == 10
    app.press("u")
    assert people(party, "strength")["Ann"] == 30
