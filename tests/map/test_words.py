"""The map for line mode."""

from tests.map.builders import encounter, fighter, hero

CAST = hero("Ann", 3, "A2"), hero("Bo", 5, "D1"), fighter("Orc", 4, "D1"), fighter("Rat", 6, "A4")


def views(folder, *cast, name="test", **more):
    view = folder.fight(encounter(*cast, **more), name).session().view
    return view.picture(), dict(view.survey()[0].facts)


def test_the_picture_and_the_survey(folder):
    drawn, facts = views(folder, *CAST, size=(5, 4), walls=["C2-C4", "E4"])
    assert drawn == [
        "     A  B  C  D  E",
        "  1  .  .  . b/o .",
        "  2  (a) . ### .  .",
        "  3  .  . ### .  .",
        "  4  [r] . ### . ###",
        "(a) Ann  (b) Bo  [o] Orc  [r] Rat  ### wall",
        "b/o at D1: Bo v Orc",
    ]
    assert facts == {
        "Size": "5 by 4, A1 to E4",
        "Walls": "C2-C4 and E4",
        "A2": "Ann",
        "A4": "Rat; 2 hexes south of Ann",
        "D1": "Bo v Orc; 3 hexes north-east of Ann",
    }


def test_neither_gives_away_the_hidden(folder):
    lurker = fighter("Imp", 3, "B1", hidden=True, side="imps")
    cast = *CAST, fighter("Wolf", 7, "H1", side="wolves")
    assert views(folder, lurker, *cast, name="ambush") == views(folder, *cast)


def test_a_large_map_is_shown_round_whoever_is_to_play(folder):
    drawn, facts = views(
        folder, hero("Ann", 3, "CV100"), fighter("Orc", 4, "A100"), size=(100, 100)
    )
    assert max(map(len, drawn)) <= 80 and drawn[40].endswith("(a)")
    assert facts["A100"] == "Orc; 99 hexes west of Ann"


def test_a_map_with_no_size_grows_only_when_the_hidden_appear(folder):
    imp, cast = fighter("Imp", 3, "T20", hidden=True), (*CAST, fighter("Wolf", 7))
    assert views(folder, imp, *cast, name="ambush", size=None) == views(folder, *cast, size=None)
    fight = folder.fight(name="ambush")("Imp: reveal")
    assert (fight["Imp"].at, fight.session().fight.map.size) == ("T20", (21, 21))


def test_a_hidden_foes_hex_makes_no_map_until_they_appear(folder):
    imp = fighter("Imp", 3, "C3", hidden=True)
    fight = folder.fight(encounter(hero("Ann", 3), imp, size=None))
    assert (fight.phase, fight["Ann"].at) == ("act", None)
    fight("Imp: reveal")
    assert (fight.phase, fight["Imp"].at) == ("move", "C3") and fight["Ann"].at


def test_the_hidden_must_be_within_a_size_that_is_given(folder):
    folder.write("encounters/test.toml", encounter(*CAST, fighter("Imp", 3, "T20", hidden=True)))
    assert "Imp: T20 is off the map" in folder.refusal("play", "test")
