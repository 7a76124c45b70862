"""Initiative, whose turn it is, and going in and out of pressure."""

from derps_tui.core.clock import next_round
from derps_tui.core.dice import Roll
from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import listed
from derps_tui.games.derp import survival
from derps_tui.games.derp.rolls import invoke
from derps_tui.games.derp.state import Actor, DerpFight, DerpScene


def in_order(fight: DerpFight) -> list[Actor]:
    placed = [who for who in fight.combatants if who.initiative is not None and not who.hidden]
    return sorted(placed, key=lambda who: (-(who.initiative or 0), not who.player, who.id))


def _waiting(fight: DerpFight) -> list[Actor]:
    """A turn that has begun is never jumped by a change in the order."""
    waiting = [who for who in in_order(fight) if who.acted_in != fight.round]
    return sorted(waiting, key=lambda who: who.id != fight.turn)


def _takes_turn(fight: DerpFight, who: Actor) -> bool:
    """The unconscious keep their place for their checks alone."""
    checks = survival.due(fight, who) if who.id == fight.turn else survival.dangers(who)
    return who.standing or bool(checks)


def order(fight: DerpFight) -> list[Actor]:
    if fight.phase != "act":
        return []
    return [who for who in _waiting(fight) if _takes_turn(fight, who)]


def current(fight: DerpFight) -> Actor | None:
    return fight.with_id(fight.turn) if fight.phase == "act" else None


def rollers(fight: DerpFight) -> list[Actor]:
    once = "initiative_once" in fight.house_rules
    return [c for c in fight.combatants if c.in_play and not (once and c.initiative is not None)]


def advance(scene: DerpScene) -> None:
    fight = scene.fight
    if fight.phase == "setup":
        fight.phase = "initiative" if fight.pressure else "free"
    if fight.phase == "act" and not _next_turn(fight):
        _end_round(scene)
    anyone = any(who.standing or survival.dangers(who) for who in fight.combatants)
    if fight.phase == "initiative" and anyone and not rollers(fight):
        fight.phase = "act"
        _next_turn(fight)


def _next_turn(fight: DerpFight) -> bool:
    """Go past all who have nothing to do. Says whether anybody is left."""
    for who in _waiting(fight):
        if who.id != fight.turn:
            fight.turn = who.id
            fight.checks_owed = bool(survival.dangers(who)) and who.checked_in != fight.round
        if _takes_turn(fight, who):
            return True
        who.acted_in = fight.round
    return False


def _end_round(scene: DerpScene) -> None:
    fight = scene.fight
    fight.phase, fight.turn, fight.checks_owed = "initiative", 0, False
    if "initiative_once" not in fight.house_rules:
        _forget_order(fight)
    next_round(scene)


def _forget_order(fight: DerpFight) -> None:
    for who in fight.combatants:
        who.initiative = None


def roll_initiative(scene: DerpScene, _: object = None) -> None:
    fight = scene.fight
    if fight.phase != "initiative":
        mend = "once a round" if fight.pressure else "only under pressure: `pressure on`"
        raise Refusal(f"Initiative is rolled {mend}.")
    if not any(who.in_play for who in fight.combatants):
        raise Refusal("There is nobody to roll initiative.")
    sums = {}
    for who in rollers(fight):
        roll = Roll(6, invoke(scene, who, [t for t in who.usable() if t.initiative]), 2)
        face = scene.answers.die(6, who, "for initiative", 2)
        who.initiative, sums[who.id] = face + roll.bonus, roll.formula(face)
    fight.phase, fight.success = "act", None
    results = [f"{who.name} ({sums[who.id]})" for who in in_order(fight) if who.id in sums]
    scene.say(f"Initiative: {listed(results, most=40) or 'the order stands'}.")
    scene.last = Last()


def settle_checks(scene: DerpScene, who: Actor) -> None:
    """Nothing else happens on a turn until its checks are made."""
    if checks := survival.due(scene.fight, who):
        scene.forbid(f"{who.name}'s {checks[0]} check comes first: `check`.")
        scene.fight.checks_owed, who.checked_in = False, scene.fight.round


def _owing(scene: DerpScene, who: Actor | None) -> Actor:
    if not (who and survival.due(scene.fight, who)):
        raise Refusal(f"No survival check is due{f' for {who.name}' if who else ''}.")
    return who


def check(scene: DerpScene, who: Actor | None, using: list[str], extra: int) -> None:
    who, fight = _owing(scene, who), scene.fight
    survival.make_checks(scene, who, tuple(using), extra)
    fight.checks_owed, fight.success, who.checked_in = False, None, fight.round


def preview_check(scene: DerpScene, who: Actor | None, using: list[str], extra: int) -> Preview:
    who = _owing(scene, who)
    roll, danger = survival.attempt(scene, who, tuple(using), extra), survival.dangers(who)[0]
    action = f"{who.name}: {danger} check, or be {survival.stake(who)}"
    return Preview(action, roll.formula(), roll.chance())


def spend_action(fight: DerpFight, who: Actor) -> None:
    if fight.phase == "act":
        who.acted_in = fight.round


def pass_turn(scene: DerpScene, who: Actor, everyone: str | None) -> None:
    fight = scene.fight
    settle_checks(scene, who)
    fight.success, passers = None, [who]
    for other in order(fight) if everyone else []:
        if other is not who:
            if survival.dangers(other):
                break
            passers.append(other)
    for passer in passers:
        spend_action(fight, passer)
    names = listed(passer.name for passer in passers)
    scene.say(f"{names} {'pass' if passers[1:] else 'passes'}.", tone="dim")


def set_pressure(scene: DerpScene, _: None, switch: str) -> None:
    fight, on = scene.fight, switch == "on"
    if on == fight.pressure:
        raise Refusal(f"The pressure is already {switch}.")
    if who := current(fight):
        settle_checks(scene, who)
        _end_round(scene)
    _forget_order(fight)
    fight.pressure, fight.phase, fight.success = on, "initiative" if on else "free", None
    news = "roll initiative" if on else "no turns, and survival checks every two minutes"
    scene.say(f"The pressure is {switch}: {news}.", tone="title")
