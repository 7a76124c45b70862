"""The formula reader, against Python's own arithmetic and against anything at all."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derps_tui.core.errors import Refusal
from derps_tui.games import game_named
from derps_tui.games.derp import DerpSettings
from derps_tui.games.derp.character.keywords import (
    names_in,
    read_campaign_keywords,
    read_formula,
    read_value,
)
from derps_tui.games.derp.screens.draft import Draft, read_draft
from derps_tui.games.derp.tables.library import DerpLibrary

VALUES = {"A": "3/5", "Sea Lore": "1/3", "B-2": "100", "龍": "0"}
LIBRARY = DerpLibrary(game_named("derp"), DerpSettings(VALUES))
formulas = st.recursive(
    st.sampled_from(list(VALUES)),
    lambda part: (
        st.tuples(part, st.sampled_from(["*", " + "]), part).map("".join) | part.map("({})".format)
    ),
    max_leaves=8,
).filter(lambda text: text.count("(") <= 10)


def read(text):
    return read_formula(text, LIBRARY.keyword)


@given(formulas)
def test_a_formula_is_worth_what_python_makes_it(text):
    python = text
    for name, value in VALUES.items():
        python = python.replace(name, f"f('{value}')")
    assert read(text).worth == eval(python, {"f": Fraction})
    assert read(read(text).text) == read(text)


@given(st.lists(st.sampled_from([*VALUES, *"()*+×, /0", "sea", "\x1b"])).map("".join))
def test_anything_is_read_or_refused(text):
    with suppress(Refusal):
        assert read(text).worth >= 0
    draft = read_draft(text, LIBRARY)
    assert bool(draft.fault) == bool(draft.unread)


@given(formulas, st.sampled_from(list(VALUES)))
def test_unticking_a_keyword_leaves_a_sound_formula_of_the_rest(text, keyword):
    draft = Draft(campaign=text)
    draft.drop(keyword)
    left = [name for name in names_in(text) if name != keyword]
    assert (names_in(read(draft.campaign).text) if draft.campaign else []) == left


def test_unticking_a_factor_does_not_turn_a_sum_into_a_product():
    draft = Draft(campaign="B-2 + A * Sea Lore")
    draft.drop("A")
    assert draft.campaign == "B-2 + Sea Lore"


@pytest.mark.parametrize("name", ["Stigma", "Compulsive", "Posession", "initiative"])
def test_a_campaign_keyword_with_a_rulebook_name_stays_the_campaigns(folder, name):
    folder.write("campaign.toml", f"[keywords]\n{name} = 1")
    library = folder.campaign.library(game_named("derp"))
    text = Draft("Training", name).text(library)
    assert read_draft(text, library) == Draft("Training", f"({name})")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(" * 5000 + "A" + ")" * 5000, "at most 10 deep"),
        ("A*" * 5000 + "A", "at most 20"),
        ("(A", "a ) is missing"),
        ("A)", "closes nothing"),
        ("()", "missing before )"),
        ("A *", "missing at the end"),
        ("A ** A", "missing before *"),
        ("A (A)", "* or + is missing"),
        ("A * 2", 'Unknown campaign keyword "2"'),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_formula_says_what_is_wrong(text, reason):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert reason in str(refusal.value)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    "text", ["1/0", "0/0", "9" * 5000, "1e999", "nan", "-1/5", "101", "3/5/5", "", "٣/٥", "1_0"]
)
def test_a_bad_value_is_refused(text):
    with pytest.raises(Refusal):
        read_value(text, "Art")


@pytest.mark.parametrize(
    "table", [{"C++": "1"}, {"a, b": "1"}, {"": "1"}, {"a b": "1", "A-B": "1"}]
)
def test_a_keyword_that_no_formula_could_name_is_refused(table):
    with pytest.raises(Refusal):
        read_campaign_keywords(table)
