"""When the app casts a spell. Each effect has a plan, worth so many foes felled, as a blow is.

A spell with no mechanics needs a referee's judgement, and is never cast.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from derps_tui.core import limits
from derps_tui.core.actions import Action, act
from derps_tui.core.dice import chance_to_beat
from derps_tui.games.derps.map import rooms
from derps_tui.games.derps.map.hexes import distance, hex_name
from derps_tui.games.derps.map.paths import Ground, Reach
from derps_tui.games.derps.rules.attacks import hexes_between
from derps_tui.games.derps.rules.movement import pace, whereabouts
from derps_tui.games.derps.rules.state import PACIFY, SHROUD, Fighter
from derps_tui.games.derps.tactics.deeds import best_action
from derps_tui.games.derps.tactics.moves import best_move
from derps_tui.games.derps.tactics.prospects import POOR_CHANCE, Prospect, opponents, peril, size_up
from derps_tui.games.dungeon_fantasy.rules.casting import spell_rolls, wall
from derps_tui.games.dungeon_fantasy.rules.spells import Spell, quantity
from derps_tui.games.dungeon_fantasy.rules.state import Adventurer, FantasyScene

# What each is worth, beside a foe felled.
BEWITCHED = {"sleep": 0.6, "pacify": 0.9, "charm": 0.9}
SERVANT = 0.7  # as strong as the foes
SAVED = 0.3  # a friend who was about to fall
DELAY = 0.15  # a round for which a foe is kept away
FATE_LEVEL = 3


class Plan(Struct):
    worth: float
    level: int
    arguments: dict[str, Any] = {}


class Caster(Struct):
    scene: FantasyScene
    who: Adventurer
    blow: Prospect  # their best
    foes: list[Fighter]

    def friends(self, hexes: int) -> list[Adventurer]:
        """Those awake within so many hexes, less the caster."""
        fight, who = self.scene.fight, self.who
        near = (c for c in fight.combatants if c.side == who.side and c is not who and c.alert)
        near = (c for c in near if (hexes_between(who, c) or 0) <= hexes)
        return [c for c in near if not rooms.cut_off(fight, who, c)]

    def level_for(self, spell: Spell, targets: int) -> int:
        """The lowest that takes so many, or 0."""
        levels = range(1, min(self.who.levels, targets) + 1)
        return next((n for n in levels if spell.most_targets(n) >= targets), 0)


def choose(scene: FantasyScene, who: Adventurer | None) -> Action:
    assert who
    if scene.fight.phase != "move":
        return best_action(scene, who, partial(_a_spell, scene, who) if who.levels else None)
    for spell in who.spells if who.levels else ():
        if spell.effect in BEWITCHED and _share(scene, who, spell) > 0.5:
            return best_move(scene, who, (spell.range, partial(_chance, who)))
    return best_move(scene, who)


def _a_spell(scene: FantasyScene, who: Adventurer, blow: Prospect) -> Action | None:
    """One that would do more than the best blow."""
    if not (foes := opponents(scene.fight, who)) or (who.marks and who.has(PACIFY)):
        return None
    caster, best, name = Caster(scene, who, blow, foes), Plan(blow.worth, 0), ""
    for spell in who.spells:
        plan = PLANS[spell.effect](caster, spell) if spell.effect in PLANS else None
        if plan and plan.level and plan.worth > best.worth:
            best, name = plan, spell.name
    return act("cast", spell=name, level=best.level, **best.arguments) if name else None


def _chance(who: Adventurer, foe: Fighter, hexes: int) -> float:
    return chance_to_beat(*spell_rolls(who, foe, hexes)) if foe.threatens(who) else 0


def _share(scene: FantasyScene, who: Adventurer, spell: Spell) -> float:
    """Of their side, whom the spell protects: the charmed still attack the caster's friends."""
    if spell.effect != "charm":
        return 1
    return 1 / sum(c.side == who.side and c.standing for c in scene.fight.combatants) ** 2


def _bewitch(caster: Caster, spell: Spell) -> Plan:
    """The likeliest to succumb, weighted towards the strong."""
    who, chances = caster.who, []
    for foe in caster.foes:
        hexes = hexes_between(who, foe) or 0
        if hexes <= spell.range and (chance := _chance(who, foe, hexes)):
            chances.append((chance, foe))
    chances.sort(key=lambda each: -each[0] * each[1].strength)
    chosen = chances[: spell.most_targets(who.levels)]
    worth = BEWITCHED[spell.effect] * _share(caster.scene, who, spell) * sum(p for p, _ in chosen)
    targets = [foe for _, foe in chosen]
    return Plan(worth, caster.level_for(spell, len(targets)), {"targets": targets})


def _on_self(caster: Caster, spell: Spell, level: int) -> dict[str, Any]:
    return {"targets": [caster.who] if spell.most_targets(level) else []}


def _summon(caster: Caster, spell: Spell) -> Plan | None:
    """As many as there is room for."""
    fight, who = caster.scene.fight, caster.who
    if not (creature := caster.scene.library.summoned_by(spell)):
        return None
    room = limits.COMBATANTS - len(fight.combatants)
    if fight.map:
        ground = Ground(fight, who)
        floor = ground.grid.region(whereabouts(who)) & rooms.seen_hexes(fight.map)
        room = min(room, floor.bit_count() - len(ground.crowds) - 1)
    levels = range(min(who.levels, room), 0, -1)
    if not (level := next((n for n in levels if quantity(spell.amount, n) <= room), 0)):
        return None
    strength = creature.strength if isinstance(creature.strength, int) else who.strength
    match = min(1, strength * len(caster.foes) / sum(foe.strength for foe in caster.foes))
    worth = SERVANT * match * quantity(spell.amount, level)
    return Plan(worth, level, _on_self(caster, spell, level))


def _bend_fate(caster: Caster, spell: Spell) -> Plan | None:
    """With no good blow, and only with the Levels that a better spell can spare."""
    who = caster.who
    if who.fate or caster.blow.chance >= POOR_CHANCE:
        return None
    saving = any(other.effect in ("sleep", "pacify") for other in who.spells)
    level = int(who.levels > 1) if saving else min(FATE_LEVEL, who.levels)
    if quantity(spell.amount, level) > limits.DICE:
        return None
    return Plan(caster.blow.worth + 0.01, level, _on_self(caster, spell, level))


def _shroud(caster: Caster, spell: Spell) -> Plan | None:
    """On those about to fall, so long as someone sturdier is left to draw the blows."""
    scene, who = caster.scene, caster.who
    seen = [c for c in (who, *caster.friends(spell.range)) if not c.has(SHROUD)]
    risks = [(peril(scene, c, [foe for foe in caster.foes if foe.at == c.at]), c) for c in seen]
    frail = sorted((each for each in risks if each[0] >= POOR_CHANCE), key=lambda each: -each[0])
    if len(frail) == len(seen):
        return None
    frail = frail[: spell.most_targets(who.levels)]
    targets = [c for _, c in frail]
    worth = SAVED * sum(risk for risk, _ in frail)
    return Plan(worth, caster.level_for(spell, len(targets)), {"targets": targets})


def _shuffle(caster: Caster, spell: Spell) -> Plan | None:
    """Out of a melee that would fell them, and a friend who is free and sturdier into it."""
    scene, who = caster.scene, caster.who
    met = [foe for foe in caster.foes if foe.at == who.at]
    if not who.engages or (risk := peril(scene, who, met)) < POOR_CHANCE:
        return None
    free = [c for c in caster.friends(spell.range) if not (c.engages or peril(scene, c, met))]
    if not (friend := max(free, key=lambda c: c.strength, default=None)):
        return None
    worth = SAVED * risk + size_up(scene, friend, met[0], 0).worth
    return Plan(worth, caster.level_for(spell, 2), {"targets": [who, friend]})


def _wall(caster: Caster, spell: Spell) -> Plan | None:
    """Across the way of a foe who cannot shoot, while a friend can: walls do not stop a shot."""
    fight, who = caster.scene.fight, caster.who
    if not fight.map or who.engages or fight.map.features or spell.most_targets(1):
        return None
    here, friends = whereabouts(who), [who, *caster.friends(spell.range)]
    foe = min(caster.foes, key=lambda foe: distance(here, whereabouts(foe)))
    there, walk = whereabouts(foe), max(1, pace(foe))
    shot = max(size_up(caster.scene, c, foe, 1).worth for c in friends)
    if not shot or any(c.engages for c in friends) or size_up(caster.scene, foe, who, 1).worth:
        return None
    grid, far = Ground(fight, who).grid, 5 * walk
    if here not in (way := Reach(grid, there, 0, 2 * walk)):
        return None
    best, length = None, quantity(spell.amount, 1)
    for x, y in way.path(here)[-1 - spell.range : -1]:
        across = (0, 1) if abs(here[0] - there[0]) >= abs(here[1] - there[1]) else (1, 0)
        for back in range(min(length, spell.range + 1)):
            start = x - across[0] * back, y - across[1] * back
            end = start[0] + across[0] * length, start[1] + across[1] * length
            end = min(end[0], grid.width - 1), min(end[1], grid.height - 1)
            if not grid.bit(start) & grid.open or distance(here, start) > spell.range:
                continue
            if not rooms.is_known(fight.map, hex_name(end)):
                continue
            barred = grid.barred(wall(fight, start, end, length))
            rings = enumerate(barred.spread(grid.bit(there)), 1)
            steps = next((n for n, ring in rings if n == far or ring & grid.bit(here)), far)
            worth = (DELAY + shot) * ((steps - way[here]) // walk)
            if worth > (best.worth if best else 0):
                best = Plan(worth, 1, {"at": hex_name(start), "toward": hex_name(end)})
    return best


PLANS: dict[str, Callable[[Caster, Spell], Plan | None]] = {
    **dict.fromkeys(BEWITCHED, _bewitch),
    "summon": _summon,
    "fate": _bend_fate,
    "shroud": _shroud,
    "shuffle": _shuffle,
    "wall": _wall,
}
