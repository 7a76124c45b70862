"""DERPS Dungeon Fantasy, by dozens: an expansion of `games.derps`.

Character Creation              character.creation, character.sheet
Ancestry, Professions           character.perks, rules.joining
Gear: Weapons, Armor, Equipment tables/dungeon-fantasy.toml, rules.joining
The Magic System, Spell Levels  rules.casting
Armor (and spells)              rules.casting
Recharging                      rules.effects
Enchantment                     rules.casting, rules.joining
Victory and Advancement         character.sheet
Appendix: Spells                rules.spells, rules.casting, rules.effects
"""

from typing import Annotated

from msgspec import Meta, Struct

from derps_tui.core import about, limits


class FantasySettings(Struct, kw_only=True):
    starting_money: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 0


ABOUT = about.About(
    id="dungeon-fantasy",
    title="Dungeon Fantasy",
    full_title="DERPS Dungeon Fantasy",
    line="DERPS with ancestries, professions and twenty spells.",
    credit="DERPS and DERPS Dungeon Fantasy are by dozens.",
    expands=("derps",),
    house_rules={
        "damage_can_be_zero": "Penalties can cut damage to 0.",
        "failed_enchantment_recharges": "A failed enchantment's Levels come back.",
    },
    settings_type=FantasySettings,
)
