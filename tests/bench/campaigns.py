"""The small and the large campaign that the benchmarks play in."""

from tests.helpers import Folder

FIGHTERS = {
    "derps": 'strength = 30\nweapons = ["Sword", "Bow"]\narmor = ["Leather"]',
    "dungeon-fantasy": 'strength = 30\nancestry = "Dwarf"\nprofessions = ["Warrior", "Adept"]\n'
    'levels = 9\nspells = ["Sleep", "Charm"]\nweapons = ["Mace"]\narmor = ["Shield"]',
    "durps": "skills = { CQC = 2, MED = 2 }\nvitality = 30",
    "derp": 'traits = [{ name = "Quick", primary = "Attribute", secondary = ["Generic"] }]',
}
NAMES = "Ann Bo Cass Dov Edda Fen Gil Hux Ilse Jory".split()


def build(path, characters, combatants, steps):
    """Sheets in all four games, an encounter for each, and `long`, a fight of that many steps."""
    folder, games = Folder(path), list(FIGHTERS)
    for n in range(characters):
        name, game = f"{NAMES[n % 10]} {n}", games[n % 4]
        text = f'game = "{game}"\nname = "{name}"\n{FIGHTERS[game]}\n'
        folder.write(f"characters/{name.lower().replace(' ', '-')}.toml", text)
    for name, game, size in [*((game, game, combatants) for game in games), ("long", "derps", 12)]:
        sides = (
            f'[[combatants]]\nname = "{kind}"\nplayer = {player}\ncount = {size // 2}\n'
            f"{FIGHTERS[game]}\n"
            for kind, player in [("Guard", "true"), ("Goblin", "false")]
        )
        folder.write(f"encounters/{name}.toml", f'game = "{game}"\n' + "".join(sides))
    session = folder.fight(name="long").session()
    for step in range(steps):
        session.submit(["test hard", "pass", "pass"][step % 3])
    return folder
