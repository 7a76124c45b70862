"""The keys of a DeRP scene, each leading to an action."""

from collections.abc import Callable
from functools import partial

from derps_tui.controls.people import combatant_menu, pick
from derps_tui.core.actions import Action, act
from derps_tui.core.text import counted, percent
from derps_tui.games.derp import tactics
from derps_tui.games.derp.character.traits import appearance_target
from derps_tui.games.derp.rules import harm, turns
from derps_tui.games.derp.rules.difficulty import AVERAGE, LADDER
from derps_tui.games.derp.rules.rolls import appearance_chance
from derps_tui.games.derp.rules.state import Actor, Approach, DerpFight, DerpScene, HeldTrait
from derps_tui.games.derp.rules.view import lineup, trait_words
from derps_tui.games.derp.screens.board import stage_picker
from derps_tui.games.derp.screens.roll_menu import check_menu, ladder, roll_menu
from derps_tui.kit.menu import Menu, Offer, Reply, lettered


def offers(scene: DerpScene, who: Actor | None) -> list[Offer]:
    fight = scene.fight
    standing = scene.playable(c for c in lineup(fight) if c.awake and not c.hidden)
    found = _aftermath(scene, standing)
    last = fight.last_roller
    likely = who or min(standing, key=lambda c: (c.id != last, not c.player), default=None)
    if who and harm.due(fight, who):
        helped = partial(check_menu, who, Approach())
        found.append(Offer("C", "check with traits", helped, "a survival check that traits help"))
        return [Offer("enter", "check", tactics.choose(scene, who)), *found]
    if who:
        found += _turn(scene, who)
    elif fight.phase == "initiative" and any(map(turns.involved, fight.combatants)):
        detail = "2d6 each, with any traits marked for it"
        found.append(Offer("enter", "Roll initiative", tactics.choose(scene, None), detail))
        found.append(Offer("I", "initiative", act("initiative"), detail))
    elif not fight.pressure:
        found += _out_of_pressure(scene, standing, likely)
    if likely:
        found += _free_rolls(scene, standing, likely)
    found.append(Offer("p", "appear", partial(_appearances, scene, likely), "an appearance roll"))
    if fight.pressure:
        leave = act("pressure", switch="off")
        found.append(Offer("l", "leave pressure", leave, "no turns; time by minutes"))
    return found


def _others(fight: DerpFight, who: Actor | None) -> list[Actor]:
    return [other for other in lineup(fight) if other.in_play and other is not who]


def _or_nobody(menu: Menu, label: str, then: Callable[[], Reply]) -> Reply:
    """Asks only if there is anybody."""
    menu.offers = [*menu.offers, Offer(".", label, then)]
    return menu if menu.offers[1:] else then()


def _aftermath(scene: DerpScene, standing: list[Actor]) -> list[Offer]:
    """Just after a success: its wounds, or its target's defence."""
    fight = scene.fight
    actor = fight.with_id(fight.success.by) if fight.success else None
    target = fight.with_id(fight.success.against) if fight.success else None
    victims, found = _others(fight, actor), []

    if target and target.in_play:
        label = f"wound {target.name}"
        found.append(
            Offer(
                "w", label, act("damage", target, amount=1), "once for each", bar=True, id="wound"
            )
        )
    elif actor and victims and not target:
        first = tactics.likely_target(fight, actor) or victims[0]
        menu = partial(pick, "Wound whom?", victims, partial(act, "damage", amount=1), first)
        found.append(Offer("w", "wound", menu, bar=True, privileged=True))
    defence = partial(_defence, scene)
    if target and any(who is target for who in standing):
        found.append(Offer("g", "defend", partial(defence, target), target.name, bar=True))
    elif standing:
        first = next((c for c in standing if c is not actor), standing[0])
        menu = partial(pick, "Who defends?", standing, defence, first)
        found.append(Offer("g", "defend", menu, "a free roll to stop an action"))
    return found


def _defence(scene: DerpScene, who: Actor) -> Menu:
    title, how = f"{who.name} defends", tactics.fresh_approach(who)
    return roll_menu(scene, title, who, how, lambda how: act("defend", who, **how.arguments()))


def _action(scene: DerpScene, who: Actor, verb: str, target: Actor | None, how: Approach) -> Menu:
    targets = [*_others(scene.fight, who), None]

    def retarget(approach: Approach) -> list[Offer]:
        here = next(i for i, other in enumerate(targets) if other is target)
        again = [partial(_action, scene, who, verb, other, approach) for other in targets]
        pairs = zip(targets, again, strict=True)
        clicks = [Offer("", "", then, stay=True, about=other) for other, then in pairs if other]
        following = Offer(">", "target", again[(here + 1) % len(targets)], stay=True)
        return [following, *clicks] if clicks else []

    def aimed(approach: Approach) -> Action:
        return act(verb, who, on=target, **approach.arguments())

    title = f"{who.name} {'acts' if verb == 'act' else 'rolls'}"
    title += f" on {target.name}" if target else ""
    return roll_menu(scene, title, who, how, aimed, retarget)


def _turn(scene: DerpScene, who: Actor) -> list[Offer]:
    fight = scene.fight
    target, usual = tactics.likely_target(fight, who), tactics.usual_approach(who)

    def action(on: Actor | None) -> Menu:
        return _action(scene, who, "act", on, usual if on else tactics.fresh_approach(who))

    def targets() -> Reply:
        menu = combatant_menu(f"{who.name} acts on whom?", _others(fight, who), action, target)
        return _or_nobody(menu, "nobody", partial(action, None))

    choice = tactics.choose(scene, who)
    if choice.verb == "act" and who.last_target:
        likely = Offer("enter", "act", choice)
    elif choice.verb == "move":
        likely = Offer("enter", f"{who.name} moves to {choice.arguments['stage']}", choice)
    else:
        label = f"{who.name} acts" + (f" on {target.name}" if target else "")
        likely = Offer("enter", label, partial(action, target), "tick traits, pick a difficulty")
    found = [likely, Offer("a", "act", targets, "a target, traits and a difficulty", bar=True)]
    if turns.destinations(fight, who):
        found.append(Offer("m", "move", partial(_moves, fight, who), "to a linked stage", bar=True))
    found.append(Offer("space", "pass", act("pass"), "do nothing this turn", bar=True))
    detail = "everyone passes, up to the next survival check"
    return [*found, Offer("P", "pass all", act("pass", everyone="all"), detail)]


def _moves(fight: DerpFight, who: Actor) -> Reply:
    stages, move = turns.destinations(fight, who), partial(act, "move", who)
    if len(stages) == 1:
        return move(stage=stages[0])
    return stage_picker(f"{who.name} moves where?", fight.layout, lambda s: move(stage=s), stages)


def _out_of_pressure(scene: DerpScene, standing: list[Actor], likely: Actor | None) -> list[Offer]:
    fight, found = scene.fight, []
    in_danger = [who.name for who in fight.combatants if harm.dangers(who)]
    if not scene.seat and (in_danger or (fight.combatants and not likely)):
        minutes, rounds = divmod(left := harm.rounds_to_checks(fight), harm.ROUNDS_PER_MINUTE)
        span = counted(left, "round") if rounds else counted(minutes, "minute")
        detail = f"then survival checks for {', '.join(in_danger)}" if in_danger else ""
        found.append(Offer("enter", f"Wait {span}", act("wait", duration=span), detail))
    elif likely:
        roll = partial(test_menu, scene, likely)
        found.append(Offer("enter", f"{likely.name} rolls", roll, "t rolls for someone else"))
    if movers := [who for who in standing if turns.destinations(fight, who)]:
        menu = partial(pick, "Who moves?", movers, partial(_moves, fight), likely or movers[0])
        found.append(Offer("m", "move", menu, "anywhere that the links lead", bar=True))
    resume = act("pressure", switch="on")
    return [*found, Offer("l", "pressure", resume, "go back to turns", bar=True)]


def test_menu(scene: DerpScene, who: Actor) -> Menu:
    return _action(scene, who, "test", None, tactics.fresh_approach(who))


def _free_rolls(scene: DerpScene, standing: list[Actor], likely: Actor) -> list[Offer]:
    everyone = [who for who in lineup(scene.fight) if who.awake and not who.hidden]

    def opponents(who: Actor) -> Reply:
        others = [other for other in everyone if other is not who]
        first = tactics.likely_target(scene.fight, who) or others[0]
        return pick(f"{who.name} against whom?", others, partial(_contest, scene, who), first)

    free = not scene.fight.pressure
    test = partial(pick, "Who rolls?", standing, partial(test_menu, scene), likely)
    found = [Offer("t", "test", test, "a success roll that takes no turn", bar=free)]
    if everyone[1:]:
        menu = partial(pick, "Who starts the contest?", standing, opponents, likely)
        then = partial(opponents, likely) if scene.fight.phase == "act" else menu
        found.append(Offer("c", "contest", then, "two rolls; the better margin wins", bar=True))
    return found


def _contest(scene: DerpScene, who: Actor, other: Actor) -> Menu:
    def contest(mine: Approach, theirs: Approach) -> Action:
        their = {f"their {slot}": value for slot, value in theirs.arguments().items()}
        if their.pop("their extra"):
            their["their plus" if theirs.extra > 0 else "their minus"] = abs(theirs.extra)
        return act("contest", who, against=other, **mine.arguments(), **their)

    def reply(mine: Approach) -> Menu:
        approach = tactics.fresh_approach(other) if scene.playable([other]) else Approach()
        title = f"{other.name} against {who.name}"
        return roll_menu(scene, title, other, approach, partial(contest, mine))

    title, approach = f"{who.name} against {other.name}", tactics.fresh_approach(who)
    return roll_menu(scene, title, who, approach, lambda a: partial(reply, a))


def _appearances(scene: DerpScene, likely: Actor | None) -> Reply:
    fight = scene.fight

    def rarity(who: Actor | None, trait: HeldTrait | None) -> Menu:
        def appear(target: int) -> Action:
            what, at = (trait.name, str(target)) if trait else (str(target), None)
            return act("appear", who, what=what, at=at)

        def chance(target: int) -> str:
            eased = appearance_target(trait, trait.bonus, target) if trait else target
            return percent(appearance_chance(fight, eased))

        steps, between = ladder(appear, chance)
        title = trait.name if trait else "Something in the scene"
        cursor = list(LADDER).index(AVERAGE)
        return Menu(f"{title}: how likely?", steps, extras=between, cursor=cursor, compact=True)

    def traits(who: Actor) -> Menu:
        usable = sorted(who.usable(), key=lambda trait: not trait.appears)
        if len(usable) == 1:
            return rarity(who, usable[0])
        offers = [Offer("", t.name, partial(rarity, who, t), trait_words(who, t)) for t in usable]
        return Menu(f"Which of {who.name}'s traits?", lettered(offers))

    people = scene.playable(who for who in _others(fight, None) if who.usable())
    menu = combatant_menu("An appearance roll for whose trait?", people, traits, likely)
    return _or_nobody(menu, "nobody's", partial(rarity, None, None))
