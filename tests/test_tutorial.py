"""The demo adventure plays as the tutorial says, by the keys in its table."""

import re

from tests.test_docs import text_of

NAMED_KEYS = {"Esc": "escape", "Enter": "enter", "Tab": "tab"}


def tutorial_keys():
    rows = re.findall(r"^\|[^|]*\| (`.*?`) \|", text_of("tutorial.md"), re.MULTILINE)
    return [keys for row in rows for keys in re.findall(r"`(.*?)`", row)]


def test_the_tutorial_leads_from_the_village_to_a_battle_in_the_nave(folder):
    app = folder.keys()
    app.type("da")
    assert "Fen village" in app
    for keys in tutorial_keys():
        app.press(NAMED_KEYS[keys]) if keys in NAMED_KEYS else app.type(keys)
    fight = app.shell.page.view.fight
    in_sight = {who.name: who for who in fight.combatants if not who.hidden}
    assert list(in_sight) == ["Bryn", "Odo", "Wren", "Goblin 1", "Goblin 2", "Goblin 3"]
    assert (fight.place, fight.round, fight.phase) == ("Sunken chapel", 1, "move")
    assert in_sight["Odo"].money == 60 - 23


def test_the_demo_adventure_is_sound_and_goes_on_from_where_it_stopped(folder):
    app = folder.keys()
    app.type("daGmar").press("enter")
    app.shell.open_demo("adventure")
    assert app.shell.page.view.fight.place == "Marsh road"
    assert folder.json("check", "--campaign", "demo-adventure")["problems"] == []
