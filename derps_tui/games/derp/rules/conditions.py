"""The wound ladder and the other conditions: their names and their effects."""

from derps_tui.core.errors import Refusal
from derps_tui.core.text import fold, valid_name

LEVELS = ("unhurt", "wounded", "severely wounded", "mortally wounded")
MORTAL = 3
PHYSICAL, MENTAL = (0, -1, -2, -2), (0, 0, -1, -1)  # by wounds
BLEEDING, UNCONSCIOUS, DISABLED, DEAD = "bleeding", "unconscious", "disabled", "dead"
PARTS = ("eyes", "arm", "leg", "hand", "ears")
USUAL = (BLEEDING, UNCONSCIOUS, *(f"{DISABLED} {part}" for part in PARTS))
EFFECTS = {
    "Wounded": "-1 physical",
    "Severely wounded": "another -1 physical; -1 mental",
    "Mortally wounded": "Easy check or faint; if out, die",
    "Bleeding out": "Easy check or one more wound",
    "Disabled": "using it takes a natural 12",
    "Unconscious": "no actions",
    "Dead": "out of the story",
}


def condition_named(text: str) -> str:
    """The rules' spelling, or the referee's own words. A slip must not cost a survival check."""
    name = valid_name(text)
    first, _, part = fold(name).partition(" ")
    if fold(name) in (BLEEDING, "bleeding out"):
        return BLEEDING
    if fold(name) in (UNCONSCIOUS, DEAD, *LEVELS[1:]) or (first == DISABLED and part):
        return fold(name)
    if first == DISABLED:
        raise Refusal('Say which part is disabled, as in "disabled eyes".')
    from difflib import get_close_matches

    close = get_close_matches(first, (BLEEDING, UNCONSCIOUS, DISABLED), 1, 0.85)
    if meant := [BLEEDING] if first.startswith("bleed") else close:
        raise Refusal(f'Unknown condition "{name}": did you mean {meant[0]}?')
    return name


def disabled_parts(conditions: list[str]) -> list[str]:
    return [name.partition(" ")[2] for name in conditions if name.startswith(DISABLED + " ")]


def penalties(wounds: int) -> str:
    return f"physical {PHYSICAL[wounds]}, mental {MENTAL[wounds]}"
