"""The fight language and its completion."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derps_tui.core.completion import completions
from derps_tui.core.errors import Refusal
from derps_tui.core.language import parse, quoted
from derps_tui.core.text import clean
from tests.samples import ANN, ORC, derps


def named(*names):
    return derps(*(f"name = '{name}', strength = 5" for name in names))


def test_an_exact_name_beats_a_prefix_and_an_ambiguous_one_is_refused(folder):
    game = folder.fight(named("Daniel", "Dan", "Gómez", "龍"))(
        "dan: damage 1", "GO\u0301M: damage 2"
    )
    assert [c["strength"] for c in game.combatants] == [5, 4, 3, 5]
    assert "Daniel or Dan" in game.refuses("Da: damage 1")


@pytest.mark.parametrize(
    "name",
    [
        "Man with No Name",
        "dice",
        "Dr: Doom",
        "anyway",
        "odds",
        "pass",
        "7",
        'Bob "Knife" Lee',
        "a, b",
    ],
)
def test_any_name_works_in_quotes(folder, name):
    game = folder.fight(named("Ann", name))
    game(f"attack {quoted(name)} dice 9 1", f"{quoted(name)}: damage 1")
    assert game[name].strength == 3


def test_free_text_keeps_its_keywords(folder):
    game = folder.fight(derps(ANN))(
        "mark ready for anything for 2 rounds", "note he said: dice 3 anyway"
    )
    assert game["Ann"].conditions == ["ready for anything"]
    assert game.log[-1] == "Note: he said: dice 3 anyway"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("atack Orc", "did you mean attack"),
        ("attack", "Missing WHO"),
        ("attack Orc with", "Missing with WEAPON"),
        ("attack Orc with Swrod", "did you mean Sword"),
        ("attack Orc range far", "whole number"),
        ("attack Orc dice six", "faces"),
        ("end including ,", "Missing including"),
        ("pass now", 'Did not expect "now"'),
        ("damage 0", "from 1"),
        ("Ann:", "Say what to do"),
        ("odds pass", "no roll"),
        ("add 5000 Rat", "1,000"),
        ("add Rat at C4", "no map"),
        ("note " + "x" * 20_000, "10,000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_line_names_its_cause(folder, line, cause):
    assert cause in folder.fight(derps(ANN, ORC)).refuses(line)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("att", ["attack"]),
        ("attack o", ["attack Orc"]),
        ("attack Orc w", ["attack Orc with"]),
        ("attack Orc with b", ["attack Orc with Bow", "attack Orc with Bare Hands"]),
        ("attack Orc with bare h", ["attack Orc with Bare Hands"]),
        ("or", ["Orc:"]),
        ("Orc: test v", ["Orc: test very hard"]),
        ("Orc: set max", ["Orc: set max_strength"]),
    ],
)
def test_completion(folder, typed, completed):
    scene = folder.fight(derps(ANN, ORC)).session().scene()
    assert [typed[:start] + text for start, text in completions(typed, scene)] == completed


def test_any_line_is_parsed_or_refused(folder):
    scene = folder.fight(derps(ANN, ORC)).session().scene()
    words = [
        *scene.game.verbs,
        *'Ann Orc : , " “ dice ? anyway with for to 1 0 -1 ² ٣ odds'.split(" "),
    ]

    @given(st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=8).map(" ".join))
    def check(line):
        assert all(0 <= start <= len(line) for start, _ in completions(line, scene))
        with suppress(Refusal):
            assert parse(line, scene).verb in line.lower() or clean(line) != line

    check()
