"""Small encounters and sheets that many tests start from."""


def derps(*combatants):
    return 'game = "derps"\ncombatants = [' + ", ".join(f"{{ {c} }}" for c in combatants) + "]"


ANN = 'name = "Ann", player = true, strength = 5, weapons = ["Sword", "Bow"]'
ORC = 'name = "Orc", strength = 4, armor = "Chainmail"'


def party(folder):
    """Ann and Bo, who have sheets, against an Orc."""
    folder.write("characters/ann.toml", 'game = "derps"\nname = "Ann"\nstrength = 6\nvp = 5\n')
    folder.write("characters/bo.toml", 'game = "derps"\nname = "Bo"\nstrength = 4\n')
    return folder.fight(
        derps('character = "Ann"', 'character = "Bo"', 'name = "Orc", strength = 4')
    )
