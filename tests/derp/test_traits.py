"""Keywords, prices and sheets. The figures are the rulebook's."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from derps_tui.core.errors import Refusal
from derps_tui.games import game_named
from derps_tui.games.derp.character.keywords import STARTER_KEYWORDS, decimal
from derps_tui.games.derp.character.traits import Trait, read_trait, write_trait
from tests.derp.samples import KEYWORDS, sheet

PRIMARY = {
    "Status": (75, 0), "Training": (50, 1), "Education": (25, 1), "Aptitude": (25, 1),
    "Possession": (50, 0), "Asset": (25, 0), "Ally": (25, 0), "Background": (50, 0),
    "Attribute": (100, 1),
}  # fmt: skip
FIFTHS = {
    "Locale-Dependent": 3, "Time-Dependent": 3, "Specific": 3, "Generic": 2, "High-Level": 7,
    "Involuntary": 3, "Stigma": 4, "Random": 2, "Single-Use": 2, "Disadvantage": -5,
}  # fmt: skip


def priced(folder, keys, keywords=KEYWORDS + "Always = 1\n"):
    folder.write("campaign.toml", keywords)
    sheet(folder, traits=f'traits = [{{ name = "It", {keys} }}]')
    return folder.json("show", "Vera")["traits"][0]


def refused(folder, keys):
    folder.write("campaign.toml", KEYWORDS)
    sheet(folder, traits=f'traits = [{{ name = "It", {keys} }}]')
    return folder.refusal("check")


@pytest.mark.parametrize("keyword", PRIMARY)
def test_each_primary_keyword_has_the_rulebooks_cost_and_bonus(folder, keyword):
    trait = priced(folder, f'primary = "{keyword}", campaign = "Always", location = "home"')
    assert (trait["cost"], trait["bonus"]) == PRIMARY[keyword]


@pytest.mark.parametrize("keyword", FIFTHS)
def test_each_secondary_keyword_has_the_rulebooks_value(folder, keyword):
    campaign = "" if keyword == "Generic" else "Always"
    keys = f'primary = "Attribute", campaign = "{campaign}", secondary = "{keyword}"'
    assert priced(folder, keys)["cost"] == 20 * FIFTHS[keyword]


def test_the_tables_hold_those_keywords_and_no_others(folder):
    tables = {t["name"]: t["rows"] for t in folder.json("tables", "--game", "derp")["tables"]}
    assert [row[0] for row in tables["Primary keywords"]] == list(PRIMARY)
    assert [row[:2] for row in tables["Secondary keywords"]] == [
        [name, f"{fifths}/5"] for name, fifths in FIFTHS.items()
    ]
    assert [row[1] for row in tables["Difficulties"]] == ["2", "4", "5", "7", "9", "11", "12"]
    assert len(tables["Conditions"]) == 7
    assert "Ours, not the rulebook's" in folder.run("tables", "starter", "--game", "derp").out


@pytest.mark.parametrize(
    ("keys", "cost", "bonus"),
    [
        ('primary = "Training", campaign = "Medicine * Animal"', 12, 1),
        ('primary = "Education", campaign = "Medicine + Animal"', 25, 1),
        ('primary = "Training", campaign = "Sea Lore + Medicine * Animal"', 22, 1),
        ('primary = "Training", campaign = "(sea  lore+MEDICINE)×animal"', 16, 1),
        ('primary = "Status", campaign = "Medicine", secondary = ["High-Level"]', 63, 0),
        ('primary = "Aptitude", campaign = "Medicine", secondary = ["Specific", "Stigma"]', 7.2, 1),
        ('primary = "Attribute", secondary = ["Generic", "high level", "Disadvantage"]', -56, -2),
        ('primary = "posession", secondary = ["Generic", "Compulsive"]', 12, 0),
        ('primary = "Attribute", secondary = ["Generic"], acquired = true', 0, 1),
    ],
)
def test_costs_are_exact(folder, keys, cost, bonus):
    trait = priced(folder, keys)
    assert (trait["cost"], trait["bonus"]) == (cost, bonus)


def test_a_cost_shows_every_digit_or_says_that_it_is_rounded():
    assert decimal(25 * Fraction(3, 5) ** 6) == "1.1664"
    assert decimal(Fraction(-1, 25)) == "-0.04"
    assert decimal(Fraction(50, 3)) == "about 16.667"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ('primary = "Training"', "second keyword"),
        ('primary = "Training", campaign = "Animal", secondary = "Generic"', "Generic is for"),
        ('primary = "Training", secondary = "Specific"', "Specific narrows"),
        ('primary = "Training", secondary = ["Involuntary", "Compulsive"]', "only once"),
        ('primary = "Ally", secondary = "Generic"', "needs a location"),
        ('primary = "Asset", secondary = "Generic"', "needs a location"),
        ('primary = "Trainig", secondary = "Generic"', "did you mean Training?"),
        ('primary = "Training", campaign = "Medecine"', "did you mean Medicine?"),
    ],
)
def test_a_forbidden_combination_names_the_trait_and_says_why(folder, keys, reason):
    message = refused(folder, keys)
    assert "vera.toml: It: " in message
    assert reason in message


@pytest.mark.parametrize("value", ['"3/5"', '" 3 / 5 "', "0.6", '"0,6"', '".6"', '"6/10"'])
def test_a_keywords_value_may_be_written_in_any_usual_way(folder, value):
    keys = 'primary = "Attribute", campaign = "Art"'
    assert priced(folder, keys, f"[keywords]\nArt = {value}")["cost"] == 60


def test_a_fault_in_the_keywords_is_blamed_on_campaign_toml(folder):
    sheet(folder, traits='traits = [{ name = "Vet", primary = "Training", campaign = "Art" }]')
    path = folder.write("campaign.toml", '[keywords]\nArt = "3/0"')
    for message in (folder.refusal("check", path), folder.refusal("show", "Vera")):
        assert "campaign.toml" in message
        assert "divided by zero" in message


def test_going_over_the_budget_is_shown_and_not_refused(folder):
    sheet(folder, "budget = 100")
    assert "126 of 100, 26 over" in folder.run("show", "Vera").out  # 28+40+42+16+4-24+20


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("wounds = 4", "from 0 to 3"),
        ('conditions = ["bleding"]', "did you mean bleeding?"),
        ('conditions = ["disabled"]', "which part"),
        ('conditions = ["Severely Wounded"]', "wounds = 2"),
        ('spent = ["Trik"]', "did you mean Trick?"),
    ],
)
def test_a_slip_on_a_sheet_is_refused_with_its_mend(folder, keys, reason):
    sheet(folder, keys)
    assert reason in folder.refusal("check")


@pytest.mark.parametrize("keywords", [{}, STARTER_KEYWORDS])
def test_a_random_character_is_legal_and_near_the_budget(folder, keywords):
    folder.write(
        "campaign.toml", "[keywords]\n" + "\n".join(f'{k} = "{v}"' for k, v in keywords.items())
    )
    for seed in range(15):
        assert 285 <= folder.json("new", "derp", "--seed", seed)["points"] <= 300
    assert folder.run("check").status == 0


def test_traits_can_be_given_and_changed_from_the_command_line(folder):
    folder.write("campaign.toml", KEYWORDS)
    made = folder.json(
        "new", "derp", "--name", "Vera", "--description", "A vet.",
        "--trait", "Vet: training, medicine * animal",
        "--trait", "Van: Asset, Generic, at the farm, by the gate", "--trait", "done",
    )  # fmt: skip
    assert (made["points"], made["traits"][1]["location"]) == (22, "the farm, by the gate")
    assert folder.json("advance", "Vera", "acquire", "Scar: Attribute, Generic")["points"] == 22
    assert folder.json("advance", "Vera", "lose", "van")["lost"] == ["Van"]
    assert "not a Possession" in folder.refusal("advance", "Vera", "lose", "Vet")
    assert "not a Single-Use" in folder.refusal("advance", "Vera", "spend", "Vet")
    assert folder.json("advance", "Vera", "recover", "Van")["lost"] == []


def test_resting_heals_nothing(folder):
    sheet(folder, 'wounds = 2\nconditions = ["bleeding"]')
    rested = folder.json("rest", "Vera")
    assert (rested["wounds"], rested["conditions"]) == (2, ["bleeding"])


def test_a_pack_adds_keywords_and_its_loss_breaks_no_sheet(folder):
    pack = folder.write(
        "packs/powers.toml",
        """game = "derp"
        primary = [{ name = "Power", cost = 150, bonus = 1 }]
        secondary = [{ name = "Tiring", value = "4/5" }]
        keywords = { Fire = "2/5" }
        [[creatures]]
        name = "Imp"
        traits = [{ name = "Hot", primary = "Power", campaign = "Fire" }]
        """,
    )
    keys = 'primary = "Power", campaign = "Fire", secondary = "Tiring"'
    assert priced(folder, keys)["cost"] == 48
    game = folder.fight('game = "derp"')("add Imp", "Imp: test 7 using Hot dice 6")
    assert game.last.totals == [7, 7]
    pack.unlink()
    assert priced(folder, keys)["cost"] == 48


awkward = st.text('ab :,"“”at', min_size=1, max_size=8).map(lambda t: " ".join(t.split()))


@given(awkward.filter(bool), awkward, st.sampled_from(["Stigma", "at sea", "Initiative", 'A: "b"']))
def test_any_trait_survives_being_written_on_one_line(folder, name, location, keyword):
    folder.write("campaign.toml", f"[keywords]\n'{keyword}' = 1")
    library = folder.campaign.library(game_named("derp"))
    trait = Trait(
        name=name, primary="Training", campaign=keyword, secondary=["Stigma"], location=location
    )
    assert read_trait(write_trait(trait, library), library) == trait


def test_two_campaign_keywords_on_a_line_must_be_joined(folder):
    folder.write("campaign.toml", KEYWORDS)
    library = folder.campaign.library(game_named("derp"))
    with pytest.raises(Refusal, match="Join campaign keywords"):
        read_trait("Vet: Training, Medicine, Animal", library)
