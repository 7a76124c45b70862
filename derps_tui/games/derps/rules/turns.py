"""Who is pinned, and whose turn it is. The order is never stored, but worked out."""

from operator import attrgetter

from derps_tui.core import clock
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import NEUTRAL, SURRENDERED
from derps_tui.core.log import plain
from derps_tui.games.derps.rules.state import SLEEP, DerpsFight, DerpsScene, Fighter

GROUND = "ground"  # in `Scene.memo`, until the next step
_UNCHANGED = "unchanged"  # likewise: the step left everyone as they were
_MARKS = attrgetter("marks")
_AFTER_PLAYERS = 10**9


def engage(fight: DerpsFight) -> None:
    """Each keeps their foe while both stay and stand, and then takes the first in the hex."""
    crowds: dict[str | None, list[Fighter]] = {}
    for who in fight.combatants:
        if (
            who.state != "up"
            or who.side == NEUTRAL
            or ((who.hidden or who.marks) and not who.alert)
        ):
            who.engages = 0
        elif who.at in crowds:
            crowds[who.at].append(who)
        else:
            crowds[who.at] = [who]
    for crowd in crowds.values():
        if len(crowd) == 1:
            crowd[0].engages = 0
            continue
        for who in crowd:
            side, engaged, foe = who.side, who.engages, 0
            for other in crowd:
                if other.id == engaged and other.side != side:
                    break
                if not foe and other.side != side:
                    foe = other.id
            else:
                who.engages = foe


def pinners(fight: DerpsFight, who: Fighter) -> list[Fighter]:
    if not who.engages:  # engaging nobody means that no foe stands here
        return []
    everyone = "everyone_pinned" in fight.house_rules
    found = []
    for other in fight.combatants:
        if (everyone or other.engages == who.id) and other.at == who.at and other.threatens(who):
            found.append(other)
    return found


def record_hit(fight: DerpsFight, who: Fighter, target: Fighter) -> None:
    if who.struck_in != fight.round:
        who.struck_in, who.struck = fight.round, []
    who.struck.append(target.id)


def can_leave(fight: DerpsFight, who: Fighter) -> bool:
    """A retreat is earned by hitting each who pins them, and being hit by none, last round."""
    if not who.engages or who.slips_away:
        return True
    for foe in pinners(fight, who):
        if not _hit(fight, who, foe) or _hit(fight, foe, who):
            return False
    return True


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
    up = [c for c in fight.combatants if c.state == "up" and not has_gone(fight, c)]
    return in_order(fight, [c for c in up if c.fights])


def order(fight: DerpsFight) -> list[Fighter]:
    if fight.over or fight.free:
        return []
    waiting = _waiting(fight)
    if fight.phase == "move":
        return [who for who in waiting if can_leave(fight, who)]
    if fight.second_blow:
        waiting.sort(key=lambda who: who.id != fight.second_blow)
    return waiting


def _next_mover(fight: DerpsFight) -> Fighter | None:
    """The weakest who has yet to move, pinned or not."""
    first, now = None, fight.round
    for who in fight.combatants:
        if who.moved_in == now or who.state != "up" or (first and who.strength > first.strength):
            continue
        if who.side == NEUTRAL or ((who.hidden or who.marks) and not who.alert):
            continue
        if not first or who.strength < first.strength:
            first = who
        elif who.player != first.player and "players_move_last" in fight.house_rules:
            first = who if first.player else first
        elif (who.tie or first.tie or who.player) and _tie(who) < _tie(first):  # else by the roster
            first = who
    return first


def turn(fight: DerpsFight) -> Fighter | None:
    """The first in `order`, found without working out the rest."""
    if fight.phase == "move":
        mover = _next_mover(fight)
        return mover if not mover or can_leave(fight, mover) else next(iter(order(fight)), None)
    if fight.phase != "act" or fight.second_blow:
        return next(iter(order(fight)), None)
    first, strongest, now = None, 0, fight.round
    for who in fight.combatants:
        if who.acted_in == now or who.strength < strongest or who.state != "up":
            continue
        if (who.hidden or who.marks) and not who.alert:  # asked seldom, since forecasts come here
            continue
        if who.side == NEUTRAL:
            continue
        if not first or who.strength > strongest:
            first, strongest = who, who.strength
        elif (who.tie or first.tie or who.player) and _tie(who) < _tie(first):
            first = who
    return first


def advance(scene: DerpsScene) -> None:
    fight = scene.fight
    if fight.map:
        scene.memo.pop(GROUND, None)
        if not (scene.memo.pop(_UNCHANGED, False) or fight.free):
            engage(fight)
        if fight.map.features:
            fight.map.features = [each for each in fight.map.features if each.ends > fight.clock]
    if fight.second_blow and not ((who := fight.with_id(fight.second_blow)) and who.fights):
        fight.second_blow = 0
        if who:
            who.acted_in = fight.round
    if fight.phase == "move":
        while who := _next_mover(fight):  # the pinned are skipped
            if can_leave(fight, who):
                return
            who.moved_in = fight.round
        if _anyone_fights(fight):
            fight.phase = "act"
    if fight.phase != "act":
        return
    for who in fight.combatants:
        if who.acted_in != fight.round and who.state == "up" and who.side != NEUTRAL:  # noqa: SIM102
            if not (who.hidden or who.marks) or who.alert:
                return
    if _anyone_fights(fight):
        if fight.map:  # with no condition to wear off, a new round leaves everyone as they were
            scene.memo[_UNCHANGED] = not any(map(_MARKS, fight.combatants))
        clock.next_round(scene)
        if fight.map:
            fight.phase = "move"
            advance(scene)


def _anyone_fights(fight: DerpsFight) -> bool:
    for who in fight.combatants:  # noqa: SIM110 (a generator costs more than the search)
        if who.fights:
            return True
    return False


def check_action(scene: DerpsScene, who: Fighter, is_blow: bool = False) -> None:
    """May `who` spend their action now?"""
    if scene.fight.phase == "move":
        scene.forbid("Everyone moves before anyone acts.")
    elif scene.fight.phase == "free":  # where no turn vouches for them
        if who.state not in ("up", SURRENDERED):
            scene.forbid(
                "{} has {}." if who.state == "fled" else "{} is {}.", who, plain(who.state)
            )
        elif who.has(SLEEP):
            scene.forbid("{} is asleep.", who)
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
    if not scene.heard:
        scene.memo[_UNCHANGED] = True
        return
    passers = plain("Everyone left") if everyone else who
    scene.say("{} stays put." if moving else "{} passes.", passers, tone="dim")


def swap(scene: DerpsScene, who: Fighter, other: Fighter) -> None:
    if scene.fight.free:
        raise Refusal("There is no order outside a battle.")
    if who is other or who.strength != other.strength:
        raise Refusal("Only two combatants of equal Strength can swap places in the order.")
    who.tie, other.tie = _tie(other), _tie(who)
    # Only equals can swap, so of an NPC it is a private detail.
    scene.say("{} and {} {}.", who, other, "swap places in the order")
