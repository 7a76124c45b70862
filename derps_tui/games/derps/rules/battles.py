"""A battle's beginning and end, and the rests between battles."""

from collections.abc import Sequence

from derps_tui.core import limits
from derps_tui.core.fight import SURRENDERED
from derps_tui.core.figures import agree
from derps_tui.games.derps.rules.state import DerpsScene, Fighter


def ready(scene: DerpsScene) -> None:
    fight = scene.fight
    fight.phase = "move" if fight.map else "act"
    for who in fight.combatants:
        who.leave_battle()


def finish(scene: DerpsScene, including: Sequence[Fighter]) -> None:
    """The living heal, and the winners earn a Victory Point."""
    fight = scene.fight
    fight.second_blow = 0
    for who in fight.combatants:
        if who.state == "dead":
            who.outcome = "dead"
            continue
        news = [who.state] if who.state in ("fled", SURRENDERED) else []
        if who.state == "unconscious":
            who.state = "up"
            news.append("wakes")
        if who.strength < who.max_strength:
            news.append(f"heals from {who.strength} to {who.max_strength}")
        who.strength = who.max_strength
        earns = not fight.unopposed and (who.player or (who.accounts and not who.hidden))
        won = earns and who.side == fight.winner and who.state != "fled"
        if (won or any(who is other for other in including)) and who.vp < limits.NUMBER:
            who.vp += 1
            news.append("+1 VP")
        who.outcome = ", ".join(news) or "unhurt"


def calm(scene: DerpsScene) -> None:
    scene.fight.second_blow = 0
    for who in scene.fight.combatants:
        who.leave_battle()
        agree(who, {"strength": who.max_strength})


def recover(scene: DerpsScene, who: Fighter) -> None:
    who.state, who.strength = "up", who.max_strength
    agree(who, {"strength": who.max_strength})
