"""Wounds and conditions, the survival checks they bring, and what a scene leaves."""

from collections.abc import Sequence

from derps_tui.core.clock import pass_time
from derps_tui.core.fight import SURRENDERED, Mark
from derps_tui.core.log import Words, figure, plain, series
from derps_tui.core.questions import Option
from derps_tui.core.text import adjusted_number, counted
from derps_tui.games.derp.rules import conditions as known
from derps_tui.games.derp.rules.conditions import BLEEDING, DEAD, LEVELS, MORTAL, UNCONSCIOUS
from derps_tui.games.derp.rules.difficulty import EASY
from derps_tui.games.derp.rules.rolls import Attempt, ask_consequence
from derps_tui.games.derp.rules.state import Actor, Approach, DerpFight, DerpScene

NOTHING, UNCHECKED = "nothing more", "SURVIVAL CHECK NOT MADE"
ROUNDS_PER_MINUTE, ROUNDS_PER_CHECK = 4, 8


def _count_as_before_their_turn(fight: DerpFight, who: Actor) -> None:
    """An action's harm is given after its roll has passed the turn on, perhaps to the victim."""
    just_hit = fight.success and fight.success.by != who.id
    if just_hit and who.id == fight.turn and who.checked_in != fight.round:
        fight.checks_owed = bool(dangers(who))


def damage(scene: DerpScene, who: Actor, amount: int) -> None:
    beyond = who.wounds + amount > MORTAL
    who.wounds = min(MORTAL, who.wounds + amount)
    tone = "bad" if who.wounds == MORTAL else "warning"
    news = f"takes {counted(amount, 'wound')}: {LEVELS[who.wounds]}"
    scene.say("{} {}.", who, figure(who, news, "is hurt"), tone=tone)
    if beyond:
        states = [NOTHING, *[UNCONSCIOUS] * who.awake, DEAD]
        prompt = f"{who.name} is past a third wound, and the rules stop there. What happens?"
        state = scene.answers.choose("state", prompt, [Option(s) for s in states], NOTHING)
        if state != NOTHING:
            set_state(who, state)
            scene.say("{} is {}, by the referee's word.", who, plain(state), tone="bad")
    _count_as_before_their_turn(scene.fight, who)


def heal(scene: DerpScene, who: Actor, amount: int) -> None:
    healed = min(amount, who.wounds)
    who.wounds -= healed
    news = f"heals {counted(healed, 'wound')}: {LEVELS[who.wounds]}"
    scene.say("{} {}.", who, figure(who, news, "is healed"), tone="good")


def set_wounds(scene: DerpScene, who: Actor, value: str) -> int:
    who.wounds = adjusted_number(value, who.wounds, "Wounds", 0, MORTAL)
    _count_as_before_their_turn(scene.fight, who)
    return who.wounds


def set_state(who: Actor, state: str) -> None:
    who.state = state
    who.drop(UNCONSCIOUS)


def mark(scene: DerpScene, who: Actor, mark: Mark) -> None:
    name = mark.name = known.condition_named(mark.name)
    if name in (DEAD, *LEVELS[1:]) and mark.until is not None:
        scene.forbid("Being {} does not wear off.", figure(who, name, "hurt"))
    if name in LEVELS[1:]:
        who.wounds = LEVELS.index(name)
        scene.secret |= not who.player  # this one is a figure, which the log would name
    elif name in (UNCONSCIOUS, DEAD):
        if who.state == DEAD:
            scene.forbid("{} is dead.", who)
        set_state(who, name)
        if name == UNCONSCIOUS and mark.until is not None:
            who.mark(mark)
    else:
        who.mark(mark)
    _count_as_before_their_turn(scene.fight, who)


def unmark(scene: DerpScene, who: Actor, name: str) -> None:
    who.drop(name)
    if name == who.state == UNCONSCIOUS:
        who.state = "up"


def conditions(who: Actor) -> list[str]:
    names = [mark.name for mark in who.marks]
    return list(dict.fromkeys([*names, *[UNCONSCIOUS] * (who.state == UNCONSCIOUS)]))


def lasting_conditions(who: Actor) -> list[str]:
    """Those that go on the sheet. A timed one ends with the scene, unless they came with it."""
    came_with = who.arrived.get("conditions", [])
    timed = [m.name for m in who.marks if m.until is not None and m.name not in came_with]
    return [name for name in conditions(who) if name not in timed]


def outcome(who: Actor, unchecked: bool) -> str:
    ills = [LEVELS[who.wounds]] * bool(who.wounds) + lasting_conditions(who)
    news = [UNCHECKED] * unchecked + [who.state] * (who.state in ("fled", SURRENDERED))
    news += ills or [LEVELS[0]]
    news += [f"{name} spent" for name in who.spent if name not in who.arrived.get("spent", [])]
    news += [f"{name} lost" for name in who.lost if name not in who.arrived.get("lost", [])]
    return DEAD if who.state == DEAD else ", ".join(news)


def finish(scene: DerpScene, including: Sequence[Actor]) -> None:
    for who in scene.fight.combatants:
        owing = scene.fight.checks_owed and scene.fight.turn == who.id
        who.outcome = outcome(who, owing and bool(dangers(who)))


def dangers(who: Actor) -> list[str]:
    """The checks that their next turn would bring."""
    if not who.in_play:
        return []
    return ["mortal"] if who.wounds == MORTAL else [BLEEDING] * who.has(BLEEDING)


def due(fight: DerpFight, who: Actor) -> list[str]:
    return dangers(who) if fight.checks_owed and fight.turn == who.id and not fight.over else []


def attempt(scene: DerpScene, who: Actor, using: Sequence[str] = (), extra: int = 0) -> Attempt:
    kind = "physical" if "wounds_hinder_survival" in scene.fight.house_rules else "neither"
    return Attempt(scene, who, Approach(EASY, kind, tuple(using), extra=extra))


def stake(who: Actor) -> Words:
    """What a failure would bring."""
    if who.wounds == MORTAL:
        return plain(_next_state(who))
    return figure(who, LEVELS[who.wounds + 1], "worse")


def _next_state(who: Actor) -> str:
    return "dead" if who.state == UNCONSCIOUS else UNCONSCIOUS


def make_checks(scene: DerpScene, who: Actor, using: Sequence[str] = (), extra: int = 0) -> None:
    if dangers(who) == [BLEEDING]:
        who.wounds += not _holds_out(attempt(scene, who, using, extra), "bleeding")
        using = [name for name in using if who.trait(name).name not in who.spent]
    if who.wounds == MORTAL and not _holds_out(attempt(scene, who, using, extra), "a mortal wound"):
        set_state(who, _next_state(who))


def _holds_out(roll: Attempt, danger: str) -> bool:
    scene, who = roll.scene, roll.who
    result, sums = roll.roll(f"against {danger}")
    cause = figure(who, danger, BLEEDING if who.has(BLEEDING) else "their wounds")
    if result.passed:
        scene.say("{} holds out against {}: {}", who, cause, sums, tone="good")
    else:
        scene.say("{} gives way to {}, and is {}: {}", who, cause, stake(who), sums, tone="bad")
    ask_consequence(scene, who, result)
    scene.last = result.last
    return result.passed


def rounds_to_checks(fight: DerpFight) -> int:
    return ROUNDS_PER_CHECK - fight.odd_minute * ROUNDS_PER_MINUTE - fight.odd_rounds


def before_rest(scene: DerpScene, rounds: int) -> None:
    fight = scene.fight
    if rounds >= rounds_to_checks(fight) and (dying := list(filter(dangers, fight.combatants))):
        scene.forbid("{} would face survival checks. Tend them first, or `wait`.", series(dying))


def wait(scene: DerpScene, rounds: int) -> None:
    fight = scene.fight
    fight.success, left = None, rounds_to_checks(fight)
    while rounds >= left and any(map(dangers, fight.combatants)):
        pass_time(scene, left)
        rounds, left = rounds - left, ROUNDS_PER_CHECK
        for who in fight.combatants:
            if dangers(who):
                make_checks(scene, who)
    pass_time(scene, rounds)
    minutes, fight.odd_rounds = divmod((rounds - left) % ROUNDS_PER_CHECK, ROUNDS_PER_MINUTE)
    fight.odd_minute = bool(minutes)


def recover(scene: DerpScene, who: Actor) -> None:
    """Nothing heals by itself."""
    if who.state == "fled":
        who.state = "up"
