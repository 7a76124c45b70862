"""Change any private field of an NPC, play to the same outcomes, and players read the same."""

import pytest
from msgspec import inspect, structs

from derps_tui.core.log import plain
from derps_tui.games import GAMES, game_named
from derps_tui.games.derp.rules.state import Approach
from derps_tui.games.derps.rules.gear import Bonus
from derps_tui.games.dungeon_fantasy.character.perks import Companion
from derps_tui.games.dungeon_fantasy.rules.spells import Enchantment
from tests.contract.tiny import rules as tiny_rules
from tests.contract.tiny.game import GAME as TINY
from tests.contract.twins import Twin, Twins
from tests.helpers import Folder


def more(number):
    return (number or 0) + 1


def flipped(value):
    return not value


def becomes(value):
    return lambda _: value


def each(**changes):
    """Of a list of gear, spells or traits."""
    return lambda items: [
        structs.replace(
            item, **{key: change(getattr(item, key)) for key, change in changes.items()}
        )
        for item in items
    ]


def another(name):
    return f"Other {name}"


# For each private field, the ways in which it is changed. A game's new field must come here.
CHANGES = {
    "kind": [becomes("Spy")],
    "real_dice": [flipped],
    "notes": [becomes("Takes bribes")],
    "handle": [becomes("@orc")],
    "sheet": [becomes("warlord")],
    "sheet_id": [becomes("1234")],
    "overridden": [becomes(["money"])],
    "arrived": [becomes({"state": "dead"})],
    "outcome": [becomes("rich")],
    # DERPS and Dungeon Fantasy
    "strength": [lambda strength: strength - 1],
    "max_strength": [more],
    "weapons": [each(name=another), each(to_hit=more), each(damage=more, range=more)],
    "armor": [each(name=another), each(defense=more), each(to_hit=more)],
    "bonuses": [becomes([Bonus(to, 1, "Blessing")]) for to in ("to_hit", "defense", "speed")],
    "two_blows": [flipped],
    "slips_away": [flipped],
    "own_weapons": [becomes(["Rifle"])],
    "own_armor": [becomes(["Plate Mail"])],
    "first_kit": [becomes({"money": 3})],
    "core_sheet": [flipped],
    "companion": [becomes(Companion("Familiar", 2))],
    "is_companion": [flipped],
    "beast": [becomes(3)],
    "companion_changed": [flipped],
    "levels": [more],
    "max_levels": [more],
    "fate": [becomes([3, 8])],
    "spells": [each(name=another), each(text=another), each(range=more)],
    "enchantments": [becomes([Enchantment("Sword", "drinks souls", 1)])],
    "serves_until": [becomes(500)],
    "summoner": [becomes(3)],
    "vp": [more],
    "money": [more],
    "ancestry": [becomes(["Elf"])],
    "professions": [becomes(["Thief"])],
    "equipment": [becomes(["Skeleton key"])],
    "tie": [more],
    "last_weapon": [becomes("Rock")],
    "last_target": [more],
    "last_range": [more],
    # DURPS
    "skills": [lambda ranks: {code: rank + 1 for code, rank in ranks.items()} | {"HAK": 1}],
    "wounds": [more],
    "vitality": [more],
    # DeRP
    "traits": [each(name=another), each(bonus=more), lambda traits: traits[:1]],
    "spent": [becomes(["Poison Ring"])],
    "lost": [becomes(["Poison Ring"])],
    "last_approach": [becomes(Approach(using=("Wiry",)))],
    "checked_in": [more],
    "arrived_out": [flipped],
    # Tiny
    "might": [more],
}
EXCUSED = {
    "player": "With it they are no NPC.",
    "hidden": "Players see whether someone is there. The table's tests compare with and without.",
    "unseen": "Only the hidden have it.",
    "beyond_the_edge": "Only the hidden have it.",
    "undiscovered": "Only the hidden have it.",
    "lurks": "Only the hidden have it.",
    "put_at": "It is a hex in which players have seen them.",
    "stride": "Players see how far someone goes, and whether they had to run.",
    "seat": "Only a player's character has one.",
    "bruises": "In Tiny each number of bruises is its own word of health, which players may read.",
}

GEAR = 'weapons = ["Sword", "Bow"], armor = ["Chainmail"], money = 40'
GEAR += ', equipment = [{ name = "Salve", heals = 1, price = 2, count = 30 }]'
MAGIC = (
    'professions = ["Adept"], levels = 6, spells = ["Charm", "Sleep", "Bend Fate", "Raise Dead"]'
)
TRAITS = """traits = [
  { name = "Wiry", primary = "Attribute", secondary = ["Generic"], initiative = true },
  { name = "Werewolf", primary = "Attribute", secondary = ["Generic", "Random"] },
  { name = "Poison Ring", primary = "Possession", secondary = ["Generic", "Single-Use"] },
]"""
BLEEDING = 'wounds = 1, conditions = ["bleeding"]'
# The encounter's own keys; then Ann's, Orc's and everyone else's.
CASTS = {
    "derps": (
        "map = { width = 6, height = 5 }",
        f'strength = 9, {GEAR}, at = "B2"',
        f'strength = 7, {GEAR}, at = "C2"',
        "strength = 4",
    ),
    "dungeon-fantasy": (
        "",
        f"strength = 9, {GEAR}, {MAGIC}",
        f"strength = 7, {GEAR}, {MAGIC}",
        "strength = 4",
    ),
    "durps": (
        "",
        "vitality = 6, skills = { CQC = 2 }",
        "vitality = 9, skills = { MOB = 1, CQC = 1, LRC = 1, PER = 1 }",
        "vitality = 2",
    ),
    "derp": ('stages = ["Yard", "Loft"]', TRAITS, f"{BLEEDING}, {TRAITS}", BLEEDING),
    "tiny": ("", "might = 1", "might = 1", "might = 2"),
}


def encounter(game):
    heading, ann, orc, others = CASTS[game.id]
    return f"""game = "{game.id}"\n{heading}\ncombatants = [
        {{ name = "Ann", player = true, {ann} }},
        {{ name = "Orc", {orc} }},
        {{ name = "Bo", player = true, {others} }},
        {{ name = "Imp", {others} }},
        {{ name = "Lurker", hidden = true, {others} }},
    ]"""


def private_fields(game):
    fight = {field.name: field.type for field in inspect.type_info(game.turns.fight_type).fields}
    combatant = fight["combatants"].item_type.cls
    return [field for field in combatant.__struct_fields__ if field not in combatant.PUBLIC]


def twins(path, game, field, change, seed):
    def alter(orc):
        before = getattr(orc, field)
        setattr(orc, field, change(before))
        assert getattr(orc, field) != before

    first = Twin(Folder(path / "first"), encounter(game), lambda orc: None)
    return Twins(first, Twin(Folder(path / "second"), encounter(game), alter), seed)


def test_every_private_field_is_changed_or_excused(game):
    assert [field for field in private_fields(game) if field not in CHANGES | EXCUSED] == []


FIELDS = [
    (game.id, field)
    for game in [*map(game_named, GAMES), TINY]
    for field in private_fields(game)
    if field in CHANGES
]


@pytest.mark.parametrize(("game", "field"), FIELDS, indirect=["game"])
def test_players_cannot_tell_the_twins_apart(tmp_path, game, field):
    for number, change in enumerate(CHANGES[field]):
        fights = twins(tmp_path / str(number), game, field, change, f"{field} {number}")
        fights.run(30)
        assert fights.played.total() > 30


def test_a_leak_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(tiny_rules, "figure", lambda who, text: plain(f", Might {who.might}"))
    with pytest.raises(AssertionError, match=r"Orc is .*, Might 2"):
        twins(tmp_path, TINY, "might", more, 1).run(30)


def test_the_twins_play_every_verb(tmp_path, game):
    fights = twins(tmp_path, game, "notes", another, 1)
    fights.run(120)
    assert game.verbs.keys() - fights.played.keys() == set()
