"""When the app casts a spell: Sleep, or Bend Fate. The other spells need a referee's judgement."""

from functools import partial

from derps_tui.core import actions, dice, game
from derps_tui.games.derps.rules.attacks import hexes_between
from derps_tui.games.derps.rules.state import Fighter
from derps_tui.games.derps.tactics import choices
from derps_tui.games.derps.tactics.choices import POOR_CHANCE, Prospect, opponents
from derps_tui.games.dungeon_fantasy.rules.casting import spell_rolls
from derps_tui.games.dungeon_fantasy.rules.spells import Spell
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyFight, FantasyScene

SLEEPER = 0.6  # what a foe asleep is worth, beside one felled
FATE_LEVEL = 3


def choose(scene: FantasyScene, who: Adventurer | None) -> actions.Action:
    assert who
    if scene.fight.phase != "move":
        instead = partial(_a_spell, scene, who) if who.levels else None
        return choices.best_action(scene, who, instead)
    sleep = known(who, "sleep") if who.levels else None
    aim = (sleep.range, partial(chance_of_sleep, who)) if sleep else None
    return choices.best_move(scene, who, aim)


def playbook(fight: FantasyFight) -> game.Playbook:
    if not any(who.fills_space and (who.levels or who.summoner) for who in fight.combatants):
        return choices.playbook(fight)
    casting = any(who.levels for who in fight.combatants)
    habits = ["Adepts cast Sleep and Bend Fate, but no other spell"] * casting
    return choices.skirmish(fight, choose, *habits)


def known(who: Adventurer, effect: str) -> Spell | None:
    return next((spell for spell in who.spells if spell.effect == effect), None)


def chance_of_sleep(who: Adventurer, foe: Fighter, hexes: int) -> float:
    return dice.chance_to_beat(*spell_rolls(who, foe, hexes)) if foe.alert else 0


def _a_spell(scene: FantasyScene, who: Adventurer, blow: Prospect) -> actions.Action | None:
    """One that would do more than the best blow."""
    sleep, fate = known(who, "sleep"), known(who, "fate")
    if sleep and (targets := _to_lull(scene, who, sleep, blow)):
        level = next(n for n in range(1, who.levels + 1) if sleep.most_targets(n) >= len(targets))
        return actions.act("cast", spell=sleep.name, level=level, targets=targets)
    spare = min(FATE_LEVEL, who.levels) if not sleep else int(who.levels > 1)
    if fate and spare and not who.fate and blow.chance < POOR_CHANCE:
        targets = [who] if fate.most_targets(spare) else []
        return actions.act("cast", spell=fate.name, level=spare, targets=targets)
    return None


def _to_lull(scene: FantasyScene, who: Adventurer, sleep: Spell, blow: Prospect) -> list[Fighter]:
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
