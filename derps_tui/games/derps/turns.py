"""Whose turn it is. The order is never stored: it is worked out from who has yet to go."""

from derps_tui.core.clock import next_round
from derps_tui.core.errors import Refusal
from derps_tui.games.derps.engagement import can_leave, engage
from derps_tui.games.derps.state import DerpsFight, DerpsScene, Fighter

_AFTER_PLAYERS = 10**9


def _tie(who: Fighter) -> int:
    return who.tie or (who.id if who.player else who.id + _AFTER_PLAYERS)


def _strongest_first(who: Fighter) -> tuple[int, int]:
    return -who.strength, _tie(who)


def in_order(fight: DerpsFight, fighters: list[Fighter]) -> list[Fighter]:
    if fight.phase != "move":
        return sorted(fighters, key=_strongest_first)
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
        if who.acted_in == now or who.strength < strongest or not who.alert:
            continue
        if not first or who.strength > strongest or _tie(who) < _tie(first):
            first, strongest = who, who.strength
    return first


def advance(scene: DerpsScene) -> None:
    fight = scene.fight
    if fight.map:
        engage(fight)
        fight.map.features = [each for each in fight.map.features if each.until > fight.clock]
    if fight.second_blow and not ((who := fight.with_id(fight.second_blow)) and who.alert):
        fight.second_blow = 0
        if who:
            who.acted_in = fight.round
    if fight.phase == "move" and _anyone_alert(fight):
        _skip_the_pinned(fight)
    if fight.phase != "act":
        return
    for who in fight.combatants:
        if who.acted_in != fight.round and who.alert:
            return
    if _anyone_alert(fight):
        next_round(scene)
        if fight.map:
            fight.phase = "move"
            advance(scene)


def _anyone_alert(fight: DerpsFight) -> bool:
    for who in fight.combatants:  # noqa: SIM110 (a generator costs more than the search)
        if who.alert:
            return True
    return False


def _skip_the_pinned(fight: DerpsFight) -> None:
    for who in _waiting(fight):
        if can_leave(fight, who):
            return
        who.moved_in = fight.round
    fight.phase = "act"


def check_action(scene: DerpsScene, who: Fighter, is_blow: bool = False) -> None:
    """May `who` spend their action now?"""
    if scene.fight.phase == "move":
        scene.forbid("Everyone moves before anyone acts.")
    if scene.fight.second_blow == who.id and not is_blow:
        scene.forbid(f"{who.name} is between two blows: strike again unarmed, or pass.")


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
    name = "Everyone left" if everyone else who.name
    scene.say(f"{name} {'stays put' if moving else 'passes'}.", tone="dim")


def swap(scene: DerpsScene, who: Fighter, other: Fighter) -> None:
    if who is other or who.strength != other.strength:
        raise Refusal("Only two combatants of equal Strength can swap places in the order.")
    who.tie, other.tie = _tie(other), _tie(who)
    scene.say(f"{who.name} and {other.name} swap places in the order.")
