"""The keys of a DURPS fight."""

from collections.abc import Callable
from functools import partial

from derps_tui.controls.numbers import after_a_one
from derps_tui.controls.people import adjusters, combatant_menu, pick, target_menu
from derps_tui.core.actions import Action, act
from derps_tui.core.text import listed
from derps_tui.games.durps import tactics
from derps_tui.games.durps.character.creation import STYLES
from derps_tui.games.durps.character.sheet import VITALITY
from derps_tui.games.durps.character.skills import STARTING_RANK
from derps_tui.games.durps.rules import harm, mobility, rounds
from derps_tui.games.durps.rules.state import (
    RANGE_WORDS,
    RANGES,
    DurpsFight,
    DurpsScene,
    Fighter,
    Throw,
)
from derps_tui.games.durps.screens.sheet_menus import rank_menu
from derps_tui.games.durps.tables.library import FATES
from derps_tui.kit.menu import Menu, Offer, Reply, lettered, number_field, number_menu


def offers(scene: DurpsScene, who: Fighter | None) -> list[Offer]:
    fight, likely = scene.fight, tactics.choose(scene, who)
    found = []
    if who:
        found += _declarations(fight, who, likely)
    elif fight.phase == "combat":
        found.append(Offer("enter", "resolve", likely))
        menu = partial(_resolving, fight, 0)
        detail = "with a modifier, a forced reroll, or no support dice"
        found.append(Offer("o", "options", menu, detail, bar=True, privileged=True))
    elif fight.phase == "mobility" and any(c.standing for c in fight.combatants):
        detail = "Everyone rolls d6 + MOB, and declares from the highest down."
        found.append(Offer("enter", "Roll Mobility", likely, detail))
    found += fate_offers(scene)
    if fight.latest or mobility.changeable(fight):
        menu, detail = partial(_rerolls, fight), "or swap, one die of the roll just made"
        found.append(Offer("R", "reroll", menu, detail, bar=True, privileged=True))
    if testers := scene.playable(_able(fight)):
        ask = pick if scene.seat or fight.free else combatant_menu
        test = partial(ask, "Who makes the test?", testers, partial(_tests, scene), who)
        found.append(Offer("t", "test", test, "a skill test", bar=True))
        if fight.free:
            found.insert(0, Offer("enter", "A skill test", test, "who, which skill, and how hard"))
    return found


def _declarations(fight: DurpsFight, who: Fighter, likely: Action) -> list[Offer]:
    found = [Offer("enter", likely.verb, likely)]
    if likely.verb == "pass":
        found = [Offer("enter", f"{who.name} passes", likely, "No foe is free to be attacked.")]
    for range in RANGES if rounds.free_targets(fight, who) else ():
        menu = partial(_targets, fight, who, range, 0)
        detail = f"at {RANGE_WORDS[range]}"
        found.append(Offer(range[0], f"attack {range}", menu, detail, bar=likely.verb == "attack"))
    if allies := tactics.allies_to_support(fight, who):
        title = f"{who.name} supports whom?"
        menu = partial(target_menu, title, allies, lambda ally: act("support", ally=ally))
        found.append(Offer("s", "support", menu, "lend an ally a die", bar=True))
    return [
        *found,
        Offer("F", "flee", act("flee"), "run, unless someone then attacks", bar=True),
        Offer("space", "pass", act("pass"), "declare nothing", bar=True),
        Offer("P", "pass all", act("pass", everyone="all"), "everyone left to declare passes"),
    ]


def _targets(fight: DurpsFight, who: Fighter, range: str, extra: int) -> Menu:
    """Free foes first. The rest are listed for a quarrel, or for the referee to overrule."""
    free = {c.id for c in rounds.free_targets(fight, who)}
    others = [c for c in fight.combatants if c.able and c is not who]
    others.sort(key=lambda c: (c.id not in free, not who.opposes(c)))
    other = RANGES[range == "close"]
    extras = [
        Offer("tab", f"{other} instead", partial(_targets, fight, who, other, extra), stay=True),
        *adjusters(partial(_targets, fight, who, range), extra),
    ]
    likely, _ = tactics.best_attack(fight, who) or (None, range)
    title = f"{who.name} attacks whom at {RANGE_WORDS[range]}?"
    attack = partial(act, "attack", range=range, extra=extra)
    return target_menu(title, others, lambda c: attack(target=c), likely, extras)


def _resolving(fight: DurpsFight, extra: int) -> Menu:
    pair, roll = fight.open_pairs()[0], act("resolve", extra=extra)
    ways = {"roll": roll}
    if fight.supporters(pair):
        ways["keep their own dice"] = roll.given(keep="keep")
    for who in fight.members(pair):
        ways[f"{who.name} must reroll"] = roll.given(reroll=who)
    choices = lettered(Offer("", label, action) for label, action in ways.items())
    return Menu("Resolve how?", choices, extras=adjusters(partial(_resolving, fight), extra))


def _rerolls(fight: DurpsFight) -> Menu:
    rerolls, swaps = [], []
    starts = [
        Throw(each.who, [], each.faces[0], each.changed) for each in mobility.changeable(fight)
    ]
    for throw in (each for each in (fight.latest.throws if fight.latest else starts) if each.who):
        who, used = fight.fighter(throw.who), "has been changed once" * throw.changed
        label = f"{who.name} rerolls the {throw.face}"
        rerolls.append(Offer(who.letter, label, act("reroll", who), used))
        faces = [Offer(str(n), "", act("swap", who, face=n)) for n in range(1, 7)]
        swap = partial(Menu, f"{who.name}'s die becomes what?", faces, compact=True)
        swaps.append(Offer("", f"swap {who.name}'s die", swap))
    return Menu("Change which die? The new face stands", lettered(rerolls + swaps))


def fate_offers(scene: DurpsScene) -> list[Offer]:
    fallen = scene.playable(filter(harm.awaits_fate, scene.fight.combatants))
    fallen.sort(key=lambda who: not who.player)
    whose = partial(pick, "Whose fate?", fallen, _fates)
    detail = f"the defeat table, for {listed((who.name for who in fallen), most=3)}"
    return [Offer("w", "fate", whose, detail, bar=True)] if fallen else []


def _fates(who: Fighter) -> Menu:
    roll = Offer("r", "roll a d6", act("fate", who), "1 dies, 2-4 taken, 5-6 alone")
    chosen = [Offer(f[0], f, act("fate", who, chosen=f), words) for f, words in FATES.items()]
    chosen[0].detail = ""
    return Menu(f"What becomes of {who.name}?", [roll, *chosen])


def _able(fight: DurpsFight) -> list[Fighter]:
    return [who for who in fight.combatants if who.state in harm.UNDEFEATED]


def _tests(scene: DurpsScene, who: Fighter) -> Menu:
    return _skills(scene, who, f"{who.name} tests what?", partial(_difficulties, scene, who))


def _skills(
    scene: DurpsScene, who: Fighter, title: str, then: Callable[[str], Reply], first: str = ""
) -> Menu:
    names = scene.library.skills.names
    codes = list(dict.fromkeys([*scene.library.skills.in_use, *filter(who.rank, who.skills)]))
    known = who.player or who.skills or not scene.seat
    labels = {code: names.get(code, code) + f" {who.rank(code)}" * bool(known) for code in codes}
    rows = [Offer("", label, partial(then, code)) for code, label in labels.items()]
    return Menu(title, lettered(rows), cursor=codes.index(first) if first in codes else 0)


def _difficulties(scene: DurpsScene, who: Fighter, code: str, extra: int = 0) -> Menu:
    def test(against: object, using: str = "") -> Action:
        return act("test", who, skill=code, against=str(against), using=using, extra=extra)

    def skill_of(other: Fighter) -> Reply:
        if scene.seat:  # the referee alone may have them oppose with another skill
            return test(other.name)
        title = f"{other.name} opposes with what?"
        return _skills(scene, other, title, partial(test, other.name), code)

    others = [c for c in _able(scene.fight) if c is not who]
    extras = [
        Offer("o", "opposed", partial(combatant_menu, "Against whom?", others, skill_of)),
        Offer("#", "other number", partial(number_field, "What difficulty?", test)),
        *adjusters(partial(_difficulties, scene, who, code), extra),
    ]
    title = f"{who.name} tests {code} against what?"
    teens = partial(after_a_one, f"{who.name} tests {code} against", [1, *range(10, 20)], test)
    levels = [Offer("1", "vs 1", teens, rolls=test(1))]
    levels += [Offer(str(n % 10), f"vs {n}", test(n)) for n in range(2, 11)]
    return Menu(title, levels, extras=extras[not others :], cursor=3)


def combatant_offers(scene: DurpsScene, who: Fighter) -> list[Offer]:
    def setting(field: str, value: object) -> Action:
        return act("set", who, field=field, value=str(value))

    def number(field: str) -> Menu:
        return number_field(field.title(), partial(setting, field), 0, getattr(who, field))

    def rank(code: str) -> Menu:
        title = f"{code}: what rank?"
        return rank_menu(title, lambda n: setting("skill", f"{code} {n}"), who.rank(code))

    skills = partial(_skills, scene, who, "Which skill?", rank)
    found = [
        Offer("W", "wounds", partial(number, "wounds"), id="set wounds", privileged=True),
        Offer("m", "Vitality", partial(number, "vitality"), privileged=True),
        Offer("s", "skills", skills, bar=True, privileged=True),
    ]
    awaiting = harm.awaits_fate(who) and scene.playable([who])
    return found + [Offer("w", "fate", partial(_fates, who), bar=True)] * bool(awaiting)


def stranger(scene: DurpsScene, add: Action) -> Reply:
    def vitality(**ranks: int) -> Menu:
        menu = number_menu("How many wounds defeat them?", lambda n: add.given(**ranks, vitality=n))
        menu.cursor = VITALITY - 1
        return menu

    styles = []
    for style in STYLES:
        then = partial(vitality, **{style.value.lower(): STARTING_RANK})
        styles.append(Offer(style.key, f"{style.value} {STARTING_RANK}", then, style.detail))
    return Menu("How do they fight?", [*styles, Offer("u", "untrained", vitality)])
