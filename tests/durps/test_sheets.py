"""Making and advancing characters, and the campaign's skills."""

import tomllib

import pytest

from derps_tui.ui.pages.settings import SettingsPage
from tests.durps.casts import sheet


def ranks(folder, name="Ash"):
    return {code: rank for code, rank in folder.json("show", name)["skills"].items() if rank}


@pytest.mark.parametrize("skills", [("CQC", "MED"), ("medicine", "close quarters combat")])
def test_a_new_character_has_one_skill_of_each_kind(folder, skills):
    made = folder.json("new", "durps", "--name", "Ash", "--skill", skills[0], "--skill", skills[1])
    assert (len(made["skills"]), made["vitality"]) == (12, 3)
    assert ranks(folder) == {"CQC": 2, "MED": 2}


def test_what_is_left_out_is_rolled_and_two_of_a_kind_are_refused(folder):
    folder.json("new", "durps", "--name", "Ash", "--skill", "MED")
    assert len(ranks(folder).keys() & {"MOB", "CQC", "LRC"}) == 1
    assert "one combat" in folder.refusal("new", "durps", "--skill", "CQC", "--skill", "LRC")


def test_progression_records_its_reason_suggests_by_turns_and_stops_at_six(folder):
    path = sheet(folder, rest='skills = { "Close Quarters Combat" = 5 } # mine')
    assert "a utility skill" in folder.run("advance", "Ash", "cqc", "for", "waiting for Bex").err
    assert "a combat skill" in folder.run("advance", "Ash", "Riding").err
    assert "highest" in folder.refusal("advance", "Ash", "CQC")
    assert "+1 CQC: waiting for Bex" in folder.run("show", "Ash").out
    assert ranks(folder) == {"CQC": 6, "RDE": 1}
    assert "# mine" in path.read_text()
    assert tomllib.loads(path.read_text())["skills"] == {"CQC": 6, "RDE": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("skills = { CQQ = 2 }", "did you mean CQC?"),
        ("skills = { mde = 2 }", "did you mean MED?"),
        ("skills = { Hacking = 2 }", "write its code"),
        ("skills = { CQC = 7 }", "from 0 to 6"),
        ("skills = { MED = 1, Medicine = 2 }", "twice"),
        ("wounds = 4", "from 0 to 3"),
        ('skills = ["CQC"]', "must be a table"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(folder, text, message):
    sheet(folder, rest=text)
    assert message in folder.refusal("show", "Ash")


@pytest.mark.parametrize(
    ("text", "utility"),
    [
        ('utility_skills = ["med", "Animal Handling"]', ["MED", "RDE"]),
        ('utility_skills = "Psychic"', ["PSY"]),
        ('[utility_skills]\nMedicine = "First Aid"\nhak = "Hacking"', ["MED", "HAK"]),
    ],
)
def test_the_campaign_chooses_its_skills(folder, text, utility):
    folder.write("campaign.toml", text)
    assert list(folder.json("new", "durps")["skills"])[3:] == utility


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('utility_skills = ["Medecine"]', "did you mean Medicine?"),
        ('[utility_skills]\nHacking = "HAK"', "three letters"),
        ('[utility_skills]\nMOB = "Crowds"', "already"),
        ('[utility_skills]\nHAK = "Tech"\nENG = "Tech"', "already"),
    ],
)
def test_bad_utility_skills_are_refused_with_their_cause(folder, text, message):
    folder.write("campaign.toml", text)
    error = folder.refusal("new", "durps")
    assert "campaign.toml" in error
    assert message in error


def setting(folder, label):
    app = folder.keys()
    app.shell.open(SettingsPage(app.shell))
    while label not in app.shell.page.current[1].label:
        app.press("down")
    return app.press("enter")


def test_no_change_in_the_settings_breaks_a_sheet_or_loses_a_rank(folder):
    setting(folder, "Add a utility").type("Hacking\nHAK\n")
    sheet(folder, rest="skills = { Hacking = 3, Medicine = 2 }")
    setting(folder, "Rename a utility").type("hack\nSlicing\n")
    setting(folder, "Rename a utility").type("medic\nFirst Aid\n")
    assert "Slicing (HAK): 3" in folder.run("show", "Ash").out
    setting(folder, "Utility skills").type("slic\n")
    setting(folder, "Utility skills").type("first\n")
    assert ranks(folder) == {"HAK": 3, "MED": 2}
    assert "First Aid (MED): 2, not in use" in folder.run("show", "Ash").out
    assert "does not use" in folder.refusal("advance", "Ash", "HAK")
    assert "already stands for" in setting(folder, "Rename a utility").type("arc\nHacking\n")
    assert "already stands for" in setting(folder, "Add a utility").type("Hawking\nHAK\n")
    setting(folder, "Utility skills").type("slic\n")
    folder.json("advance", "Ash", "Slicing")
    assert ranks(folder) == {"HAK": 4, "MED": 2}


def test_a_skill_dropped_by_hand_is_kept_and_not_in_use(folder):
    folder.write("campaign.toml", '[utility_skills]\nMED = "Medicine"\nHAK = "Hacking"')
    sheet(folder, rest="skills = { Hacking = 2, MED = 1 }")
    folder.json("advance", "Ash", "Hacking")
    folder.write("campaign.toml", '[utility_skills]\nMED = "Medicine"')
    assert "HAK: 3, not in use" in folder.run("show", "Ash").out
    assert folder.json("check")["problems"] == []
    folder.json("advance", "Ash", "MED")
    game = folder.fight('game = "durps"\ncombatants = [{ character = "Ash" }]')
    assert game("Ash: test HAK against 4 dice 2").last.totals == [5, 4]


def test_a_code_that_only_looks_like_a_slip_can_be_kept(folder):
    sheet(folder, rest="skills = { PRS = 1, PRF = 2 }")
    assert ranks(folder) == {"PRS": 1, "PRF": 2}
    sheet(folder, rest="skills = { PRF = 2 }")
    assert 'PRF = "PRF" under [former_skills]' in folder.refusal("show", "Ash")
    folder.write("campaign.toml", '[former_skills]\nPRF = "PRF"')
    assert ranks(folder) == {"PRF": 2}


def test_the_last_utility_skill_stays(folder):
    folder.write("campaign.toml", 'utility_skills = ["MED"]')
    assert "at least one" in setting(folder, "Utility skills").type("medic\n")


def test_unreadable_settings_are_not_passed_over_in_silence(folder):
    folder.write("campaign.toml", "[utility_skills]\nHAK = Hacking")
    assert "campaign.toml: line 2" in folder.run("tables", "skills").err


def test_a_pack_adds_foes(folder):
    pack = 'game = "durps"\n[[creatures]]\nname = "Drone"\nvitality = 1\nskills = { Mobility = 4 }'
    folder.write("packs/robots.toml", pack)
    drone = folder.fight('game = "durps"')("add Drone")["Drone"]
    assert (drone.vitality, drone.skills["MOB"]) == (1, 4)
    folder.write("packs/robots.toml", pack.replace("Mobility", "Mobilty"))
    assert "did you mean Mobility?" in folder.refusal("check")


def test_check_finds_bad_utility_skills_before_there_is_a_sheet(folder):
    folder.write("campaign.toml", 'utility_skills = ["Medecine"]')
    assert "did you mean Medicine?" in folder.refusal("check")
