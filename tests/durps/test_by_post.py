"""A moderator's fight: dice as they arrive, and posts for a channel."""

import pytest

from derps_tui.core.errors import Refusal
from derps_tui.export.posts import mention
from tests.durps.casts import sheet

DOCK = """
game = "durps"
name = "Dock"
combatants = [
  { name = "Jo", player = true, skills = { CQC = 2 }, handle = "jo_7" },
  { name = "Kael", player = true, skills = { LRC = 2 }, handle = "@everyone" },
  { name = "Sniper", vitality = 1, skills = { MOB = 1 } },
]
"""
DECLARED = ("mobility dice 6 5 1", "attack Sniper close", "support Jo")


@pytest.fixture
def game(folder):
    return folder.fight(DOCK)


def post(folder, *more):
    return "\n".join(folder.json("show", "test", "--format", "discord", *more)["messages"])


def test_those_who_tie_for_mobility_are_waited_for_again(game):
    game("Sniper: rolled 3", "Kael: rolled 6", "Jo: rolled 4")
    assert (game.phase, game.waiting) == ("mobility", ["Jo", "Sniper"])
    assert game("Sniper: rolled 1", "Jo: rolled 2").waiting == ["Jo", "Sniper"]
    assert game("Jo: rolled 1", "Sniper: rolled 1").order == ["Kael", "Sniper", "Jo"]


def test_mobility_uses_the_dice_given_so_far(game):
    assert game("Kael: rolled 6", "mobility dice 1 2").order == ["Kael", "Sniper", "Jo"]


def test_the_roll_is_made_when_the_only_one_still_owing_leaves(game):
    assert game("Jo: rolled 2", "Sniper: rolled 6", "Kael: remove").order == ["Sniper", "Jo"]


def test_a_pair_waits_for_its_supporter(game):
    assert game(*DECLARED, "Sniper: rolled 6", "Jo: rolled 1").waiting == ["Kael"]
    assert game("Kael: rolled 5").last.totals == [7, 6]


def test_an_npcs_die_is_private(folder, game):
    game("Sniper: rolled 4")
    seen = folder.json("show", "test", "--players")
    assert (seen["waiting"], seen["log"][-1]) == (["Jo", "Kael"], "Sniper rolls.")


def test_a_seat_types_its_die_only_if_it_may_and_never_picks_the_npcs_skill(game):
    session = game.session()
    for line in ("rolled 6", "Kael: rolled ?", "test CQC against Sniper using MED"):
        with pytest.raises(Refusal):
            session.submit(line, by=1)
    session.submit("rolled ?", by=1)
    assert game.waiting == ["Kael", "Sniper"]


def test_a_mobility_die_is_changed_once_and_before_anyone_declares(game):
    game("mobility dice 6 4 1")
    assert game("Jo: swap 1").order == ["Kael", "Sniper", "Jo"]
    assert "once" in game.refuses("Jo: reroll")
    assert game("Sniper: reroll dice 3 1 6").order == ["Sniper", "Kael", "Jo"]
    game("attack Jo close").refuses("Kael: reroll")


def test_a_post_is_for_a_reader(folder, game):
    game(
        "real everyone", "Kael: set wounds 2", "mobility dice 6 5 1", "attack Sniper close", "pass"
    )
    text = post(folder, "--round", "1")
    assert "**Mobility**\n1. Jo (6 + MOB 0 = 6)\n2. Kael (5 + MOB 0 = 5)\n3. Sniper (2)" in text
    assert text.count("Round 1") == 1
    game("resolve dice 1 6")
    text = post(folder)
    assert "**Sniper wounds Jo (2 Vitality left).**\n-# 6 v 1 + CQC 2 = 3" in text
    assert not any(words in text for words in ("Real dice", "is now", " > ", "@everyone"))


def test_only_the_handle_of_someone_waited_for_pings(folder, game):
    assert "@jo_7" in post(folder)
    game("Jo: rolled 3", "Kael: mark ask @jo_7")
    assert "@jo" not in post(folder)


@pytest.mark.parametrize("handle", ["@everyone", "here", "@Heretic", "<@&12>", "a @here", ""])
def test_a_handle_never_pings_a_crowd(handle):
    assert mention(handle) == ""


def test_a_post_has_only_what_is_new(folder, game):
    game("mobility dice 6 5 1")
    assert "Mobility" in post(folder, "--new")
    text = post(folder, "--new") + game("attack Sniper close").phase + post(folder, "--new")
    assert "Jo attacks Sniper" in text
    assert not any(words in text for words in ("Mobility", "Round", "Vitality", "Correction"))
    game("undo", "attack Sniper long")
    text = post(folder, "--new")
    assert text.index("Correction") < text.index("long range")


def test_the_deciding_round_is_the_one_reported(folder, game):
    game(*DECLARED, "resolve dice 6 1 1", "Sniper: fate taken")
    for _ in ("before the end", "after it"):
        for text in (post(folder), folder.run("show", "test", "--recap").out):
            assert "Jo wounds Sniper" in text
            assert "ound 2" not in text
        game("end") if game.phase != "over" else None


def test_the_rules_are_three_channels_with_the_campaigns_skills(folder):
    folder.write("campaign.toml", 'skill_descriptions = { Medicine = "leeches, mostly" }')
    messages = folder.json("show", "durps", "--rules", "--format", "discord")["messages"]
    titles = [message.split("\n")[0] for message in messages if message.startswith("## ")]
    assert titles == ["## Skill system", "## Character creation", "## Combat"]
    assert all(len(message) <= 2000 and message.count("\n") > 2 for message in messages)
    text = "\n".join(messages)
    assert all(words in text for words in ("leeches", "(PSY):** ", "Our rulings", "techhenzy"))


def test_a_sheet_in_a_chat_has_no_rank_0_skills(folder):
    sheet(folder, rest="skills = { CQC = 2 }")
    text = folder.run("show", "Ash", "--format", "discord").out
    assert "CQC" in text
    assert not any(words in text for words in ("LRC", "Utility"))


def test_the_roster_and_a_rest_for_everyone(folder):
    for name, rest in {"Ash": 'wounds = 2\nhandle = "@ash"', "Bo": 'state = "dead"'}.items():
        folder.write(f"characters/{name}.toml", f'game = "durps"\nname = "{name}"\n{rest}')
    text = folder.run("show", "--roster", "--format", "discord").out
    assert "2 wounds" in text
    assert "@ash" not in text
    assert folder.json("rest", "--all")["rested"] == ["Ash"]
    assert folder.json("show", "Ash")["wounds"] == 0
    assert folder.json("show", "Bo")["state"] == "dead"


def test_by_keys_and_who_is_waited_for_on_every_screen(folder, game):
    app = folder.keys("test").press("W", "k", "5", "W", "tab")
    assert "Waiting for Jo ─" in app
    home = folder.keys()
    assert "Dock  Jo" in home
    assert "waits: Jo" in home.press("f")


def test_a_half_rolled_test_is_left_to_be_played_by_post(folder, game):
    game("real players")
    app = folder.keys("test").press(":").type("Jo: test CQC against Kael\n").press("4", "W")
    assert "Waiting for Jo, Kael and Sniper" in app
    assert game("Kael: rolled 6").log[-1].startswith("Jo tests CQC against Kael and succeeds, with")


def test_the_choice_of_a_support_die_is_waited_for(folder, game):
    game(*DECLARED, "Sniper: rolled 6", "Jo: rolled 1")
    app = folder.keys("test").press("W", "k", "5")
    assert "take the support die?" in app
    assert "Waiting for **Jo** (@jo_7) to choose." in post(folder)
    assert "Jo wounds Sniper" in app.press("enter")
