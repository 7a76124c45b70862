"""Short ways to write the combatants and fights of these tests."""

import tomli_w

from derps_tui.play import opening

FANTASY = "dungeon-fantasy"


def adept(*spells, levels=3, name="Pip", strength=5, **more):
    keys = {"professions": ["Adept"], "levels": levels, "spells": list(spells), "player": True}
    return {"name": name, "strength": strength, **keys, **more}


def npc(name="Brute", strength=4, **more):
    return {"name": name, "strength": strength, **more}


def stage(folder, *combatants, game=FANTASY, **more):
    return folder.fight(tomli_w.dumps({"game": game, **more, "combatants": list(combatants)}))


def sheet(folder, name="Pip", strength=5, game=FANTASY, **more):
    keys = {"game": game, "name": name, "strength": strength, **more}
    return folder.write(f"characters/{name.lower()}.toml", tomli_w.dumps(keys))


def rows(folder, table, game=FANTASY):
    (found,) = folder.json("tables", table, "--game", game)["tables"]
    return found["rows"]


def tracking(adventure):
    keys = adventure.folder.keys()
    keys.shell.track(opening.open_adventure(keys.shell.campaign))
    return keys
