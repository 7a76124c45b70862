"""Actions under pressure: initiative, whose turn it is, and moving between the stages."""

from collections.abc import Sequence

from derps_tui.core import battles
from derps_tui.core.clock import next_round
from derps_tui.core.defaults import one_side_left
from derps_tui.core.dice import Roll
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import NEUTRAL, SURRENDERED
from derps_tui.core.figures import agree
from derps_tui.core.log import Objection, Preview, Words, figure, plain, series, total, words
from derps_tui.core.scene import Last
from derps_tui.core.text import find
from derps_tui.games.derp.rules import harm
from derps_tui.games.derp.rules.rolls import invoke
from derps_tui.games.derp.rules.state import EDITS, Actor, DerpEncounter, DerpFight, DerpScene
from derps_tui.games.derp.tables.library import DerpLibrary


def begin(encounter: DerpEncounter, library: DerpLibrary) -> DerpFight:
    fight = DerpFight(game=library.game.id, name=encounter.name, phase="setup")
    fight.pressure, fight.layout = encounter.pressure, encounter.layout()
    return fight


def decided(fight: DerpFight) -> bool:
    """Not while a player's life hangs on their checks, or anybody's check is due."""
    dying = any(who.player and harm.dangers(who) for who in fight.combatants)
    due = any(harm.due(fight, who) for who in fight.combatants)
    return fight.pressure and not (dying or due) and one_side_left(fight)


def in_order(fight: DerpFight) -> list[Actor]:
    placed = [who for who in fight.combatants if who.initiative is not None and not who.hidden]
    return sorted(placed, key=lambda who: (-(who.initiative or 0), not who.player, who.id))


def _waiting(fight: DerpFight) -> list[Actor]:
    """A turn that has begun is never jumped by a change in the order."""
    waiting = [who for who in in_order(fight) if who.acted_in != fight.round]
    return sorted(waiting, key=lambda who: who.id != fight.turn)


def _takes_turn(fight: DerpFight, who: Actor) -> bool:
    """The unconscious, the surrendered and neutrals keep their place for their checks alone."""
    checks = harm.due(fight, who) if who.id == fight.turn else harm.dangers(who)
    return who.standing or bool(checks)


def order(fight: DerpFight) -> list[Actor]:
    return [c for c in _waiting(fight) if _takes_turn(fight, c)] if fight.phase == "act" else []


def current(fight: DerpFight) -> Actor | None:
    return fight.with_id(fight.turn) if fight.phase == "act" else None


def rollers(fight: DerpFight) -> list[Actor]:
    once = "initiative_once" in fight.house_rules
    return [c for c in fight.combatants if involved(c) and not (once and c.initiative is not None)]


def involved(who: Actor) -> bool:
    """Those who are out of the battle need a place only for their survival checks."""
    aside = who.side == NEUTRAL or who.state == SURRENDERED
    return who.in_play and (not aside or bool(harm.dangers(who)))


def ready(scene: DerpScene) -> None:
    calm(scene)
    scene.fight.pressure, scene.fight.phase = True, "initiative"
    for who in scene.fight.combatants:  # the end tells only of what this battle has cost
        agree(who, {"spent": list(who.spent), "lost": list(who.lost)})


def calm(scene: DerpScene) -> None:
    fight = scene.fight
    fight.pressure, fight.turn, fight.checks_owed, fight.success = False, 0, False, None
    fight.defended = []
    for who in fight.combatants:
        who.initiative = None
        who.acted_in = who.checked_in = who.last_target = 0


def advance(scene: DerpScene) -> None:
    fight = scene.fight
    if fight.phase == "setup":
        fight.phase = "initiative" if fight.pressure else "free"
    if fight.phase == "act" and not _next_turn(fight):
        _end_round(scene)
    anyone = any(who.standing or harm.dangers(who) for who in fight.combatants)
    if fight.phase == "initiative" and anyone and not rollers(fight):
        fight.phase = "act"
        _next_turn(fight)


def _next_turn(fight: DerpFight) -> bool:
    """Go past all who have nothing to do. Says whether anybody is left."""
    for who in _waiting(fight):
        if who.id != fight.turn:
            fight.turn = who.id
            fight.checks_owed = bool(harm.dangers(who)) and who.checked_in != fight.round
        if _takes_turn(fight, who):
            return True
        who.acted_in = fight.round
    return False


def _end_round(scene: DerpScene) -> None:
    fight = scene.fight
    fight.phase, fight.turn, fight.checks_owed = "initiative", 0, False
    for who in [] if "initiative_once" in fight.house_rules else fight.combatants:
        who.initiative = None
    next_round(scene)


def roll_initiative(scene: DerpScene, _: None) -> None:
    fight = scene.fight
    if fight.phase != "initiative":
        mend = "once a round" if fight.pressure else "only under pressure: `pressure on`"
        raise Refusal(f"Initiative is rolled {mend}.")
    if not any(map(involved, fight.combatants)):
        raise Refusal("There is nobody to roll initiative.")
    sums = {}
    for who in rollers(fight):
        roll = Roll(6, invoke(scene, who, [t for t in who.usable() if t.initiative]), 2)
        face = scene.answers.die(6, who, "for initiative", 2)
        who.initiative, sums[who.id] = face + roll.bonus, total(who, roll, face)
    fight.phase, fight.success = "act", None
    results = [words("{} ({})", who, sums[who.id]) for who in in_order(fight) if who.id in sums]
    scene.say(
        "Initiative: {}.", series(results, most=40) or plain("the order stands"), kind="ranking"
    )
    scene.last = Last()


def settle_checks(scene: DerpScene, who: Actor) -> None:
    """Nothing else happens on a turn until its checks are made."""
    if checks := harm.due(scene.fight, who):
        scene.forbid("{}'s {} check comes first: `check`.", who, figure(who, checks[0], "survival"))
        scene.fight.checks_owed, who.checked_in = False, scene.fight.round


def _owing(scene: DerpScene, who: Actor | None) -> Actor:
    if not (who and harm.due(scene.fight, who)):
        raise Objection("No survival check is due{}.", words(" for {}", who) if who else "")
    return who


def check(scene: DerpScene, who: Actor | None, using: Sequence[str], extra: int) -> None:
    who, fight = _owing(scene, who), scene.fight
    harm.make_checks(scene, who, using, extra)
    fight.checks_owed, fight.success, who.checked_in = False, None, fight.round


def preview_check(scene: DerpScene, who: Actor | None, using: Sequence[str], extra: int) -> Preview:
    who = _owing(scene, who)
    roll, danger = harm.attempt(scene, who, using, extra), harm.dangers(who)[0]
    action = words("{}: {} check, or be {}", who, danger, harm.stake(who))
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
            if harm.dangers(other):
                break
            passers.append(other)
    for passer in passers:
        spend_action(fight, passer)
    scene.say("{} pass." if passers[1:] else "{} passes.", series(passers), tone="dim")


def set_pressure(scene: DerpScene, _: None, switch: str) -> None:
    fight, on = scene.fight, switch == "on"
    if on == fight.pressure:
        raise Refusal(f"The pressure is already {switch}.")
    if on and (fight.kind != "fight" or fight.explored):
        battles.begin(scene, None)
        return
    if who := current(fight):
        settle_checks(scene, who)
        _end_round(scene)
    for who in fight.combatants:
        who.initiative = None
    fight.pressure, fight.phase, fight.success = on, "initiative" if on else "free", None
    news = "roll initiative" if on else "no turns, and survival checks every two minutes"
    scene.say("The pressure is {}: {}.", plain(switch), plain(news), tone="title")


def on_stage(fight: DerpFight, stage: str) -> list[Actor]:
    return [c for c in fight.combatants if c.at == stage and not c.hidden and c.state != "fled"]


def arrive(scene: DerpScene, arrivals: Sequence[Actor]) -> None:
    fight = scene.fight
    for who in arrivals:
        who.initiative = None
        if who.at:
            who.at = fight.layout.named(who.at, prefix=fight.phase != "setup")
    _place_the_rest(fight)


def _place_the_rest(fight: DerpFight) -> None:
    """With their side, or else on the first stage."""
    if fight.layout.stages:
        camps = {c.side: c.at for c in reversed(fight.combatants) if c.at and not c.hidden}
        for who in fight.combatants:
            who.at = who.at or camps.get(who.side) or fight.layout.stages[0]


def set_at(scene: DerpScene, who: Actor, stage: str) -> Words:
    who.at = scene.fight.layout.named(stage)
    return plain(who.at)


def destinations(fight: DerpFight, who: Actor) -> list[str]:
    """One link away under pressure; otherwise as far as the links go."""
    if not who.at:
        return []
    return fight.layout.exits(who.at) if fight.pressure else list(fight.layout.first_steps(who.at))


def move(scene: DerpScene, who: Actor, stage: str) -> None:
    fight = scene.fight
    stage, up = fight.layout.named(stage), current(fight)
    if fight.pressure and who is not up:
        scene.forbid("It is {}'s turn, not {}'s.", up or plain("nobody"), who)
    settle_checks(scene, who)
    if stage == who.at:
        raise Objection("{} is already at {}.", who, plain(stage))
    if not who.awake:
        scene.forbid("{} is {}.", who, plain(who.state))
    if who.at and stage not in destinations(fight, who):
        way = fight.layout.first_steps(who.at).get(stage)
        advice = f": go by {way}" if way else ""
        scene.forbid("{} has no link to {}{}.", plain(who.at), plain(stage), plain(advice))
    alone = words(" moves from {} to {}.", plain(who.at), plain(stage))
    scene.say_jointly(who, alone, words(" move to {}.", plain(stage)))
    who.at, fight.success = stage, None
    spend_action(fight, who)


def edit_stages(scene: DerpScene, _: None, change: str, stages: Sequence[str]) -> None:
    fight, change = scene.fight, find(change, EDITS, "change to the stages", prefix=False)
    layout = fight.layout
    old = layout.named(stages[0]) if change in ("remove", "rename") else None
    there = [who for who in fight.combatants if old and who.at == old]
    if old and change == "remove" and layout.stages[1:] and (stuck := on_stage(fight, old)):
        scene.forbid("{} would have to leave {} first.", series(stuck), plain(old))
    place = layout.stages.index(old) if old else 0
    scene.say("{}", plain(layout.edit(change, stages)))
    for who in there:
        who.at = layout.stages[place] if change == "rename" else None
    _place_the_rest(fight)
