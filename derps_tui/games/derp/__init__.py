"""DeRP, the Descriptive Role-Playing System, by Evil Wizard.

Resolution in DeRP                  rules.difficulty, rules.rolls
Appearance Rolls                    rules.rolls
Spectacular Failures                rules.rolls
Defending                           rules.actions
Contesting Rolls                    rules.actions
Character creation in DeRP          character.creation, character.sheet
A Note About Traits and Keywords    character.traits, character.keywords
Keyword descriptions                character.keywords, character.sheet, tables/core.toml
Powers                              left to packs: tables.library
Actions in DeRP                     rules.actions
Actions under pressure              rules.turns, rules.state
Acquired traits                     rules.joining, character.sheet
Conditions                          rules.conditions, rules.harm
Wounds                              rules.harm
Rulings, not Rules                  core.fiat, and `anyway`
"""

from msgspec import Struct

from derps_tui.core.about import About


class DerpSettings(Struct):
    keywords: dict[str, str] = {}


def _check_settings(settings: DerpSettings) -> None:
    if settings.keywords:  # `fractions` is slow to import
        from derps_tui.games.derp.character.keywords import read_campaign_keywords

        read_campaign_keywords(settings.keywords)


ABOUT = About(
    id="derp",
    title="DeRP",
    full_title="DeRP: the Descriptive Role-Playing System",
    line="Characters are traits in words, priced by keywords; 2d6 against a difficulty.",
    credit="DeRP is by Evil Wizard.",
    house_rules={
        "ties_fail": "A roll equal to its target fails.",
        "initiative_once": "The first initiative order stands.",
        "wounds_hinder_survival": "Survival checks take the physical penalty.",
    },
    settings_type=DerpSettings,
    check_settings=_check_settings,
)
