"""DERPS, by dozens, after TWERPS by Jeff and 'Manda Dee.

Character Creation, Strength    character.sheet
Time and Distance Scale         map.hexes, game
Movement                        rules.movement, map.paths
Order of Movement and Attack    rules.turns
Movement Restrictions           map.paths, rules.turns
Combat                          rules.attacks
Other Actions                   rules.saving_throws, rules.harm
Damage, Healing                 rules.harm, rules.turns
Weapons, Armor                  rules.gear, rules.joining, tables/core.toml
Multiple Characters in Melee    rules.turns
How to Do Everything            rules.saving_throws
Adventures                      rules.joining, map.placement, tables/bestiary.toml
Victory and Advancement         rules.turns, character.sheet
"""

from derps_tui.core.about import About

ABOUT = About(
    id="derps",
    title="DERPS",
    full_title="DERPS: Dozens's Excellent Role-Playing System",
    line="One attribute, Strength, and a d10 against a d10.",
    credit="DERPS is by dozens, after TWERPS by Jeff and 'Manda Dee.",
    house_rules={
        "flat_difficulty": "A Saving Throw's Difficulty rolls no die.",
        "players_move_last": "On a tie, players move after NPCs.",
        "everyone_pinned": "Any standing foe in your hex pins you.",
    },
)
