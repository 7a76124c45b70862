"""Those in one room are named together when its door opens."""

CELL = """game = "derps"
combatants = [
  { name = "Ann", player = true, strength = 6, at = "B1" },
  { name = "Orc", strength = 3, at = "D1", count = %d },
  { name = "Goblin", strength = 3, at = "E1" },
]
[map]
width = 5
height = 1
doors = ["C1"]
"""


def test_copies_are_numbered_from_one(folder):
    fight = folder.fight(CELL % 2)("open C1")
    assert sorted(fight.names) == ["Ann", "Goblin", "Orc 1", "Orc 2"]


def test_nobody_takes_the_name_of_one_who_was_renamed(folder):
    fight = folder.fight(CELL % 2)("Orc 2: remove", "Goblin: set name Orc", "open C1")
    assert len(set(fight.names)) == 3
