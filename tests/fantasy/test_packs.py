"""Adding, breaking and removing packs."""

import shutil

import pytest

from derps_tui.storage import paths
from tests.fantasy.stage import FANTASY, adept, npc, rows, sheet, stage

STAR_KIT = (paths.shipped("saves") / FANTASY / "packs" / "star-kit.toml").read_bytes()
ANDROID = [
    "new", FANTASY, "--name", "Unit", "--dice", "10", "--ancestry", "Android",
    "--profession", "Pilot", "--profession", "Adept", "--spell", "Stasis Field",
    "--weapon", "Laser Pistol", "--armor", "Vacuum Suit",
]  # fmt: skip


def pack(folder, text, name="mine", game=FANTASY):
    return folder.write(f"packs/{name}.toml", f'game = "{game}"\n{text}')


def test_the_example_pack_plays(folder):
    folder.write("packs/star-kit.toml", STAR_KIT)
    assert folder.json(*ANDROID)["equipment"][0] == "Multitool"
    fight = stage(folder, {"character": "Unit"}, {"from": "maintenance drone"})
    assert fight("attack Main range 3 dice 1 9").last.totals == [8, 14]
    assert fight("undo", "cast stasis on Main dice 9 1", "pass").order == ["Unit"]
    assert fight("pass").order == ["Unit", "Maintenance Drone"]


def test_a_sheet_is_the_same_without_its_pack_even_in_another_campaign(folder):
    folder.write("packs/star-kit.toml", STAR_KIT)
    folder.json(*ANDROID)
    before = folder.run("show", "Unit").out
    for gone in ("packs", "trash"):
        shutil.rmtree(folder.path / gone)
        assert folder.run("show", "Unit").out == before
    fight = stage(folder, {"character": "Unit"}, npc())
    assert fight("attack Brute dice 5 9").last.totals == [13, 13]
    fight("end winner party")
    assert folder.json("check")["problems"] == []
    assert "Android" not in [row[0] for row in rows(folder, "ancestries")]


@pytest.mark.parametrize("game", ["derps", FANTASY])
def test_a_replaced_row_follows_the_pack_and_then_stays_as_it_last_was(folder, game):
    path = pack(folder, 'weapons = [{ name = "sword", damage = 4 }]', game="derps")
    folder.json(
        "new",
        game,
        "--name",
        "Ann",
        "--weapon",
        "Sword",
        *["--ancestry", "Human"] * (game == FANTASY),
    )
    pack(folder, 'weapons = [{ name = "sword", damage = 6 }]', game="derps")
    before = folder.run("show", "Ann").out
    assert "6 damage" in before
    path.unlink()
    assert folder.run("show", "Ann").out == before
    assert "6" not in next(row for row in rows(folder, "weapons", game) if row[0] == "Sword")


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("=")])
def test_hand_written_files_and_running_fights_outlive_a_pack(folder, spoil):
    path = folder.write("packs/star-kit.toml", STAR_KIT)
    sheet(folder, ancestry="android", professions=["Pilot"], weapons=["laser pistol"])
    fight = stage(folder, {"character": "Pip"}, {"from": "Maintenance Drone"})("pass")
    before = folder.run("show", "Pip").out
    spoil(path)
    assert folder.run("show", "Pip").out == before
    fight("end winner party")
    assert folder.json("show", "Pip")["vp"] == 1
    assert len(folder.json("play", "test", "--restart")["combatants"]) == 2


def test_copies_come_and_go_with_what_a_sheet_uses_and_keep_its_comments(folder):
    folder.write("packs/star-kit.toml", STAR_KIT)
    path = sheet(folder, vp=5)
    path.write_text(f"# mine\n{path.read_text()}")
    assert folder.json("advance", "Pip", "profession", "Pilot")["homebrew"]["professions"]
    app = folder.keys().type("cewlaser\n").type("wshock\n").type("wdrop laser\n")
    assert [w["name"] for w in folder.json("show", "Pip")["homebrew"]["weapons"]] == ["Shock Baton"]
    app.type("wdrop\n").type("pdrop\n")
    assert "homebrew" not in path.read_text() and "# mine" in path.read_text()


def test_a_replacement_keeps_its_place_on_the_die_and_its_other_names(folder):
    pack(
        folder,
        'ancestries = [{ name = "Dwarf", primary.speed = -1 }]\n'
        'armor = [{ name = "Plate", defense = 5 }]\n'
        'creatures = [{ name = "Skeleton", strength = 6 }]',
    )
    assert rows(folder, "ancestries")[1] == ["Dwarf", "2", "-1 speed", "none"]
    fight = stage(folder, adept("Raise Dead"), npc(armor=["Plate Mail"]))
    assert fight("cast Raise Dead")["Skeleton"].strength == 6
    assert fight("attack Brute dice 1 1").last.totals[1] == 10


def test_a_pack_may_use_a_later_ones_rows_with_a_broken_one_between(folder):
    pack(folder, 'creatures = [{ name = "Marine", strength = 5, weapons = "Blaster" }]', "a")
    pack(folder, "weapons = 3", "b")
    pack(folder, 'weapons = [{ name = "Blaster" }]', "c")
    assert stage(folder, {"from": "Marine"}).names == ["Marine"]
    assert "1 problem" in folder.run("check").out


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("weapons = [", "line"),
        ("wepons = []", "did you mean weapons"),
        ('weapons = [{ name = "Ray", damage = "lots" }]', "weapons #1, damage must be a whole"),
        ('weapons = [{ name = "Ray", melee = false }]', "needs a range"),
        ('weapons = [{ name = "Ray" }, { name = "RAY" }]', "given twice"),
        ('hands = "Tentacle"', 'Unknown weapon "Tentacle"'),
        ('not_at_start = ["Swrod"]', "did you mean Sword"),
        ('professions = [{ name = "Cook", damage = 1, with = "Mase" }]', "Cook: Unknown weapon"),
        ('professions = [{ name = "Cook", equipment = "Iron Pott" }]', "did you mean Iron Pot"),
        ('professions = [{ name = "Cook", tasks = { "" = 1 } }]', "a task needs a name"),
        ('ancestries = [{ name = "Imp", primary.sped = 1 }]', "did you mean speed"),
        ('spells = [{ name = "Zap", targets = "many" }]', 'Zap: "many" is not a quantity'),
        ('spells = [{ name = "Zap", text = "{L creature" }]', "brace"),
        ('spells = [{ name = "Zap", effect = "sleep" }]', "needs targets"),
        ('spells = [{ name = "Zap", effect = "summon", creature = "Wulf" }]', "did you mean Wolf"),
        ('creatures = [{ name = "Imp" }]', "creature 1 (Imp): strength is missing"),
        ("format = 99", "newer"),
    ],
)
def test_a_broken_pack_is_explained_and_stops_nothing_else(folder, text, reason):
    pack(folder, text, "broken")
    pack(folder, 'weapons = [{ name = "Blaster" }]', "sound")
    problem = folder.refusal("check")
    assert "broken.toml" in problem and reason in problem and "sound.toml" not in problem
    assert stage(folder, npc(weapons=["Blaster"])).names == ["Brute"]


def test_a_broken_pack_is_reported_on_screen_and_by_other_commands(folder):
    folder.write("packs/broken.toml", 'name = "No game"')
    assert "broken.toml: game is missing" in folder.keys().text
    done = folder.run("list")
    assert done.status == 0 and "broken.toml" in done.err


def test_a_pack_goes_only_to_the_games_that_it_is_for(folder):
    pack(folder, 'weapons = [{ name = "Blaster" }]')
    assert "Blaster" not in [row[0] for row in rows(folder, "weapons", "derps")]
    pack(folder, 'spells = [{ name = "Zap" }]', game="derps")
    assert f'needs game = "{FANTASY}"' in folder.refusal("check")


def test_check_takes_a_pack_from_anywhere_and_changes_nothing(folder):
    loose = folder.write("downloads/kit.toml", STAR_KIT)
    folder.write("packs/star-kit.toml", STAR_KIT)
    sheet(folder, ancestry="Android")
    before = sorted(folder.path.rglob("*"))
    assert folder.json("check", loose)["problems"] == folder.json("check")["problems"] == []
    assert sorted(folder.path.rglob("*")) == before


@pytest.mark.parametrize("game", ["durps", "derp"])
def test_the_other_games_encounters_outlive_a_pack_too(folder, game):
    path = pack(folder, 'creatures = [{ Name = "Xeno" }]', game=game)
    assert stage(folder, {"from": "xeno"}, game=game).names == ["Xeno"]
    path.unlink()
    assert folder.json("play", "test", "--restart")["combatants"][0]["name"] == "Xeno"


def test_a_summoning_spell_brings_its_creature_to_another_campaign(folder):
    pack(
        folder,
        'weapons = [{ name = "Barb", damage = 3 }]\n'
        'spells = [{ name = "Call Imp", effect = "summon", creature = "Imp" }]\n'
        '[[creatures]]\nname = "Imp"\nstrength = 2\nweapons = ["Barb"]\nnotes = "A spy."\n'
        'professions = ["Adept"]\nlevels = 1\nspells = ["Call Imp"]',
    )
    path = sheet(folder, professions=["Adept"], levels=2, spells=["Call Imp"])
    carried = folder.run("show", "Pip", "--format", "toml").out
    assert "spy" not in carried
    shutil.rmtree(folder.path / "packs")
    shutil.rmtree(folder.path / "trash")
    path.write_text(carried, encoding="utf-8")
    fight = stage(folder, {"character": "Pip"}, npc())
    imp = fight("cast Call Imp level 1").session().fight.combatants[-1]
    assert (imp.kind, imp.strength, imp.levels, imp.weapons[0].damage) == ("Imp", 2, 1, 3)
    pack(folder, 'creatures = [{ name = "Imp", strength = 4 }]')
    folder.json("play", "test", "--restart")
    fight = stage(folder, {"character": "Pip"}, npc())
    assert fight("cast Call Imp level 1").session().fight.combatants[-1].strength == 4
    path.write_text(carried.replace("strength = 2", "strength = 0"), encoding="utf-8")
    assert "Call Imp" in folder.run("check").err
