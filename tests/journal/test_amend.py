import pytest

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer
from derps_tui.play import opening, sources

LOUTS = """
game = "derps"
combatants = [
  { name = "Ann", player = true, strength = 9, weapons = ["Sword"] },
  { name = "Lout", count = 2, strength = 5 },
]
"""
THREE_TURNS = "attack Lout 1 dice 5 5", "attack Ann dice 10 1", "attack Ann dice 1 10"
ASH = 'game = "durps"\nname = "Ash"\n'
DOCK = 'game = "durps"\ncombatants = [{ character = "Ash" }, { name = "Raider" }]'


def strengths(game):
    return [who["strength"] for who in game.combatants]


def said(game, viewer=Viewer.REFEREE):
    return "\n".join(line.text for line in game.session().log(99, viewer))


def purse(folder, money=10):
    sheet = f'game = "dungeon-fantasy"\nname = "Ann"\nstrength = 6\nmoney = {money}\n'
    folder.write("characters/ann.toml", sheet)
    return folder.fight(
        'game = "dungeon-fantasy"\n'
        'combatants = [{ character = "Ann" }, { name = "Lout", strength = 1 }]'
    )


def test_it_is_one_step_to_undo_and_to_redo(folder):
    game = folder.fight(LOUTS)(*THREE_TURNS)
    first = game.state
    mended = game("amend 3 to attack Lout 2").state
    assert strengths(game)[1:] == [5, 3]
    assert "hits Lout 2" in said(game) and "hits Lout 1" not in said(game)
    assert game("undo").state == first
    assert game("undo", "redo", "redo").state == mended
    assert folder.json("check")["problems"] == []


def test_the_log_the_reports_and_the_journal_tell_one_story(folder):
    folder.fight(LOUTS)(*THREE_TURNS, "amend 3 to attack Lout 2")
    for command in (["show", "test", "--recap"], ["show", "test", "--round", 1], ["journal"]):
        out = folder.run(*command).out
        assert out.count("hits Lout 2") == 1 and "hits Lout 1" not in out


def test_an_amend_counts_the_mended_steps_and_each_has_its_own_undo(folder):
    game = folder.fight(LOUTS)("attack Lout 1 dice 5 5", "pass", "amend 2 to attack Lout 2", "pass")
    assert strengths(game("amend 3 to attack Lout 1 dice 1 10")) == [9, 5, 5]
    assert strengths(game("undo")) == [9, 5, 3]
    assert strengths(game("undo", "undo")) == [9, 3, 5]
    assert strengths(game("redo", "redo", "redo")) == [9, 5, 5]


def test_what_can_no_longer_happen_is_left_out_and_named(folder):
    game = folder.fight(LOUTS)("attack Lout 2 dice 1 10", "attack Ann dice 10 1", "pass")
    out = folder.run("play", "test", stdin="amend 3 to Lout 1: set state dead").out
    assert "Left out: Lout 1: attack Ann" in out
    assert game["Ann"].strength == 9
    assert "Left out" not in said(game, Viewer.PLAYERS)


def test_later_steps_are_played_out_of_order_with_no_word_of_overruling(folder):
    game = folder.fight(LOUTS)("Lout 1: set state dead", "pass", "attack Ann dice 10 1")
    hurt = game["Ann"].strength
    game("amend 3 to note nothing")
    assert (game["Ann"].strength, game.turn) == (hurt, "Lout 1")
    assert "overrules" not in said(game)
    assert game("amend 3 to Ann: damage 1")["Ann"].strength <= hurt - 1


def test_the_apps_turn_is_played_again_as_it_was(folder):
    game = folder.fight(LOUTS)("Lout 1: set state dead", "pass", "auto")
    blow = said(game).split("\n")[-2]
    assert blow.startswith("Lout 2")
    assert blow in said(game("amend 3 to note nothing"))
    assert blow in said(game("amend 3 to Lout 1: damage 1"))


def test_each_keeps_their_own_die_when_fewer_roll(folder):
    people = '[{ name = "Ash" }, { name = "Bo" }, { name = "Cy", side = "party" }]'
    game = folder.fight(f'game = "durps"\ncombatants = {people}')("note x", "mobility dice 6 1 3")
    order = [name for name in game.order if name != "Ash"]
    assert game("amend 2 to Ash: set state dead").order == order


def test_a_secret_step_stays_secret(folder):
    game = folder.fight(LOUTS)("secretly attack Lout 1 dice 5 5", "secretly Ann: mark cursed")
    game("amend 2 to attack Lout 2")
    assert "Lout 2" in said(game) and said(game, Viewer.PLAYERS) == ""
    assert folder.json("journal", "--players")["entries"] == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("amend 4 to pass", "3 steps"),
        ("amend 3 to attack Nobody", "Nobody"),
        ("amend 3 to attack Lout 2 dice 1 2 3", "Too many dice"),
        ("amend 3 to undo", "undo"),
        ("amend 1 to amend 1 to pass", "amend"),
        ("amend 3 to odds attack Lout 2", "odds"),
    ],
)
def test_a_bad_amend_changes_nothing(folder, line, why):
    assert why in folder.fight(LOUTS)(*THREE_TURNS).refuses(line)


def test_a_seat_cannot_amend_but_its_steps_are_played_again(folder):
    session = folder.fight(LOUTS)("note x").session()
    session.perform("admit Ann", lambda scene: setattr(scene.named("Ann"), "notes", "seated"))
    session.seed = 1
    session.submit("attack Lout 1", by=1)
    totals = session.last.totals
    with pytest.raises(Refusal, match="Only the referee"):
        session.submit("amend 1 to pass", by=1)
    session.submit("amend 3 to Lout 2: damage 1")
    assert session.scene().named("Ann").notes == "seated"
    session.submit("amend 1 to attack Lout 1")
    assert session.last.totals == totals


def test_the_sheets_get_the_mended_story_once(folder):
    game = purse(folder)("Ann: set money 15", "Lout: set state dead", "end")
    vp = folder.json("show", "Ann")["vp"]
    game("amend 3 to set money 12")
    assert [folder.json("show", "Ann")[key] for key in ("money", "vp")] == [12, vp]
    game("amend 1 to end winner nobody")
    assert [folder.json("show", "Ann")[key] for key in ("money", "vp")] == [12, 0]
    game("undo", "undo")
    assert [folder.json("show", "Ann")[key] for key in ("money", "vp")] == [15, vp]
    game.session().jump(0)
    assert [folder.json("show", "Ann")[key] for key in ("money", "vp")] == [10, 0]


def test_a_rest_since_stands_when_the_amend_gives_the_same_wounds(folder):
    folder.write("characters/ash.toml", ASH)
    game = folder.fight(DOCK)("Raider: mark wet", "Ash: damage 1", "end")
    assert folder.json("show", "Ash")["wounds"] == 1
    folder.run("rest", "Ash")
    game("amend 3 to mark dry")
    assert folder.json("show", "Ash")["wounds"] == 0


def test_it_reaches_across_battles_and_places(folder):
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Ann"\nstrength = 6\n')
    for place in ("cave", "mill"):
        foes = '[{ name = "Lout", count = 2, strength = 5 }]'
        folder.write(f"encounters/{place}.toml", f'game = "derps"\ncombatants = {foes}')
    battle = ["fight", "foes: surrender", "end"]
    lines = ["go cave", "Lout 1: mark tied", *battle, "go mill", *battle, "go cave"]
    folder.json("play", stdin="\n".join(lines))
    vp = folder.json("show", "Ann")["vp"]
    state = folder.json("play", stdin="amend 9 to Lout 2: mark tied")
    assert ["tied" in who["conditions"] for who in state["combatants"]] == [False, False, True]
    assert folder.json("show", "Ann")["vp"] == vp
    opening.open_adventure(folder.campaign).jump(7)
    assert folder.json("play", stdin="end\ngo cave")["combatants"][2]["conditions"] == ["tied"]


def test_retargeting_three_turns_back_takes_at_most_six_keys(folder):
    game = folder.fight(LOUTS)(*THREE_TURNS)
    app = folder.keys("test").press("y", "up", "up", "t", "enter")
    assert strengths(game)[1:] == [5, 3]
    assert "Amended" in app and "History" not in app
    app.press("y", "left", "left", "c").type(" dice 1 10\n")
    assert strengths(game)[1:] == [5, 5]


def test_acting_after_an_undo_destroys_nothing(folder):
    game = purse(folder)("Ann: set money 15", "Ann: set money 20", "note two")
    game("undo", "undo", "Ann: set money 1")
    assert "Step 2, abandoned" in folder.run("play", "test", stdin="history").out
    folder.json("play", "test", stdin="return to 2")
    assert folder.json("show", "Ann")["money"] == 20
    assert "two" in said(game("redo"))
    app = folder.keys("test").press("y", "end")
    assert "abandoned" in app
    app.press("enter")
    assert folder.json("show", "Ann")["money"] == 1
    assert "no step 9" in folder.refusal("play", "test", stdin="return to 9")


@pytest.mark.parametrize("first", [[], ["note something else"]])
def test_ending_again_from_a_stale_state_pays_once(folder, first):
    game = purse(folder)("Lout: set state dead")
    state = game.session().file.path
    stale = state.read_bytes()
    game("end")
    assert (vp := folder.json("show", "Ann")["vp"])
    state.write_bytes(stale)
    game(*first, "end")
    assert folder.json("show", "Ann")["vp"] == vp
    game("undo")
    assert folder.json("show", "Ann")["vp"] == 0


def test_one_die_of_a_roll_is_taken_back(folder):
    session = folder.fight(LOUTS)("real everyone").session()
    session.asks = sources.people_answer
    session.submit("attack Lout 1")
    session.answer(2)
    session.take_back()
    assert session.asking.so_far == []
    session.answer(5)
    session.answer(5)
    assert session.last.outcome == "hit"
    session.submit("attack Ann")
    session.take_back()
    assert session.asking is None
