"""Tiny: the least that a game can be. Everyone hits in turn, and the second bruise fells.

Characters    character.py
Fights        rules.py
"""

from derps_tui.core.about import About

ABOUT = About(
    id="tiny",
    title="Tiny",
    full_title="Tiny, an example game",
    line="One number, Might, and a d6.",
    credit="Tiny was made up for the tests.",
    house_rules={"glass_jaws": "A hit gives two bruises."},
)
