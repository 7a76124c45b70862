"""The keys of a DeRP scene, each leading to a line of the fight language."""

from collections.abc import Callable, Sequence
from functools import partial

from derps_tui.core.language import quoted
from derps_tui.core.menu import Menu, Offer, Reply, combatant_menu, lettered
from derps_tui.core.text import percent
from derps_tui.games.derp import moving, survival, tactics, turns
from derps_tui.games.derp.difficulty import AVERAGE, LADDER
from derps_tui.games.derp.roll_menu import check_menu, ladder, roll_menu, spoken
from derps_tui.games.derp.rolls import appearance_chance
from derps_tui.games.derp.stage_menus import stage_picker
from derps_tui.games.derp.state import Actor, Approach, DerpFight, DerpScene, HeldTrait
from derps_tui.games.derp.traits import appearance_target
from derps_tui.games.derp.view import lineup, trait_words


def about(who: Actor) -> str:
    return f"{quoted(who.name)}: "


def offers(scene: DerpScene) -> list[Offer]:
    fight = scene.fight
    who = turns.current(fight)
    standing = [c for c in lineup(fight) if c.standing]
    found = _aftermath(scene, standing)
    if who and survival.due(fight, who):
        helped = partial(check_menu, who, Approach())
        return [
            Offer("enter", "check", "check"),
            *found,
            Offer("C", "check with traits", helped, "a survival check that traits help"),
        ]
    if who:
        found += _turn(scene, who)
    elif fight.phase == "initiative" and any(c.in_play for c in fight.combatants):
        detail = "2d6 each, with any traits marked for it"
        found.append(Offer("enter", "Roll initiative", "initiative", detail))
        found.append(Offer("I", "initiative", "initiative", detail))
    elif not fight.pressure:
        found += _out_of_pressure(scene, standing)
    likely = who or _likely_roller(fight, standing)
    if likely:
        found += _free_rolls(scene, standing, likely)
    found.append(Offer("p", "appear", partial(_appearances, scene, likely), "an appearance roll"))
    if fight.pressure:
        return [*found, Offer("l", "leave pressure", "pressure off", "no turns; time by minutes")]
    return found


def _pick(
    title: str, people: Sequence[Actor], then: Callable[[Actor], Reply], first: Actor
) -> Reply:
    return then(people[0]) if len(people) == 1 else combatant_menu(title, people, then, first)


def _likely_roller(fight: DerpFight, standing: list[Actor]) -> Actor | None:
    return min(standing, key=lambda c: (c.id != fight.last_roller, not c.player), default=None)


def _aftermath(scene: DerpScene, standing: list[Actor]) -> list[Offer]:
    """Just after a success: its wounds, or its target's defence."""
    fight = scene.fight
    actor = fight.with_id(fight.success.by) if fight.success else None
    target = fight.with_id(fight.success.against) if fight.success else None
    victims = [c for c in lineup(fight) if c.in_play and c is not actor]
    found = []

    def wound(victim: Actor) -> str:
        return about(victim) + "damage 1"

    if target and target.in_play:
        label = f"wound {target.name}"
        found.append(Offer("w", label, wound(target), "once for each", bar=True, id="wound"))
    elif actor and victims and not target:
        first = tactics.likely_target(fight, actor) or victims[0]
        found.append(
            Offer("w", "wound", partial(_pick, "Wound whom?", victims, wound, first), bar=True)
        )
    defence = partial(_defence, scene)
    if target and target.standing:
        found.append(Offer("g", "defend", partial(defence, target), target.name, bar=True))
    elif standing:
        first = next((c for c in standing if c is not actor), standing[0])
        menu = partial(_pick, "Who defends?", standing, defence, first)
        found.append(Offer("g", "defend", menu, "a free roll to stop an action"))
    return found


def _defence(scene: DerpScene, who: Actor) -> Menu:
    start, approach = about(who) + "defend ", tactics.fresh_approach(who)
    return roll_menu(scene, f"{who.name} defends", who, approach, lambda a: start + spoken(a))


def _aimed(verb: str, approach: Approach, target: Actor | None) -> str:
    return f"{verb} {spoken(approach)}" + (f" on {quoted(target.name)}" if target else "")


def _action(scene: DerpScene, who: Actor, verb: str, target: Actor | None, how: Approach) -> Menu:
    targets = [*(c for c in lineup(scene.fight) if c.in_play and c is not who), None]

    def retarget(approach: Approach) -> list[Offer]:
        here = next(i for i, other in enumerate(targets) if other is target)
        again = [partial(_action, scene, who, verb, other, approach) for other in targets]
        clicks = [
            Offer("", "", then, stay=True, id=other.name)
            for other, then in zip(targets, again, strict=True)
            if other
        ]
        following = Offer(">", "target", again[(here + 1) % len(targets)], stay=True)
        return [following, *clicks] if clicks else []

    title = f"{who.name} {'acts' if verb == 'act' else 'rolls'}"
    title += f" on {target.name}" if target else ""
    return roll_menu(scene, title, who, how, lambda a: _aimed(verb, a, target), retarget)


def _turn(scene: DerpScene, who: Actor) -> list[Offer]:
    fight = scene.fight
    target, usual = tactics.likely_target(fight, who), tactics.usual_approach(who)

    def action(on: Actor | None) -> Menu:
        return _action(scene, who, "act", on, usual if on else tactics.fresh_approach(who))

    def targets() -> Menu:
        others = [c for c in lineup(fight) if c.in_play and c is not who]
        if not others:
            return action(None)
        menu = combatant_menu(f"{who.name} acts on whom?", others, action, target)
        menu.offers = [*menu.offers, Offer(".", "nobody", partial(action, None))]
        return menu

    if target and who.last_approach and who.last_target:
        likely = Offer("enter", "act", _aimed("act", usual, target))
    elif not target and (stage := tactics.way_to_a_foe(fight, who)):
        likely = Offer("enter", f"{who.name} moves to {stage}", f"move {quoted(stage)}")
    else:
        label = f"{who.name} acts" + (f" on {target.name}" if target else "")
        likely = Offer("enter", label, partial(action, target), "tick traits, pick a difficulty")
    found = [likely, Offer("a", "act", targets, "a target, traits and a difficulty", bar=True)]
    if moving.destinations(fight, who):
        found.append(Offer("m", "move", partial(_moves, fight, who), "to a linked stage", bar=True))
    return [
        *found,
        Offer("space", "pass", "pass", "do nothing this turn", bar=True),
        Offer("P", "pass all", "pass all", "everyone passes, up to the next survival check"),
    ]


def _moves(fight: DerpFight, who: Actor) -> Reply:
    stages = moving.destinations(fight, who)

    def line(stage: str) -> str:
        return f"{about(who)}move {quoted(stage)}"

    if len(stages) == 1:
        return line(stages[0])
    return stage_picker(f"{who.name} moves where?", fight.layout, line, stages)


def _out_of_pressure(scene: DerpScene, standing: list[Actor]) -> list[Offer]:
    fight, found = scene.fight, []
    likely = _likely_roller(fight, standing)
    in_danger = [who.name for who in fight.combatants if survival.dangers(who)]
    if in_danger or (fight.combatants and not likely):
        minutes = "1 minute" if fight.odd_minute else "2 minutes"
        detail = f"then survival checks for {', '.join(in_danger)}" if in_danger else ""
        found.append(Offer("enter", f"Wait {minutes}", f"wait {minutes}", detail))
    elif likely:
        roll = partial(test_menu, scene, likely)
        found.append(Offer("enter", f"{likely.name} rolls", roll, "t rolls for someone else"))
    movers = [who for who in standing if moving.destinations(fight, who)]
    if movers:
        menu = partial(_pick, "Who moves?", movers, partial(_moves, fight), likely or movers[0])
        found.append(Offer("m", "move", menu, "anywhere that the links lead", bar=True))
    return [*found, Offer("l", "pressure", "pressure on", "go back to turns", bar=True)]


def test_menu(scene: DerpScene, who: Actor) -> Menu:
    return _action(scene, who, about(who) + "test", None, tactics.fresh_approach(who))


def _free_rolls(scene: DerpScene, standing: list[Actor], likely: Actor) -> list[Offer]:
    def opponents(who: Actor) -> Reply:
        others = [other for other in standing if other is not who]
        first = tactics.likely_target(scene.fight, who) or others[0]
        return _pick(f"{who.name} against whom?", others, partial(_contest, scene, who), first)

    free = not scene.fight.pressure
    test = partial(_pick, "Who rolls?", standing, partial(test_menu, scene), likely)
    found = [Offer("t", "test", test, "a success roll that takes no turn", bar=free)]
    if standing[1:]:
        menu = partial(_pick, "Who starts the contest?", standing, opponents, likely)
        then = partial(opponents, likely) if scene.fight.phase == "act" else menu
        found.append(Offer("c", "contest", then, "two rolls; the better margin wins", bar=True))
    return found


def _contest(scene: DerpScene, who: Actor, other: Actor) -> Menu:
    def theirs(mine: Approach) -> Menu:
        start = f"{about(who)}contest {spoken(mine)} against {quoted(other.name)} at "
        title, approach = f"{other.name} against {who.name}", tactics.fresh_approach(other)
        return roll_menu(scene, title, other, approach, lambda a: start + spoken(a))

    title, approach = f"{who.name} against {other.name}", tactics.fresh_approach(who)
    return roll_menu(scene, title, who, approach, lambda a: partial(theirs, a))


def _appearances(scene: DerpScene, likely: Actor | None) -> Menu:
    fight = scene.fight

    def rarity(title: str, start: str, trait: HeldTrait | None) -> Menu:
        def chance(target: int) -> str:
            eased = appearance_target(trait, target) if trait else target
            return percent(appearance_chance(fight, eased))

        steps, between = ladder(lambda target: f"{start} {target}", chance)
        cursor = list(LADDER).index(AVERAGE)
        return Menu(f"{title}: how likely?", steps, extras=between, cursor=cursor, compact=True)

    def traits(who: Actor) -> Menu:
        def chosen(trait: HeldTrait) -> Menu:
            return rarity(trait.name, f"{about(who)}appear {quoted(trait.name)} at", trait)

        usable = sorted(who.usable(), key=lambda trait: not trait.appears)
        if len(usable) == 1:
            return chosen(usable[0])
        offers = [Offer("", t.name, partial(chosen, t), trait_words(who, t)) for t in usable]
        return Menu(f"Which of {who.name}'s traits?", lettered(offers))

    scenery = partial(rarity, "Something in the scene", "appear", None)
    people = [who for who in lineup(fight) if who.in_play and who.usable()]
    if not people:
        return scenery()
    menu = combatant_menu("An appearance roll for whose trait?", people, traits, likely)
    menu.offers = [*menu.offers, Offer(".", "nobody's", scenery)]
    return menu
