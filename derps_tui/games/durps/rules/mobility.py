"""The Mobility roll, its ties, and changing a die of it."""

from collections.abc import Callable

from derps_tui.core.log import Objection, plain, series, words
from derps_tui.core.questions import Die
from derps_tui.games.durps.rules import combat
from derps_tui.games.durps.rules.combat import in_words, throw_for
from derps_tui.games.durps.rules.state import DurpsFight, DurpsScene, Fighter, Start

FIRST, TIED = "for Mobility", "to break the tie"
# Someone's die in their Nth roll, counting from 0; or 0 if it has not come.
Face = Callable[[Fighter, int], int]
RollOff = tuple[int, list[Fighter]]  # how often they have rolled already, and who


def _roll_offs(people: list[Fighter], face: Face) -> tuple[list[Fighter], list[RollOff]]:
    """The order, as far as the dice give one; and who rolled: everyone, then ties from the top."""
    order, rolls, unsettled = [], [], [(0, people)]
    while unsettled:
        depth, group = roll_off = unsettled.pop()
        if depth and len(group) == 1:
            order += group
            continue
        rolls.append(roll_off)
        by_total: dict[int, list[Fighter]] = {}
        whole = True
        for who in group:
            if die := face(who, depth):
                by_total.setdefault(die + who.rank("MOB"), []).append(who)
            else:
                whole = False
        for total in sorted(by_total) if whole else ():
            unsettled.append((depth + 1, by_total[total]))
    return order, rolls


def dice(fight: DurpsFight) -> list[Die]:
    """Everyone's, and those for the ties among the dice given so far."""
    given: dict[int, list[int]] = {}
    for die in fight.given:
        if die.purpose in (FIRST, TIED):
            given.setdefault(die.who, []).append(die.face)

    def face(who: Fighter, depth: int) -> int:
        faces = given.get(who.id, ())
        return faces[depth] if depth < len(faces) else 0

    _, rolls = _roll_offs([who for who in fight.combatants if who.standing], face)
    return [Die(who.id, TIED if depth else FIRST, 6) for depth, group in rolls for who in group]


def roll(scene: DurpsScene, _: None) -> None:
    fight = scene.fight
    combat.check_battle(fight)
    standing = [who for who in fight.combatants if who.standing]
    if not standing:
        raise Objection("Nobody is standing, so nobody can roll Mobility.")
    if fight.phase != "mobility":
        scene.forbid("Mobility has been rolled for this round.")
    if scene.heard:  # nobody changes a die in a simulation
        fight.starts = [Start(who.id, []) for who in standing]
    _rank(scene, standing)
    fight.phase = "declare"


def _rank(scene: DurpsScene, people: list[Fighter]) -> None:
    """Only the dice that are lacking are rolled."""
    faces = {start.who: start.faces for start in scene.fight.starts}

    def rolled(who: Fighter, depth: int) -> int:
        return scene.answers.die(6, who, TIED if depth else FIRST)

    def kept(who: Fighter, depth: int) -> int:
        if depth == len(own := faces[who.id]):
            own.append(rolled(who, depth))
        return own[depth]

    order, rolls = _roll_offs(people, kept if scene.heard else rolled)
    for place, who in enumerate(order, 1):
        who.place = place
    for depth, group in rolls if scene.heard else ():
        sums = [
            words("{} ({})", who, in_words(who, throw_for(who, "MOB", 0, faces[who.id][depth])))
            for who in sorted(group, key=lambda who: who.place)
        ]
        title, tone = ("Tie-break", "dim") if depth else ("Mobility", "")
        scene.say("{}: {}", plain(title), series(sums, ", ", len(sums)), tone=tone, kind="ranking")


def changeable(fight: DurpsFight) -> list[Start]:
    """The dice of this round's roll, until somebody declares."""
    people = [who for who in fight.combatants if who.place]
    if fight.phase != "declare" or any(who.declared for who in people):
        return []
    ids = {who.id for who in people}
    return [start for start in fight.starts if start.who in ids]


def change(scene: DurpsScene, who: Fighter, start: Start, face: int) -> None:
    """The order is worked out afresh. The others' tie-break dice stand."""
    fight = scene.fight
    throw = throw_for(who, "MOB", 0, start.faces[0])
    throw.changed = start.changed
    combat.change_die(scene, who, throw, face)
    if throw.face != start.faces[0]:
        start.faces = [throw.face]
    start.changed = True
    _rank(scene, [fight.fighter(each.who) for each in changeable(fight)])
