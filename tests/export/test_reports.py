"""What `derps show` and the export page give, and whom they give it to."""

import pytest

from derps_tui.games import GAMES
from derps_tui.ui.pages.characters import Characters
from derps_tui.ui.pages.export import MOST_STEPS_AT_ONCE
from tests.durps.casts import sheet

FORMATS = ["text", "markdown", "discord", "html"]
FIGHT = """
game = "durps"
name = "Dock"
notes = "SECRET plan"
combatants = [
  { character = "Ash" },
  { name = "@everyone", notes = "SECRET weakness" },
  { name = "SECRET spy", hidden = true },
]
"""


@pytest.fixture
def game(folder):
    sheet(folder, rest='skills = { CQC = 2 }\nmotivation = "Revenge."\nnotes = "SECRET past"')
    game = folder.fight(FIGHT)
    game("mobility dice 6 1", "attack @everyone close", "SECRET spy: damage 1", "resolve dice 6 1")
    game("mobility dice 6 1", "attack @everyone long", "resolve dice 1 6")
    return game("note SECRET thought")


def shown(folder, *arguments):
    done = folder.run("show", *arguments)
    assert done.status == 0, done.err
    return done.out


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("what", ["Ash", "test", "test --recap", "test --round 1"])
def test_nothing_hidden_is_in_what_players_get(folder, game, format, what):
    arguments = [*what.split(), "--format", format]
    for more in ([], ["--json"]):
        assert "SECRET" not in shown(folder, *arguments, "--players", *more)
        assert ("SECRET" in shown(folder, *arguments, *more)) == (format != "discord")


@pytest.mark.parametrize("what", ["test", "test --recap", "test --json"])
def test_players_get_their_own_sums_but_no_figures_of_an_npc(folder, game, what):
    text = shown(folder, *what.split(), "--players")
    assert "Ash wounds @everyone: 6 + CQC 2 = 8 v 1" in text
    assert "wounds Ash, Vitality 3 > 2: 6 v 1 + LRC 0 = 1" in text
    assert "CQC 0" not in text


def test_discord_gets_the_latest_round_in_which_players_saw_anything(folder, game):
    (message,) = folder.json("show", "test", "--format", "discord")["messages"]
    assert "### Round 2\n**Mobility**" in message
    assert "long range" in message
    assert "close quarters" not in message
    assert "@everyone" not in message


def test_a_recap_has_every_round_and_nothing_undone(folder, game):
    game("undo", "undo", "undo", "pass all", "end")
    text = shown(folder, "test", "--recap", "--players")
    assert text.index("Round 1\n") < text.index("close quarters") < text.index("Round 2\n")
    assert "long range" not in text
    assert "At the end" in text


def test_rounds_that_are_not_there_are_refused(folder, game):
    assert "no round 9" in folder.refusal("show", "test", "--round", "9")
    assert "no round 0" in folder.refusal("show", "test", "--round", "0")
    assert "only a fight" in folder.refusal("show", "Ash", "--recap")
    folder.write("encounters/later.toml", 'game = "durps"')
    assert "not been fought" in folder.refusal("show", "later", "--recap")


def test_the_rules_summary_is_this_campaigns(folder):
    rules = "[house_rules]\nattackers_can_be_attacked = true\nflat_difficulty = true"
    folder.write("campaign.toml", f'utility_skills = {{ HAK = "Hacking" }}\n{rules}')
    text = shown(folder, "durps", "--rules", "--format", "discord")
    assert "Hacking" in text
    assert "Only the attacked" in text
    assert not any(word in text for word in ("Arcana", "Saving Throw", "discord.gg"))
    assert "<https://techhenzy.com/durps/>" in text


@pytest.mark.parametrize("name", GAMES)
def test_every_game_exports_a_sheet_a_fight_and_its_rules(folder, name):
    folder.json("new", name, "--name", "Ash", "--seed", "1")
    folder.fight(f'game = "{name}"\ncombatants = [{{ character = "Ash" }}]')("Ash: mark dizzy")
    for format in FORMATS:
        assert "Ash" in shown(folder, "Ash", "--format", format)
        assert "Ash: dizzy" in shown(folder, "test", "--recap", "--format", format)
        assert len(shown(folder, name, "--rules", "--format", format)) > 800


def test_a_fault_in_the_settings_is_not_blamed_on_the_encounter(folder):
    folder.write("encounters/dock.toml", 'game = "durps"')
    folder.write("campaign.toml", "oops = 1")
    assert "derps: campaign.toml: unknown key" in folder.run("show", "dock").err


def test_one_key_shows_the_report_and_enter_copies_each_message_in_turn(folder, game):
    app = folder.keys("test").press("x")
    assert "Round 2" in app
    assert app.shell.clipboard == ""
    assert app.press("enter").shell.clipboard + "\n" == shown(folder, "test", "--format", "discord")
    messages = folder.json("show", "durps", "--rules", "--format", "discord")["messages"]
    app.press("l")
    assert [app.press("enter").shell.clipboard for _ in messages] == messages
    assert "Revenge." in app.press("s")
    assert "close quarters" in app.press("e").type("1\n")


def test_secrets_are_shown_only_when_asked_for_and_never_for_discord(folder, game):
    app = folder.keys("test").press("x", "f", "t", "enter")
    assert "SECRET" not in app.shell.clipboard
    assert "SECRET" in app.press("p", "enter").shell.clipboard
    assert "SECRET" not in app.press("d", "enter").shell.clipboard


@pytest.fixture
def long_game(game):
    return game(*(f"Ash: mark bruise {n}" for n in range(MOST_STEPS_AT_ONCE)))


def test_a_long_recap_is_built_between_keys(folder, long_game):
    app = folder.keys("test").press("x", "f", "t")
    assert "Reading the fight..." in app
    assert "Round 1" in app.finish_work()
    assert "Reading the fight..." not in app
    assert app.press("enter").shell.clipboard + "\n" == shown(
        folder, "test", "--recap", "--players"
    )
    assert "Revenge." in app.press("m", "s")
    assert "Revenge." in app.finish_work()


def test_copying_or_writing_early_gets_the_whole_recap_and_no_older_one(
    folder, long_game, monkeypatch
):
    monkeypatch.setattr("derps_tui.kit.page.SLICE_S", -1)  # a line to a slice
    app = folder.keys("test").press("x", "f", "t", "p")
    app.shell.work()
    assert "Reading the fight..." in app
    assert app.press("enter").shell.clipboard + "\n" == shown(folder, "test", "--recap")
    app.press("p", "w", "enter")
    assert folder.read("exports/dock-recap.txt") == shown(folder, "test", "--recap", "--players")


def test_a_long_recap_that_cannot_be_read_leaves_the_page_as_it_was(folder, long_game):
    steps = long_game.session().file.folder / "log" / "0001.toml"
    steps.write_text(steps.read_text().replace('action = "mobility"', "action = 1", 1))
    app = folder.keys("test").press("x", "s")
    before = app.text
    assert "is damaged" in " ".join(app.press("f", "t").finish_work().text.split())
    assert app.press("up").text == before
    assert app.press("f", "enter").shell.clipboard == ""


def test_a_file_is_written_and_never_over_another(folder, game, tmp_path):
    app = folder.keys()
    app.shell.open(Characters(app.shell))
    app.press("x", "h", "w", "enter", "w", "enter")
    page = shown(folder, "Ash", "--format", "html", "--players")
    assert folder.read("exports/ash.html") == folder.read("exports/ash-2.html") == page
    assert "already exists" in app.press("m", "w").type("ash.html\n")
    assert "Could not" in app.press("escape", "w").type("x" * 300 + "\n")
    app.press("escape", "w").type(f"{tmp_path}/ash.md\n")
    assert (tmp_path / "ash.md").read_text().startswith("# Ash")
