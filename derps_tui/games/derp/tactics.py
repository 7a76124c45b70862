"""What someone is likely to do, for Enter and for `auto`. Wounds are left to the referee."""

from msgspec import structs

from derps_tui.core.actions import Action, act
from derps_tui.games.derp.character.keywords import INVOLUNTARY
from derps_tui.games.derp.rules import harm
from derps_tui.games.derp.rules.state import Actor, Approach, DerpFight, DerpScene


def _foes(fight: DerpFight, who: Actor) -> list[Actor]:
    return [other for other in fight.combatants if other.standing and who.opposes(other)]


def likely_target(fight: DerpFight, who: Actor) -> Actor | None:
    """Among the foes in sight: their last target, or else one on their own stage."""
    unseen = fight.layout.unseen(who.at) if who.at else []
    seen = [foe for foe in _foes(fight, who) if foe.at not in unseen]
    return min(seen, key=lambda foe: (foe.id != who.last_target, foe.at != who.at), default=None)


def fresh_approach(who: Actor) -> Approach:
    """Involuntary traits are ticked in advance."""
    return Approach(using=tuple(t.name for t in who.usable() if INVOLUNTARY in t.secondary))


def usual_approach(who: Actor) -> Approach:
    if not who.last_approach:
        return fresh_approach(who)
    using = tuple(t.name for t in who.usable() if t.name in who.last_approach.using)
    return structs.replace(who.last_approach, using=using)


def choose(scene: DerpScene, who: Actor | None) -> Action:
    fight = scene.fight
    if not who:
        return act("initiative")
    if harm.due(fight, who):
        return act("check")
    if target := likely_target(fight, who):
        return act("act", on=target, **usual_approach(who).arguments())
    held = {foe.at for foe in _foes(fight, who)}
    for stage, step in fight.layout.first_steps(who.at).items() if who.at else ():
        if stage in held:
            return act("move", stage=step)
    return act("pass")
