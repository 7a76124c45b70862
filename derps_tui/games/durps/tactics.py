"""What a sensible fighter declares. It is the tracker's suggestion, and how `auto` plays."""

from derps_tui.games.durps import combat, declaring, rounds
from derps_tui.games.durps.state import DurpsFight, DurpsScene, Fighter


def better_range(who: Fighter, target: Fighter) -> tuple[int, str]:
    """How far ahead `who` is at the range that suits them, and that range."""
    close, long = who.rank("CQC") - target.rank("CQC"), who.rank("LRC") - target.rank("LRC")
    return (long, "long") if long > close else (close, "close")


def best_attack(fight: DurpsFight, who: Fighter) -> tuple[Fighter, str] | None:
    """The greatest edge; then a foe who would lose a declaration; then the nearest to defeat.

    Someone fleeing comes last, since they are leaving in any case.
    """
    best, best_score = None, None
    for target in declaring.free_targets(fight, who):
        if target.side != who.side:
            edge, range = better_range(who, target)
            score = not target.fleeing, edge, not target.declared, target.wounds - target.vitality
            if best_score is None or score > best_score:
                best, best_score = (target, range), score
    return best


def allies_to_support(fight: DurpsFight, who: Fighter) -> list[Fighter]:
    """The least supported first, then the nearest to defeat."""
    pairs = declaring.supportable(fight)

    def need(ally: Fighter) -> tuple[int, int]:
        return sum(
            each.to == ally.id for each in pairs[ally.id].supports
        ), ally.vitality - ally.wounds

    allies = [c for c in fight.combatants if c.id in pairs and c.side == who.side and c is not who]
    return sorted(allies, key=need)


def play_turn(scene: DurpsScene, who: Fighter | None) -> None:
    fight = scene.fight
    if not who:
        (rounds.mobility if fight.phase == "mobility" else combat.resolve)(scene)
    elif attack := best_attack(fight, who):
        declaring.attack(scene, who, *attack)
    elif allies := allies_to_support(fight, who):
        declaring.support(scene, who, allies[0])
    else:
        declaring.pass_turn(scene, who)
