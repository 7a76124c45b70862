"""Twin dungeons that differ only in what the party has not seen give players the same."""

import pytest
import tomli_w
from msgspec import to_builtins

from derps_tui.core.errors import Refusal
from derps_tui.core.log import Viewer, for_players
from derps_tui.multiplayer import serving
from tests.helpers import Folder
from tests.map.builders import fighter, hero

PARTY = [hero("Ann", 6, "A2", weapons=["Bow"]), hero("Gil", 5, "A1")]
SEEN = [fighter("Orc", 3, "B3"), fighter("Orc", 2, "F2")]
ROOMS = [{"name": "Hall", "at": "A1"}, {"name": "Vault", "at": "G1", "notes": "Zanzibar"}]
SMALL = {
    "combatants": PARTY + SEEN,
    "rooms": ROOMS,
    "map": {"width": 8, "height": 4, "walls": ["D1-D4", "H1-H4", "A4-H4"], "doors": ["D2"]},
}
LARGE = {
    "combatants": [
        fighter("Ghast", 9, "J2", side="undead"),
        fighter("Orc", 4, "B6", count=3),
        *PARTY,
        *SEEN,
    ],
    "rooms": [{"name": "Cell", "at": "K1"}, *ROOMS, {"name": "Pit", "at": "A7"}],
    "map": {
        "width": 30,
        "height": 20,
        "walls": ["M1-M20", "A4-L4", "H4-H1", "D3", "D1"],
        "doors": [{"at": "H2", "secret": True}, "M2", {"at": "B4", "secret": True}, "D2"],
    },
}
BEHIND_THE_SCENES = [
    "add 2 Orc strength 3 at K2",
    "wall P5",
    "open M2",
    "lock B4",
    "Ghast: damage 1",
]
PROBES = [
    f"{verb} {place}"
    for verb in ("move", "open", "close")
    for place in ("B4", "B6", "H2", "J2", "M2", "M3", "F1", "Z20", "CZ99")
] + ["attack Ghast", "move toward Ghast", "attack Orc 3"]
PLAY = ["auto", "auto", "end", "explore", "party: move C2", "Ann: open D2", "party: move G2"]
PLAY += ["add Orc strength 1", "Ann: move E2", "Ann: close D2", "fight", "auto", "auto", "auto"]


def told(game, viewer):
    session, refusals = game.session(), []
    ann = next(who.id for who in session.fight.combatants if who.name == "Ann")
    for line in PROBES:
        try:
            session.submit(line, by=ann)
            session.submit("undo")
        except Refusal as error:
            refusals.append(for_players(error, viewer))
    shown = [game.folder.run("show", "test", "--players", *more).out for more in ([], ["--json"])]
    return to_builtins(serving.sight(session, viewer)), refusals, shown


@pytest.mark.parametrize("viewer", [Viewer.PLAYERS, Viewer.PLAYERS_WITH_NUMBERS])
def test_players_cannot_tell_the_twins_apart(tmp_path, viewer):
    small, large = (
        Folder(tmp_path / name).fight(tomli_w.dumps({"game": "derps", **table}))
        for name, table in (("small", SMALL), ("large", LARGE))
    )
    assert told(small, viewer) == told(large, viewer)
    for line in PLAY:
        small(line), large(line)
        if line == "explore":
            large(*BEHIND_THE_SCENES)
        assert (given := told(small, viewer)) == told(large, viewer), line
        assert "Zanzibar" not in str(given) and "Ann" in given[2][0]


@pytest.mark.parametrize("where", ["at B2", "at B2 toward C2"])
def test_a_conjured_wall_does_not_measure_the_unseen(tmp_path, where):
    magic = {"professions": ["Adept"], "levels": 4, "spells": ["Elemental Wall"]}
    logs = []
    for name, table in ("small", SMALL), ("large", LARGE):
        table = table | {"game": "dungeon-fantasy", "combatants": [PARTY[0] | magic, *SEEN]}
        game = Folder(tmp_path / name).fight(tomli_w.dumps(table))("end", "explore")
        game(f"Ann: cast Elemental Wall level 4 {where}")
        logs.append(game.folder.run("show", "test", "--players").out)
    assert logs[0] == logs[1] and "Elemental Wall appears" in logs[0]
