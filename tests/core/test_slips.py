"""What people type between battles, near enough to the language to be read or put right."""

import pytest

from tests.helpers import Adventure


@pytest.fixture
def game(folder):
    for name in ("Ann", "Bo"):
        folder.write(f"characters/{name}.toml", f'game = "derps"\nname = "{name}"\nstrength = 6')
    folder.write("encounters/crypt.toml", 'game = "derps"\nname = "Crypt"')
    return Adventure(folder)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("add Orc side nuetral", "did you mean neutral?"),
        ("add Orc side foe", "did you mean foes?"),
        ("Ann: set side neutrals", "did you mean neutral?"),
        ("add a dozen orcs", "How many?"),
        ("add thirteen Orcs", "How many?"),
        ("Ann, Bo damage 2", "Ann, Bo: damage"),
        ("Ann: remove Bo", 'Did not expect "Bo"'),
    ],
)
def test_a_slip_is_refused_with_its_mend(game, line, mend):
    assert mend in game.refuses(line)


def test_any_other_side_is_new_and_so_is_a_quoted_one(game):
    game('Ann: set side "foe"', "Bo: set side pirates")
    assert [who["side"] for who in game.combatants] == ["foe", "pirates"]


def test_plain_english_is_read(game):
    game("go to Crypt", "wait for 10 minutes", "rest for 1 hour", "remove Bo")
    assert (game.place, game.seconds, game.names) == ("Crypt", 4200, ["Ann"])
