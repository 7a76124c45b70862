"""What players' files may hold."""

import pytest

from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.multiplayer import admitting
from tests.table import samples
from tests.table.samples import every_game

ATTACK = act("attack", target="Orc")


@every_game
@pytest.mark.parametrize("numbers", [False, True])
def test_the_view_is_the_same_with_and_without_a_hidden_foe(evening, game, numbers):
    tables = [evening(game, samples.encounter(game, lurker)) for lurker in (True, False)]
    for table in tables:
        admitting.change_terms(table.session, numbers=numbers)
        table.seat("Ann"), table.seat("Bo")
        table("add 2 Orc")
    for step in range(14):
        views = [table.view for table in tables]
        assert views[0]["sight"] == views[1]["sight"]
        if not step:
            first = [view["moment"] for view in views]
        assert views[0]["moment"] - first[0] == views[1]["moment"] - first[1]
        tables[0]("Lurker: mark eager", "note They suspect nothing")
        tables[1]("note One", "note Two")  # the seeded dice follow the count of steps
        for table in tables:
            table.session.asks = lambda *_: False
            table("auto")
    assert len(views[0]["sight"]["log"]) > 10


@every_game
def test_no_secret_is_in_any_shared_file(evening, game):
    table = evening(game)
    table.seat()
    table("note Kill the bard", "secretly roll 3d97+1", "Lurker: damage 1", "Ann: set notes Cursed")
    table("add Orc hidden", "real everyone", "secretly roll 1d89+1")
    assert table.session.asking
    assert table.view["sight"]["waiting"] is None
    shared = table.everything_shared()
    table.session.cancel()
    table("end")
    shared += table.everything_shared()
    for secret in "Lurker|bard|d97+1|d89+1|Cursed|spy|ambush|bribes|Orc 2|Nutcracker".split("|"):
        assert secret not in shared


def test_a_foes_figures_are_shared_only_while_the_referee_shows_numbers(plain):
    seat = plain.seat()
    plain("Orc: set max_strength 7351", "Orc: set strength 7351", "Orc: damage 5000")
    plain("Orc: attack Ann dice 1 1 anyway", "undo", "Orc: test 5 dice 1 1", "end", "undo", "pass")
    plain.catch_up(seat)
    assert "Str 2351" not in plain.everything_shared()
    assert "7351" not in str(plain.view["sight"])
    attack, test = seat.odds([ATTACK, act("test", difficulty=9)])
    assert (attack.chance, attack.formula) == (None, "d10 + Str 9 + Sword 1 v ?")
    assert test.chance == 0.45
    orc = plain.player().json("join", plain.table)["combatants"][0]
    assert (orc["health"], "strength" in orc) == ("badly hurt", False)
    admitting.change_terms(plain.session, numbers=True)
    assert plain.catch_up(seat).odds([ATTACK])[0].chance == 0
    assert plain.player().json("join", plain.table)["combatants"][0]["strength"] == 2351


def test_hiding_a_foe_does_not_bring_their_figures_back_into_the_log(plain):
    plain.seat()
    plain("attack Orc dice 1 10", "Orc: hide")
    assert "Str 3" not in plain.everything_shared()


@pytest.mark.parametrize("line", ["attack Lurker", "attack Lurkr", "Lurker: pass", "attack L"])
def test_a_refusal_reads_the_same_whether_or_not_someone_is_hiding(evening, line):
    messages = []
    for lurker in (True, False):
        table = evening("derps", samples.encounter("derps", lurker))
        seat = table.until_called(table.seat())
        with pytest.raises(Refusal) as refusal:
            seat._send("line", line)
        messages.append(str(refusal.value))
    assert messages[0] == messages[1]


def test_a_hidden_namesake_does_not_get_in_a_players_way(plain):
    seat = plain.seat()
    plain("Orc: set name Orchid", "Lurker: set name Orc")
    plain.catch_up(seat).submit("attack Orc")
    assert "Orchid" in plain.log[-2]


def all_that_players_get(table):
    """The table's files, and every export."""
    texts = [table.everything_shared()]
    for how in ("--players", "--players --json", "--players --recap", "--format discord --recap"):
        texts.append(table.folder.run("show", "ford", *how.split()).out)
    return "\n".join(texts)


def ford(game, *combatants):
    return f'game = "{game}"\n' + "".join(f"[[combatants]]\n{who}\n" for who in combatants)


WITCH = """name = "Witch"
strength = 731
professions = ["Adept"]
levels = 9
spells = ["Charm"]
armor = ["Chainmail"]
weapons = ["Dagger"]"""
LOUT = """name = "Lout"
strength = 731
weapons = [{ name = "Zanzibar (hit=1)", to_hit = 1, damage = 1, range = 3, melee = false }]"""
SPY = """name = "Spy"
traits = [
  { name = "Werewolf", primary = "Attribute", secondary = ["Generic", "Random"] },
  { name = "Poison Ring", primary = "Possession", secondary = ["Generic", "Single-Use"] },
]"""


@pytest.mark.parametrize(
    ("game", "npc", "lines", "secrets"),
    [
        ("dungeon-fantasy", WITCH, "cast Charm on Ann dice 5 5", "Chainmail|Str 731"),
        (
            "dungeon-fantasy",
            WITCH,
            "enchant Dagger level 2 to_hit 3 as drinks souls dice 10 1; Witch: set spell Filch",
            "Dagger|drinks souls|Filch",
        ),
        (
            "derps",
            LOUT,
            "Lout: set armor Plate Mail; Lout: set weapon Rifle; Lout: drop Rifle",
            "Plate|Rifle",
        ),
        ("derps", LOUT, "attack Ann with Zanzibar range 5 dice 1 10 anyway", "Zanzibar|Str 731"),
        ("derps", LOUT, "Ann: set name A; attack A range 2 dice 1 10", "hit=1|Str 731"),
        (
            "derps",
            LOUT,
            "attack Ann range 2 dice 1 10; Lout: set name Oaf; Ann: set name Lout",
            "hit=1|Str 731",
        ),
        (
            "derp",
            SPY,
            "initiative dice 9 3; act average using Werewolf on Ann dice 9 7; "
            "Spy: lose Poison Ring",
            "Werewolf|Poison",
        ),
    ],
)
def test_an_npcs_gear_spells_and_traits_reach_no_seat_or_export(evening, game, npc, lines, secrets):
    table = evening(game, ford(game, npc))
    table.seat()
    table(*lines.split("; "))
    theirs = all_that_players_get(table)
    for secret in secrets.split("|"):
        assert secret in " ".join(table.log) and secret not in theirs


def test_innocent_words_are_kept_and_a_hidden_roll_leaves_no_stub(plain):
    seat = plain.seat()
    plain("Orc: mark held until Str 7 pulls" + " + ale 2" * 8, "add Drifter dice 5")
    heard = [line.text for line in plain.catch_up(seat).log(9)]
    assert f"Orc: held until Str 7 pulls{' + ale 2' * 8}." in heard
    assert "Drifter." not in heard


def test_a_later_copy_does_not_betray_the_hidden_ones(evening):
    louts = 'name = "Lout"\nstrength = 4\ncount = '
    table = evening("derps", ford("derps", louts + "2", louts + "3\nhidden = true"))("add Lout")
    names = [who.name for who in table.watch().view.fight.combatants]
    assert names == ["Lout 1", "Lout 2", "Lout 3"]


def test_a_map_with_no_size_does_not_betray_the_hidden(evening):
    orc, lurker = (
        'name = "Orc"\nstrength = 3\nat = "B2"',
        'name = "Imp"\nstrength = 3\nhidden = true',
    )
    casts = [orc], [orc, f'{lurker}\nat = "T19"'], [orc, f"{lurker}\ncount = 90"]
    sights = [evening("derps", ford("derps", *cast) + "[map]").view["sight"] for cast in casts]
    assert sights[0] == sights[1] == sights[2]


def test_a_players_question_holds_no_die_of_an_npcs_nor_the_referees_action(plain):
    seat = plain.seat()
    plain("real everyone", "pass", "attack Ann with Nutcracker")
    plain.session.answer(7)
    asking = plain.catch_up(seat).asking
    assert asking.question.prompt.startswith("Ann: d10")
    assert (asking.so_far, asking.action) == ([], None)
    assert "Nutcracker" not in plain.everything_shared()


def test_a_secret_roll_changes_nothing_in_the_view(plain):
    plain.seat()
    before = plain("real everyone").view
    assert plain("secretly Ann: test 5").session.asking
    assert plain.view == before
