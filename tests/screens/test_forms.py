"""The wizard's steps and draft, forms that stay open, and defaults that do not mislead."""

import stat

import pytest

from derps_tui.storage import paths
from tests.samples import ANN, ORC, derps, party

DERPS, FANTASY, DURPS, DERP = "1234"


def wizard(folder, game, name="Dov"):
    return folder.keys().type(f"cn{game}{name}\n")


def drafts():
    return list((paths.data_folder() / "drafts").glob("*"))


@pytest.mark.parametrize("game", [DERPS, FANTASY, DERP, DURPS])
def test_the_wizard_says_where_one_is_and_a_rename_keeps_every_answer(folder, game):
    app = wizard(folder, game)
    assert "✓Name ▸" in app
    assert "2 of " in app
    before = app.press("ctrl+r").text
    assert "▸Save" in before
    answers = app.shell.page._making.answers
    after = app.press("ctrl+g", "n").type("Eve\n").text
    assert "Finished" in after
    assert app.shell.page._making.answers == answers
    assert "Saved Eve" in app.press("enter")


def test_an_early_answer_is_changed_in_three_keys(folder):
    app = wizard(folder, DERPS).type("1\ns\nc")
    keys = ["ctrl+g", "s", "0"]
    assert len(keys) == 3
    assert "Finished" in app.press(*keys)
    app.press("enter")
    expected = {"strength": 7, "weapons": ["Sword"], "armor": ["Chainmail"]}
    assert folder.json("show", "Dov").items() >= expected.items()


def test_only_the_answers_that_no_longer_fit_are_lost(folder):
    app = wizard(folder, FANTASY).type("0").press("enter", "enter").click("Adept").type("n")
    app.press("enter", "enter").press("ctrl+r")
    sheet = app.shell.page._making.sheet
    app.press("ctrl+g", "p").click("Thief")
    assert "No longer fits" in app
    app.press("enter")
    after = folder.json("show", "Dov")
    assert (after["professions"], after["spells"]) == (["Thief"], [])
    assert after["weapons"] == sheet.weapons


def test_a_new_ancestry_is_not_blended_with_the_old(folder):
    app = wizard(folder, FANTASY).type("01\n").press("ctrl+g", "a", "2")
    assert len(set(app.shell.page._making.sheet.ancestries)) == 1


def test_a_later_step_can_be_jumped_to(folder):
    assert "What drives them?" in wizard(folder, DURPS).press("ctrl+g", "m")


@pytest.mark.parametrize("game", [DERPS, FANTASY, DERP, DURPS])
def test_a_dropped_line_loses_no_answer(folder, game):
    wizard(folder, game).press("ctrl+r")
    app = folder.keys().type("cn")
    assert "Your draft of Dov" in app
    assert "Saved Dov" in app.press("enter")
    assert not drafts()


def test_quitting_keeps_what_was_half_typed(folder):
    wizard(folder, DERP).type("A tall").shell.quit()
    assert "A tall man" in folder.keys().type("cn man")


@pytest.mark.parametrize("game", [DERPS, FANTASY, DERP, DURPS])
def test_backing_out_of_the_wizard_loses_no_answer(folder, game):
    app = wizard(folder, game).press("ctrl+r")
    answers = app.shell.page._making.answers
    app.press(*["escape"] * (len(answers) + 2))
    assert "Your draft of Dov is kept" in app
    app = folder.keys().type("cn").press(*["ctrl+y"] * len(answers))
    assert app.shell.page._making.answers == answers


def test_backing_out_keeps_a_description_but_not_a_bare_name(folder):
    assert "Which game?" in wizard(folder, DERP).press("escape", "escape")
    assert not drafts()
    wizard(folder, DERP).type("A tall").press("escape", "escape")
    assert "A tall man" in folder.keys().type("cn man")


def test_esc_in_a_later_field_loses_nothing_typed(folder):
    app = wizard(folder, DURPS).press("ctrl+g", "m").type("Revenge")
    assert "Revenge" in app.press("escape", "ctrl+y", "ctrl+y", "ctrl+r")


def test_a_half_typed_trait_is_in_the_draft_until_it_is_saved(folder):
    wizard(folder, DERP).type("\naVet\ntr, g").finish_work()
    app = folder.keys().type("cnaen\n")
    assert "as you left it" not in app.type("a")
    app.press("escape").type("f\n")
    assert [trait["name"] for trait in folder.json("show", "Dov")["traits"]] == ["Vet"]


@pytest.mark.unix("file modes")
def test_a_draft_is_private_and_can_be_discarded(folder):
    app = wizard(folder, DERPS)
    assert [stat.S_IMODE(path.stat().st_mode) for path in drafts()] == [0o600]
    assert "What are they called?" in app.press("ctrl+n", "y")
    assert not drafts()


def test_a_damaged_draft_is_passed_over(folder):
    wizard(folder, DERPS)
    drafts()[0].write_bytes(b'{"game": "\xff')
    assert "Which game?" in folder.keys().type("cn")


def test_a_trait_that_esc_took_back_can_be_redone_even_after_another(folder):
    app = wizard(folder, DERP).type("\naOne\ntr, gen\n").press("escape")
    assert "^y puts it back" in app
    app.type("aTwo\ned, gen\n").press("ctrl+y").type("f\n")
    assert [trait["name"] for trait in folder.json("show", "Dov")["traits"]] == ["Two", "One"]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_rank_stays_beside_its_skill(folder, width):
    app = wizard(folder, DURPS).type("c").press("enter", "enter", "enter")
    app.size = width, 60
    assert all(row[-1] in "02" for row in app.text.split("\n") if "(CQC)" in row or "(LRC)" in row)
    assert "(CQC)" in app


def test_the_form_stays_open_shows_the_new_values_and_undoes(folder):
    party(folder)
    app = folder.keys().type("ces9\nv4\nnAnna\n")
    assert "Edit Anna" in app
    assert "Edit Ann " in app.press("ctrl+z")
    assert folder.json("show", "Ann").items() >= {"strength": 9, "vp": 4}.items()
    assert "Edit Ann" not in app.press("escape")


def test_a_weapon_is_invented_on_a_sheet(folder):
    party(folder)
    app = folder.keys().type("cewHarpoon\nt-1\nd3\nr4\nma")
    assert "Edit Ann" in app
    assert "-1 to hit, 3 damage, range 4" in app.press("escape")


def test_copies_in_a_fight_are_edited_as_one(folder):
    game = folder.fight(derps(ANN, f"{ORC}, count = 3"))
    app = folder.keys("test").type("i2*")
    assert "Orc 2 and 2 copies" in app
    app.type("m9\nwChair\nd2\na").type("rBoss\n*m12\n")
    orcs = [game[name] for name in ("Orc 1", "Boss", "Orc 3")]
    assert [orc.max_strength for orc in orcs] == [9, 12, 9]
    assert all(who.weapons[-1].name == "Chair" for who in game.session().fight.combatants[1:])


def test_a_builders_group_is_edited_as_one(folder):
    folder.fight(derps(f"{ORC}, count = 3"))
    app = folder.keys().type("eees9\nwbow\n")
    assert "Edit Orc, all 3 of them" in app
    assert "Str 9" in app.press("escape")


def test_fantasy_weapons_start_with_its_own(folder):
    app = wizard(folder, FANTASY).press("ctrl+r", "enter").type("ew")
    names = [offer.label for offer in app.shell.page.prompt.offers() if not offer.role]
    assert names[0] in ("Battle Axe", "Bow")
    assert names.index("Rock") > names.index("Sword")


def test_two_duellists_added_by_hand_face_each_other(folder):
    game = folder.fight(derps())
    folder.keys("test").type("+Cyrano\n15\n+Valvert\n15\n")
    assert game["Cyrano"].side != game["Valvert"].side


def test_two_duellists_in_the_builder_face_each_other(folder):
    folder.fight(derps())
    app = folder.keys().type("eeaCyrano\n15\naValvert\n15\n")
    assert [app.shell.page.words(n)[1] for n in (0, 1)] == ["foes", "party"]


def test_a_slash_in_settings_filters_and_switches_nothing(folder):
    app = folder.keys().type("s/util\n")
    assert "Utility skills" in app
    assert "Theme" not in app
    assert not (folder.path / "campaign.toml").exists()
