"""What a sensible fighter declares. It is the tracker's suggestion, and how `auto` plays."""

from derps_tui.core.actions import Action, act
from derps_tui.core.game import Playbook
from derps_tui.games.durps.rules import harm, rounds
from derps_tui.games.durps.rules.state import DurpsFight, DurpsScene, Fighter

HABITS = (
    "Each attacks the free foe, at the range, that gives the best edge, or else supports an "
    "ally. The defeated roll for their fate. Nobody flees."
)


def best_attack(fight: DurpsFight, who: Fighter) -> tuple[Fighter, str] | None:
    """The greatest edge; then a foe who would lose a declaration; then the nearest to defeat.

    Someone fleeing comes last, since they are leaving in any case.
    """
    best, best_score = None, None
    for target in rounds.free_targets(fight, who):
        if who.opposes(target):
            close, long = who.rank("CQC") - target.rank("CQC"), who.rank("LRC") - target.rank("LRC")
            edge, range = (long, "long") if long > close else (close, "close")
            score = not target.fleeing, edge, not target.declared, target.wounds - target.vitality
            if best_score is None or score > best_score:
                best, best_score = (target, range), score
    return best


def allies_to_support(fight: DurpsFight, who: Fighter) -> list[Fighter]:
    """The least supported first, then the nearest to defeat."""
    pairs = rounds.supportable(fight)

    def need(ally: Fighter) -> tuple[int, int]:
        helpers = sum(each.to == ally.id for each in pairs[ally.id].supports)
        return helpers, ally.vitality - ally.wounds

    allies = [c for c in fight.combatants if c.id in pairs and c.side == who.side and c is not who]
    return sorted(allies, key=need)


def choose(scene: DurpsScene, who: Fighter | None) -> Action:
    fight = scene.fight
    if not who:
        return act("mobility" if fight.phase == "mobility" else "resolve")
    if attack := best_attack(fight, who):
        return act("attack", target=attack[0], range=attack[1])
    if allies := allies_to_support(fight, who):
        return act("support", ally=allies[0])
    return act("pass")


def playbook(scene: DurpsScene) -> Playbook:
    return Playbook(choose, HABITS, aftermath=_roll_fates, cost=2)


def _roll_fates(scene: DurpsScene) -> None:
    for who in filter(harm.awaits_fate, scene.fight.combatants):
        harm.fate(scene, who, None)
