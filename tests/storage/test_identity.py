"""A result reaches the right sheet, whatever has been done to the files."""

import shutil

import pytest

from derps_tui.storage import files
from tests.samples import derps, party
from tests.storage.test_settling import sheet, two_fights

ANN = "characters/ann.toml"


def test_an_import_under_another_name_is_someone_else(folder):
    game = party(folder)("Ann: damage 9")
    folder.json("import", folder.path / ANN, "--as", "Bea")
    (folder.path / ANN).unlink()
    game("end")
    assert sheet(folder, "Bea") == (5, "up")
    for command in ("check", "list"):
        done = folder.run(command)
        assert "Ann is owed" in done.out + done.err
    assert "Ann is owed" in folder.keys().finish_work()


def test_a_file_copied_and_renamed_by_hand_is_someone_else(folder):
    folder.json("new", "derps", "--name", "Ann", "--dice", 8)
    folder.write("characters/bea.toml", folder.read(ANN).replace("Ann", "Bea"))
    game = folder.fight(derps('character = "Ann"'))("Ann: damage 9")
    (folder.path / ANN).unlink()
    game("end")
    assert sheet(folder, "Bea") == (0, "up")


def test_a_character_renamed_by_hand_is_still_themselves(folder):
    game = party(folder)("Ann: damage 9")
    folder.write("characters/annie.toml", folder.read(ANN).replace('"Ann"', '"Annie"'))
    (folder.path / ANN).unlink()
    game("end")
    assert sheet(folder, "Annie") == (5, "dead")


def test_two_files_that_swap_names_each_get_their_own(folder):
    game = party(folder)("Ann: damage 9")
    ann, bo = folder.read(ANN), folder.read("characters/bo.toml")
    folder.write(ANN, bo), folder.write("characters/bo.toml", ann)
    game("end winner party")
    assert (sheet(folder, "Ann"), sheet(folder, "Bo")) == ((5, "dead"), (1, "up"))


def test_a_death_owed_through_a_typo_keeps_her_out_of_the_next_fight(folder):
    game = party(folder)("Ann: damage 9")
    good = folder.read(ANN)
    folder.write(ANN, good + "oops")
    game("end")
    folder.write(ANN, good)
    assert "Ann is owed" in folder.refusal("check")
    done = folder.run("play", "test", "--restart")
    assert "being dead: Ann" in done.err
    assert game.names == ["Bo", "Orc"]
    assert 'state = "dead"' in folder.read(ANN)


@pytest.mark.parametrize("copied", ["before she had an id", "before the end"])
def test_an_older_copy_saved_over_a_sheet_is_paid_again(folder, copied):
    game = party(folder)
    older = folder.read(ANN) if copied.endswith("id") else game.session() and folder.read(ANN)
    game("end winner party")
    folder.json("advance", "Ann", "strength")
    folder.write(ANN, older + 'notes = "Edited"\n')
    assert "vp +1" in folder.refusal("check")
    expected = {"vp": 0, "strength": 7, "notes": "Edited"}
    assert folder.json("show", "Ann").items() >= expected.items()
    assert folder.json("check")["problems"] == []


def test_a_sheet_brought_up_to_date_by_hand_is_not_paid_twice(folder):
    game = party(folder)
    older = folder.read(ANN)
    game("end winner party")
    folder.write(ANN, older.replace("vp = 5", "vp = 6"))
    assert sheet(folder, "Ann") == (6, "up")


def test_a_successor_written_by_hand_does_not_inherit_a_death(folder):
    party(folder)("Ann: damage 9", "end")
    folder.write(ANN, 'game = "derps"\nname = "Ann"\nstrength = 6\n')
    assert sheet(folder, "Ann") == (0, "up")


def test_a_conflicted_copy_is_named_with_its_twin(folder):
    party(folder).session()
    shutil.copy(folder.path / ANN, folder.path / "characters/ann (conflicted copy).toml")
    assert "ann.toml and ann (conflicted copy).toml" in folder.refusal("check")


def test_an_editors_save_in_the_middle_of_settling_is_kept(folder, monkeypatch):
    game, flush = party(folder), files.flush
    session = game.session()

    def edit_then_flush(file):
        if list(folder.path.glob("characters/.ann.toml.*")) and "Mine" not in folder.read(ANN):
            folder.write(ANN, "# Mine\n" + folder.read(ANN))
        flush(file)

    monkeypatch.setattr(files, "flush", edit_then_flush)
    session.submit("end winner party")
    assert "# Mine" in folder.read(ANN)
    assert "vp = 6" in folder.read(ANN)


def test_bringing_back_an_earlier_version_keeps_what_play_gave_since(folder):
    game, sheets = party(folder), folder.campaign.sheets
    game.session()
    sheets.update(folder.path / ANN, lambda ann: setattr(ann, "strength", 9))
    game("end winner party")
    sheets.restore(sheets.trash.versions()[0])
    assert folder.json("show", "Ann").items() >= {"strength": 6, "vp": 6}.items()


def test_two_fights_wounds_together_defeat_and_offer_the_fate(folder):
    first, second = two_fights(folder, "durps")
    first("Vera: damage 2"), second("Vera: damage 1", "end")
    first("end")
    assert (first["Vera"].wounds, first["Vera"].state) == (3, "defeated")
    first("Vera: fate alone")
    assert folder.json("show", "Vera").items() >= {"wounds": 3, "fate": "alone"}.items()


def test_an_encounters_wounds_are_settled_and_its_gear_is_only_lent(folder):
    folder.write("characters/ash.toml", 'game = "durps"\nname = "Ash"\n')
    folder.fight('game = "durps"\ncombatants = [{ character = "Ash", wounds = 2 }]', "dock")("end")
    assert folder.json("show", "Ash")["wounds"] == 2
    party(folder)
    game = folder.fight(derps('character = "Ann", weapons = "Club"'))("Ann: set weapon Bow")
    game("Ann: drop Club", "end")
    assert folder.json("show", "Ann")["weapons"] == ["Bow"]


def test_a_redo_cannot_spend_what_another_fight_has_spent(folder):
    first, second = two_fights(folder, "dungeon-fantasy", "strength = 5\nmoney = 10")
    first("Vera: set money -8", "undo")
    second("Vera: set money -8")
    assert "has money 2" in first.refuses("redo")


def test_a_sheet_stays_short_and_keeps_its_comments(folder):
    text = '# Mine\ngame = "derps"\nname = "Ann"  # not Anne\nstrength = 6\n'
    folder.write(ANN, text)
    folder.fight(derps('character = "Ann"'))
    for _ in range(300):
        folder.run("play", "test", "--restart", stdin="end winner party")
    assert sheet(folder, "Ann") == (300, "up")
    assert len(folder.read(ANN)) < len(text) + 70
    assert "# Mine" in folder.read(ANN)
    assert "# not Anne" in folder.read(ANN)


def test_a_win_at_the_most_vp_is_no_fault(folder):
    game = party(folder)
    folder.write(ANN, folder.read(ANN).replace("vp = 5", "vp = 1000000"))
    game("end winner party", "undo")
    assert sheet(folder, "Ann") == (1_000_000, "up")


def test_one_sheet_nested_absurdly_deep_stops_nothing_else(folder):
    folder.write(ANN, 'game = "derps"\nname' + ".a" * 990 + " = 1")
    assert "too deeply" in folder.json("list")["characters"][0]["error"]
    assert folder.json("new", "derps", "--name", "Bo")["name"] == "Bo"


def test_the_longest_name_can_be_imported_twice(folder):
    source = folder.write("../long.toml", f'game = "derps"\nname = "{"x" * 100}"\nstrength = 5')
    names = [folder.json("import", source)["name"] for _ in range(2)]
    assert names == ["x" * 100, "x" * 98 + " 2"]
