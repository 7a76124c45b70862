"""The keys of a DURPS fight, each leading to a line of the fight language."""

from collections.abc import Callable
from functools import partial

from derps_tui.core.language import quoted
from derps_tui.core.menu import (
    Menu,
    Offer,
    Reply,
    adjusted,
    adjusters,
    combatant_menu,
    lettered,
    number_field,
    number_menu,
)
from derps_tui.core.text import listed
from derps_tui.games.durps import declaring, harm, rounds, tactics
from derps_tui.games.durps.sheet import STYLES, rank_menu
from derps_tui.games.durps.skills import STARTING_RANK
from derps_tui.games.durps.state import (
    FATES,
    RANGE_WORDS,
    RANGES,
    VITALITY,
    DurpsFight,
    DurpsScene,
    Fighter,
)


def offers(scene: DurpsScene) -> list[Offer]:
    fight = scene.fight
    who = next(iter(rounds.order(fight)), None)
    found = []
    if who:
        found += _declarations(fight, who)
    elif fight.phase == "combat":
        found.append(Offer("enter", "resolve", "resolve"))
        detail = "with a modifier, a forced reroll, or no support dice"
        found.append(Offer("o", "options", partial(_resolving, fight, 0), detail, bar=True))
    elif any(c.standing for c in fight.combatants):
        detail = "Everyone rolls d6 + MOB, and declares from the highest down."
        found.append(Offer("enter", "Roll Mobility", "mobility", detail))
    found += fate_offers(scene)
    if fight.latest:
        detail = "or swap, one die of the roll just made"
        found.append(Offer("R", "reroll", partial(_rerolls, fight), detail, bar=True))
    if fight.combatants:
        found.append(Offer("t", "test", partial(_testers, scene, who), "a skill test", bar=True))
    return found


def _declarations(fight: DurpsFight, who: Fighter) -> list[Offer]:
    attack, allies = tactics.best_attack(fight, who), tactics.allies_to_support(fight, who)
    if attack:
        found = [Offer("enter", "attack", attack_line(*attack))]
    elif allies:
        found = [Offer("enter", "support", f"support {quoted(allies[0].name)}")]
    else:
        found = [Offer("enter", f"{who.name} passes", "pass", "No foe is free to be attacked.")]
    for range in RANGES if attack or declaring.free_targets(fight, who) else ():
        menu = partial(_targets, fight, who, range, 0)
        detail = f"at {RANGE_WORDS[range]}"
        found.append(Offer(range[0], f"attack {range}", menu, detail, bar=bool(attack)))
    if allies:
        menu = partial(_allies, who, allies)
        found.append(Offer("s", "support", menu, "lend an ally a die", bar=True))
    return [
        *found,
        Offer("F", "flee", "flee", "run, unless someone then attacks", bar=True),
        Offer("space", "pass", "pass", "declare nothing", bar=True),
        Offer("P", "pass all", "pass all", "everyone left to declare passes"),
    ]


def attack_line(target: Fighter, range: str, extra: int = 0) -> str:
    return adjusted(f"attack {quoted(target.name)} {range}", extra)


def _targets(fight: DurpsFight, who: Fighter, range: str, extra: int) -> Menu:
    """Free foes first. The rest are listed for a quarrel, or for the referee to overrule."""
    free = {c.id for c in declaring.free_targets(fight, who)}
    others = [c for c in fight.combatants if c.standing and c is not who]
    others.sort(key=lambda c: (c.id not in free, c.side == who.side))
    other = RANGES[range == "close"]
    extras = [
        Offer("tab", f"{other} instead", partial(_targets, fight, who, other, extra), stay=True),
        *adjusters(partial(_targets, fight, who, range), extra),
    ]
    likely = tactics.best_attack(fight, who)
    return combatant_menu(
        f"{who.name} attacks whom at {RANGE_WORDS[range]}?",
        others,
        lambda target: attack_line(target, range, extra),
        likely[0] if likely else None,
        extras,
        rolls=True,
    )


def _allies(who: Fighter, allies: list[Fighter]) -> Menu:
    title = f"{who.name} supports whom?"
    return combatant_menu(title, allies, lambda c: f"support {quoted(c.name)}", rolls=True)


def _resolving(fight: DurpsFight, extra: int) -> Menu:
    pair = fight.open_pairs()[0]
    lines = {"roll": "resolve"}
    if fight.supporters(pair):
        lines["keep their own dice"] = "resolve keep"
    for who in map(fight.fighter, (pair.attacker, pair.defender)):
        lines[f"{who.name} must reroll"] = f"resolve reroll {quoted(who.name)}"
    choices = lettered(Offer("", label, adjusted(line, extra)) for label, line in lines.items())
    return Menu("Resolve how?", choices, extras=adjusters(partial(_resolving, fight), extra))


def _rerolls(fight: DurpsFight) -> Menu:
    assert fight.latest
    throws = [throw for throw in fight.latest.throws if throw.who]
    choices = []
    for throw in throws:
        who = fight.fighter(throw.who)
        used = "has been changed once" * throw.changed
        label = f"{who.name} rerolls the {throw.face}"
        choices.append(Offer(who.letter, label, f"{quoted(who.name)}: reroll", used))
    for who in (fight.fighter(throw.who) for throw in throws):
        faces = [Offer(str(n), "", f"{quoted(who.name)}: swap {n}") for n in range(1, 7)]
        swap = partial(Menu, f"{who.name}'s die becomes what?", faces, compact=True)
        choices.append(Offer("", f"swap {who.name}'s die", swap))
    return Menu("Change which die? The new face stands", lettered(choices))


def fate_offers(scene: DurpsScene) -> list[Offer]:
    fallen = [who for who in scene.fight.combatants if harm.awaits_fate(who)]
    fallen.sort(key=lambda who: not who.player)

    def whose() -> Menu:
        return combatant_menu("Whose fate?", fallen, _fates) if fallen[1:] else _fates(fallen[0])

    detail = f"the defeat table, for {listed((who.name for who in fallen), most=3)}"
    return [Offer("w", "fate", whose, detail, bar=True)] if fallen else []


def _fates(who: Fighter) -> Menu:
    line = f"{quoted(who.name)}: fate"
    roll = Offer("r", "roll a d6", line, "1 dies, 2-4 taken, 5-6 alone")
    chosen = [Offer(fate[0], fate, f"{line} {fate}", words) for fate, words in FATES.items()]
    chosen[0].detail = ""
    return Menu(f"What becomes of {who.name}?", [roll, *chosen])


def _able(fight: DurpsFight) -> list[Fighter]:
    return [who for who in fight.combatants if who.state in ("up", "fled")]


def _testers(scene: DurpsScene, current: Fighter | None) -> Menu:
    def skill_of(who: Fighter) -> Menu:
        then = partial(_difficulties, scene, who, extra=0)
        return _skills(scene, who, f"{who.name} tests what?", then)

    return combatant_menu("Who makes the test?", _able(scene.fight), skill_of, current)


def _skills(
    scene: DurpsScene, who: Fighter, title: str, then: Callable[[str], Reply], first: str = ""
) -> Menu:
    names = scene.library.skills.names
    codes = list(dict.fromkeys([*scene.library.skills.in_use, *filter(who.rank, who.skills)]))
    rows = [Offer("", f"{names.get(c, c)} {who.rank(c)}", partial(then, c)) for c in codes]
    return Menu(title, lettered(rows), cursor=codes.index(first) if first in codes else 0)


def _difficulties(scene: DurpsScene, who: Fighter, code: str, extra: int) -> Menu:
    def line(against: object) -> str:
        return adjusted(f"{quoted(who.name)}: test {quoted(code)} against {against}", extra)

    def skill_of(other: Fighter) -> Menu:
        title = f"{other.name} opposes with what?"
        named = quoted(other.name)
        return _skills(scene, other, title, lambda c: line(f"{named} using {quoted(c)}"), code)

    others = [c for c in _able(scene.fight) if c is not who]
    extras = [
        Offer("o", "opposed", partial(combatant_menu, "Against whom?", others, skill_of)),
        Offer("#", "other number", partial(number_field, "What difficulty?", line)),
        *adjusters(partial(_difficulties, scene, who, code), extra),
    ]
    levels = [Offer(str(n % 10), f"vs {n}", line(n)) for n in range(1, 11)]
    title = f"{who.name} tests {code} against what?"
    return Menu(title, levels, extras=extras[not others :], cursor=3)


def combatant_offers(scene: DurpsScene, who: Fighter) -> list[Offer]:
    subject = f"{quoted(who.name)}: set"

    def number(field: str, now: int) -> Menu:
        return number_field(field.title(), lambda n: f"{subject} {field} {n}", 0, now)

    def rank(code: str) -> Menu:
        title = f"{code}: what rank?"
        return rank_menu(title, lambda n: f"{subject} skill {code} {n}", who.rank(code))

    found = [
        Offer("W", "wounds", partial(number, "wounds", who.wounds), id="set wounds"),
        Offer("m", "Vitality", partial(number, "vitality", who.vitality)),
        Offer("s", "skills", partial(_skills, scene, who, "Which skill?", rank), bar=True),
    ]
    return found + [Offer("w", "fate", partial(_fates, who), bar=True)] * harm.awaits_fate(who)


def stranger(scene: DurpsScene, line: str) -> Reply:
    """Finish an `add` line for someone made on the spot."""

    def vitality(start: str) -> Menu:
        menu = number_menu("How many wounds defeat them?", lambda n: f"{start} vitality {n}")
        menu.cursor = VITALITY - 1
        return menu

    styles = [
        Offer(
            style.key,
            f"{style.value} {STARTING_RANK}",
            partial(vitality, f"{line} {style.value} {STARTING_RANK}"),
            style.detail,
        )
        for style in STYLES
    ]
    return Menu("How do they fight?", [*styles, Offer("u", "untrained", partial(vitality, line))])
