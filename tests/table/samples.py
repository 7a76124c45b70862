"""For each game: a player's sheet, a weak foe, a hidden one, and what a win or a wound leaves."""

from typing import NamedTuple

import pytest

from derps_tui.games import GAMES


class Sample(NamedTuple):
    sheet: str
    foe: str
    lurker: str
    heading: str = ""
    settled: tuple[str, int] = ("vp", 1)  # after one point of damage and a victory


SAMPLES = {
    "derps": Sample(
        'strength = 9\nweapons = ["Sword"]',
        'strength = 3\nweapons = [{ name = "Nutcracker", damage = 1 }]',
        "strength = 8",
        "[map]\nwidth = 6\nheight = 4",
    ),
    "dungeon-fantasy": Sample(
        'strength = 9\nweapons = ["Spear"]\nprofessions = ["Adept"]\nlevels = 2\n'
        'spells = ["Bend Fate"]',
        'strength = 3\nweapons = [{ name = "Nutcracker", damage = 1 }]',
        "strength = 8",
    ),
    "durps": Sample(
        "skills = { CQC = 6, LRC = 6, MOB = 6 }",
        "vitality = 2\nskills = { MED = 1 }",
        "skills = { CQC = 4 }",
        settled=("wounds", 1),
    ),
    "derp": Sample(
        '[[traits]]\nname = "Brawler"\nprimary = "Training"\nsecondary = ["Generic"]',
        'traits = [{ name = "Nutcracker", primary = "Training", secondary = ["Generic"] }]',
        "",
        'stages = ["Yard", "Loft"]',
        ("wounds", 1),
    ),
}
every_game = pytest.mark.parametrize("game", GAMES)


def sheet(game, name="Ann"):
    return f'game = "{game}"\nname = "{name}"\nnotes = "Is a spy"\n{SAMPLES[game].sheet}\n'


def encounter(game, lurker=True):
    """The hidden one comes first, so that everyone's id depends on it."""
    sample = SAMPLES[game]
    hidden = f'[[combatants]]\nname = "Lurker"\nhidden = true\n{sample.lurker}\n' * lurker
    return (
        f'game = "{game}"\nname = "Ford"\nnotes = "An ambush"\n{sample.heading}\n{hidden}'
        f'[[combatants]]\nname = "Orc"\nnotes = "Takes bribes"\n{sample.foe}\n'
    )
