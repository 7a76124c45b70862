"""What players learn of NPCs from magic, pins and previews."""

import pytest

from derps_tui.core import commands
from derps_tui.core.actions import act
from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, for_players
from derps_tui.core.view import publish, view_for
from tests.fantasy.stage import adept, npc, stage

MAP = {"width": 12, "height": 8}


def seen(game):
    session = game.session()
    return view_for(session.game, session.view.fight, Viewer.PLAYERS)


@pytest.mark.parametrize(
    "cast", ["Charm level {} on Ann dice 10 1", "Hover level {}", "Pit level {}"]
)
def test_an_npcs_spell_does_not_tell_its_level(folder, cast):
    witch = adept("Charm", "Hover", "Pit", name="Witch", strength=9, player=False, at="B2")
    game = stage(folder, witch, npc("Ann", player=True, at="D2"), map=MAP)("pass all")
    published = []
    for level in (1, 2):
        session = game("cast " + cast.format(level)).session()
        published.append(publish(session.game, session.view.fight, Viewer.PLAYERS))
        assert not seen(game).fight.combatants[0].marks
        assert "round" not in str(seen(game).survey())
        game("undo")
    assert published[0] == published[1]


def test_the_referee_still_sees_how_long_an_npcs_pit_lasts(folder):
    witch = adept("Pit", name="Witch", strength=9, player=False, at="B2")
    game = stage(folder, witch, npc("Ann", player=True, at="D2"), map=MAP)("pass all", "cast Pit")
    assert "for 60 rounds" in str(game.session().view.survey())
    assert not game("wait 10 minutes").session().view.fight.map.features


def test_players_are_not_told_whether_an_npc_is_pinned(folder):
    ann, monk = npc("Ann", player=True, at="B2"), npc("Monk", professions=["Monk"], at="B2")
    view = seen(stage(folder, ann, monk, map=MAP))
    assert [list(view.row(who).status) for who in view.fight.combatants] == [["pinned by Monk"], []]


def test_a_seat_learns_no_spells_name_from_a_refusal(folder):
    session = stage(folder, adept("Sleep"), npc()).session()
    scene, said = session.scene(), set()
    scene.seat = scene.fight.combatants[0]
    for start in ("Teleki", "Telekz"):
        with pytest.raises(Refusal) as refusal:
            commands.preview(scene, act("cast", spell=start))
        said.add(for_players(refusal.value, Viewer.PLAYERS).replace(start, "it"))
    assert said == {"Pip does not know it: they have Sleep."}


def test_a_chance_that_depends_on_any_npc_is_kept_from_players(folder):
    rivals = [npc(f"Rival {letter}", player=True, side="foes") for letter in "ABCDEFGHIJKL"]
    pip = adept("Sleep", levels=13, strength=9)
    scene = stage(folder, pip, *rivals, npc()).session().scene()
    sleep = act("cast", spell="Sleep", level=13, targets=scene.fight.combatants[1:])
    for action in (sleep, act("test", difficulty="easy", side="foes")):
        preview = commands.preview(scene, action)
        assert preview.told(Viewer.PLAYERS).chance is None
        assert preview.told(Viewer.REFEREE).chance is not None


def test_only_a_players_rolled_strength_is_public(folder):
    session = stage(folder, adept(), npc())("add Zed player", "add Orc").session()
    log = [entry.text for entry in session.log(20, Viewer.PLAYERS)]
    assert [text.split()[0] for text in log if "rolls Strength" in text] == ["Zed"]
