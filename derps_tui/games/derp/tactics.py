"""What someone is likely to do, for Enter and for `auto`. Wounds are left to the referee."""

from msgspec import structs

from derps_tui.games.derp import actions, moving, survival, turns
from derps_tui.games.derp.keywords import INVOLUNTARY
from derps_tui.games.derp.state import Actor, Approach, DerpFight, DerpScene


def in_sight(fight: DerpFight, who: Actor, other: Actor) -> bool:
    return not (who.at and other.at) or fight.layout.in_sight(who.at, other.at)


def _foes(fight: DerpFight, who: Actor) -> list[Actor]:
    return [other for other in fight.combatants if other.standing and other.side != who.side]


def likely_target(fight: DerpFight, who: Actor) -> Actor | None:
    """Among the foes in sight: their last target, or else one on their own stage."""
    seen = [foe for foe in _foes(fight, who) if in_sight(fight, who, foe)]
    return min(seen, key=lambda foe: (foe.id != who.last_target, foe.at != who.at), default=None)


def fresh_approach(who: Actor) -> Approach:
    """Involuntary traits are ticked in advance."""
    return Approach(using=tuple(t.name for t in who.usable() if INVOLUNTARY in t.secondary))


def usual_approach(who: Actor) -> Approach:
    if not who.last_approach:
        return fresh_approach(who)
    using = tuple(t.name for t in who.usable() if t.name in who.last_approach.using)
    return structs.replace(who.last_approach, using=using)


def way_to_a_foe(fight: DerpFight, who: Actor) -> str | None:
    held = {foe.at for foe in _foes(fight, who)}
    steps = fight.layout.first_steps(who.at) if who.at else {}
    return next((step for stage, step in steps.items() if stage in held), None)


def play_turn(scene: DerpScene, who: Actor | None) -> None:
    fight = scene.fight
    if not who:
        turns.roll_initiative(scene)
        return
    if survival.due(fight, who):
        turns.check(scene, who, [], 0)
    if not who.standing:
        return
    if target := likely_target(fight, who):
        actions.take_action(scene, who, usual_approach(who), target)
    elif stage := way_to_a_foe(fight, who):
        moving.move(scene, who, stage)
    else:
        turns.pass_turn(scene, who, None)
