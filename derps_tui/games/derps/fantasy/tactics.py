"""When the app casts a spell: Sleep, or Bend Fate. The other spells need a referee's judgement."""

from derps_tui.core.dice import chance_to_beat
from derps_tui.games.derps.attacks import hexes_between
from derps_tui.games.derps.fantasy.casting import cast_spell, spell_rolls
from derps_tui.games.derps.magic import Spell
from derps_tui.games.derps.sizing_up import POOR_CHANCE, Prospect, opponents
from derps_tui.games.derps.state import DerpsScene, Fighter

SLEEPER = 0.6  # what a foe asleep is worth, beside one felled
FATE_LEVEL = 3


def known(who: Fighter, effect: str) -> Spell | None:
    return next((spell for spell in who.spells if spell.effect == effect), None)


def chance_of_sleep(who: Fighter, foe: Fighter, hexes: int) -> float:
    return chance_to_beat(*spell_rolls(who, foe, hexes)) if foe.alert else 0


def try_a_spell(scene: DerpsScene, who: Fighter, blow: Prospect) -> bool:
    """Cast one if it would do more than the best blow. Says whether it did."""
    sleep, fate = known(who, "sleep"), known(who, "fate")
    if sleep and (targets := _to_put_to_sleep(scene, who, sleep, blow)):
        level = next(n for n in range(1, who.levels + 1) if sleep.most_targets(n) >= len(targets))
        cast_spell(scene, who, sleep, level, targets)
        return True
    spare = min(FATE_LEVEL, who.levels) if not sleep else int(who.levels > 1)
    if fate and spare and not who.fate and blow.chance < POOR_CHANCE:
        cast_spell(scene, who, fate, spare, [who] if fate.most_targets(spare) else [])
        return True
    return False


def _to_put_to_sleep(
    scene: DerpsScene, who: Fighter, sleep: Spell, blow: Prospect
) -> list[Fighter]:
    """The likeliest to drop off, weighted towards the strong."""
    chances = []
    for foe in opponents(scene.fight, who):
        hexes = hexes_between(who, foe) or 0
        if hexes <= sleep.range and (chance := chance_of_sleep(who, foe, hexes)):
            chances.append((chance, foe))
    chances.sort(key=lambda each: -each[0] * each[1].strength)
    chosen = chances[: sleep.most_targets(who.levels)]
    worth = SLEEPER * sum(chance for chance, _ in chosen)
    return [foe for _, foe in chosen] if worth > blow.worth else []
