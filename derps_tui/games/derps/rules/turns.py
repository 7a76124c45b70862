"""Who is pinned, whose turn it is, and the end. The order is never stored, but worked out."""

from collections import defaultdict
from collections.abc import Sequence

from derps_tui.core import clock, limits
from derps_tui.core.errors import Refusal
from derps_tui.core.log import plain
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter

_AFTER_PLAYERS = 10**9


def engage(fight: DerpsFight) -> None:
    """Each keeps their foe while both stay and stand, and then takes the first in the hex."""
    crowds: defaultdict[str | None, list[Fighter]] = defaultdict(list)
    for who in fight.combatants:
        if who.alert:
            crowds[who.at].append(who)
        else:
            who.engages = 0
    for crowd in crowds.values():
        for who in crowd:
            foes = [other.id for other in crowd if other.side != who.side]
            if who.engages not in foes:
                who.engages = foes[0] if foes else 0


def pinners(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    if not who.engages:  # engaging nobody means that no foe stands here
        return []
    everyone = "everyone_pinned" in fight.house_rules
    here = (other for other in fight.combatants if other.at == who.at)
    return [c for c in here if c.engages == who.id or (everyone and c.side != who.side and c.alert)]


def record_hit(fight: DerpsFight, who: Fighter, target: Fighter) -> None:
    if who.struck_in != fight.round:
        who.struck_in, who.struck = fight.round, []
    who.struck.append(target.id)


def can_leave(fight: DerpsFight, who: Fighter) -> bool:
    """A retreat is earned by hitting each who pins them, and being hit by none, last round."""
    if not who.engages or who.slips_away:
        return True
    return all(_hit(fight, who, foe) and not _hit(fight, foe, who) for foe in pinners(fight, who))


def _hit(fight: DerpsFight, who: Fighter, target: Fighter) -> bool:
    return who.struck_in == fight.round - 1 and target.id in who.struck


def _tie(who: Fighter) -> int:
    return who.tie or (who.id if who.player else who.id + _AFTER_PLAYERS)


def in_order(fight: DerpsFight, fighters: list[Fighter]) -> list[Fighter]:
    if fight.phase != "move":
        return sorted(fighters, key=lambda c: (-c.strength, _tie(c)))
    players_last = "players_move_last" in fight.house_rules
    return sorted(fighters, key=lambda c: (c.strength, players_last and c.player, _tie(c)))


def has_gone(fight: DerpsFight, who: Fighter) -> bool:
    return (who.moved_in if fight.phase == "move" else who.acted_in) == fight.round


def _waiting(fight: DerpsFight) -> list[Fighter]:
    return in_order(fight, [c for c in fight.combatants if not has_gone(fight, c) and c.alert])


def order(fight: DerpsFight) -> list[Fighter]:
    if fight.over:
        return []
    waiting = _waiting(fight)
    if fight.phase == "move":
        return [who for who in waiting if can_leave(fight, who)]
    if fight.second_blow:
        waiting.sort(key=lambda who: who.id != fight.second_blow)
    return waiting


def turn(fight: DerpsFight) -> Fighter | None:
    """The first in `order`, found without working out the rest."""
    if fight.phase == "move":
        return next((who for who in _waiting(fight) if can_leave(fight, who)), None)
    if fight.phase != "act" or fight.second_blow:
        return next(iter(order(fight)), None)
    first, strongest, now = None, 0, fight.round
    for who in fight.combatants:
        if who.acted_in == now or who.strength < strongest or who.state != "up":
            continue
        if (who.hidden or who.marks) and not who.alert:  # asked seldom, since forecasts come here
            continue
        if not first or who.strength > strongest or _tie(who) < _tie(first):
            first, strongest = who, who.strength
    return first


def advance(scene: DerpsScene) -> None:
    fight = scene.fight
    if fight.map:
        engage(fight)
        fight.map.features = [each for each in fight.map.features if each.ends > fight.clock]
    if fight.second_blow and not ((who := fight.with_id(fight.second_blow)) and who.alert):
        fight.second_blow = 0
        if who:
            who.acted_in = fight.round
    if fight.phase == "move" and _anyone_alert(fight):
        for who in _waiting(fight):  # the pinned are skipped
            if can_leave(fight, who):
                return
            who.moved_in = fight.round
        fight.phase = "act"
    if fight.phase != "act":
        return
    for who in fight.combatants:
        if who.acted_in != fight.round and who.state == "up" and who.alert:
            return
    if _anyone_alert(fight):
        clock.next_round(scene)
        if fight.map:
            fight.phase = "move"
            advance(scene)


def _anyone_alert(fight: DerpsFight) -> bool:
    for who in fight.combatants:  # noqa: SIM110 (a generator costs more than the search)
        if who.alert:
            return True
    return False


def check_action(scene: DerpsScene, who: Fighter, is_blow: bool = False) -> None:
    """May `who` spend their action now?"""
    if scene.fight.phase == "move":
        scene.forbid("Everyone moves before anyone acts.")
    if scene.fight.second_blow == who.id and not is_blow:
        scene.forbid("{} is between two blows: strike again unarmed, or pass.", who)


def spend_action(fight: DerpsFight, who: Fighter) -> None:
    who.acted_in = fight.round
    if fight.second_blow == who.id:
        fight.second_blow = 0


def pass_turn(scene: DerpsScene, who: Fighter, everyone: str | None) -> None:
    fight = scene.fight
    moving = fight.phase == "move"
    for passer in order(fight) if everyone else [who]:
        if moving:
            passer.moved_in = fight.round
        else:
            spend_action(fight, passer)
    passers = plain("Everyone left") if everyone else who
    scene.say("{} stays put." if moving else "{} passes.", passers, tone="dim")


def swap(scene: DerpsScene, who: Fighter, other: Fighter) -> None:
    if who is other or who.strength != other.strength:
        raise Refusal("Only two combatants of equal Strength can swap places in the order.")
    who.tie, other.tie = _tie(other), _tie(who)
    # Only equals can swap, so of an NPC it is a private detail.
    scene.say("{} and {} {}.", who, other, "swap places in the order")


def finish(scene: DerpsScene, including: Sequence[Fighter]) -> None:
    """The living heal, and the winners earn a Victory Point."""
    fight = scene.fight
    fight.second_blow = 0
    for who in fight.combatants:
        if who.state == "dead":
            who.outcome = "dead"
            continue
        news = ["fled"] if who.state == "fled" else []
        if who.state == "unconscious":
            who.state = "up"
            news.append("wakes")
        if who.strength < who.max_strength:
            news.append(f"heals from {who.strength} to {who.max_strength}")
        who.strength = who.max_strength
        earns = who.player or (who.accounts and not who.hidden)
        won = earns and who.side == fight.winner and who.state != "fled"
        if (won or any(who is other for other in including)) and who.vp < limits.NUMBER:
            who.vp += 1
            news.append("+1 VP")
        who.outcome = ", ".join(news) or "unhurt"
