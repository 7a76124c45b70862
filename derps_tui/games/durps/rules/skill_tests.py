"""Skill tests, against a number or opposed; and changing a die of the roll just made."""

from derps_tui.core.log import Objection, Preview, Words, plain, words
from derps_tui.core.scene import Last
from derps_tui.core.text import is_number, percent, whole_number
from derps_tui.games.durps.rules import combat, harm, mobility
from derps_tui.games.durps.rules.combat import chances, in_words, throw_for, worked_out_from
from derps_tui.games.durps.rules.state import Contest, DurpsScene, Fighter, Throw

RESULTS = {
    1: ("success", "succeeds", "good"),
    0: ("consequences", "succeeds, with consequences", "warning"),
    -1: ("failure", "fails", "bad"),
}


def _code(scene: DurpsScene, who: Fighter, skill: str) -> str:
    """A fighter keeps a skill even after the campaign has forgotten it, but no seat may probe."""
    kept = skill.upper() in who.skills and (who.player or not scene.seat)
    return skill.upper() if kept else scene.library.skills.code(skill)


def _throws(
    scene: DurpsScene, who: Fighter, skill: str, against: str, using: str | None, extra: int
) -> list[Throw]:
    code, people = _code(scene, who, skill), [who]
    if is_number(against) and not using:
        other = Throw(0, [("difficulty", whole_number(against, "A difficulty"))])
    else:
        people.append(opponent := scene.named(against))
        if opponent is who:
            raise Objection("{} cannot oppose themselves.", who)
        scene.secret |= opponent.hidden
        other = throw_for(opponent, _code(scene, opponent, using) if using else code)
    for each in people:
        if each.state in ("defeated", "dead"):
            scene.forbid("{} is {}.", each, plain(each.state))
    return [throw_for(who, code, extra), other]


def _rollers(scene: DurpsScene, throws: list[Throw]) -> list[Fighter]:
    return [scene.fight.fighter(throw.who) for throw in throws if throw.who]


def _title(scene: DurpsScene, throws: list[Throw]) -> Words:
    who, *opponent = _rollers(scene, throws)
    skill = plain(throws[0].modifiers[0][0])
    return words("{} tests {} against {}" if opponent else "{} tests {}", who, skill, *opponent)


def _sums(scene: DurpsScene, throws: list[Throw]) -> Words:
    return words("{} v {}", *(in_words(scene.fight.with_id(each.who), each) for each in throws))


def preview(
    scene: DurpsScene, who: Fighter, skill: str, against: str, using: str | None, extra: int
) -> Preview:
    throws = mine, other = _throws(scene, who, skill, against, using, extra)
    higher, equal, lower = chances(mine.total - other.total, 1, int(bool(other.who)))
    split = f" Success {percent(higher)}, with consequences {percent(equal)}."
    formula = words("{}.{}", _sums(scene, throws), worked_out_from(_rollers(scene, throws), split))
    return Preview(_title(scene, throws), formula, 1 - lower)


def test(
    scene: DurpsScene, who: Fighter, skill: str, against: str, using: str | None, extra: int
) -> None:
    throws = _throws(scene, who, skill, against, using, extra)
    for roller, throw in zip(_rollers(scene, throws), throws, strict=False):
        throw.face = scene.answers.die(6, roller, f"for {throw.modifiers[0][0]}")
    scene.fight.latest = Contest(throws)
    _judge(scene, throws)


def _judge(scene: DurpsScene, throws: list[Throw]) -> None:
    mine, other = throws
    outcome, verdict, tone = RESULTS[(mine.total > other.total) - (mine.total < other.total)]
    scene.last = Last(outcome, [mine.total, other.total])
    title, sums = _title(scene, throws), _sums(scene, throws)
    scene.say("{} and {}: {}", title, plain(verdict), sums, tone=tone)


def reroll(scene: DurpsScene, who: Fighter, face: int = 0) -> None:
    """What the roll did is taken back, and it is judged again."""
    fight = scene.fight
    contest, starts = fight.latest, mobility.changeable(fight)
    throw = next((each for each in contest.throws if each.who == who.id), None) if contest else None
    if not throw and (start := next((each for each in starts if each.who == who.id), None)):
        mobility.change(scene, who, start, face)
        return
    if not (contest or starts):
        raise Objection("A die can be changed only straight after its roll.")
    if not (contest and throw):
        raise Objection("{} had no die in the last roll. Say who, as in: NAME: reroll", who)
    people = _rollers(scene, contest.throws)
    scene.secret |= any(each.hidden for each in people)
    combat.change_die(scene, who, throw, face)
    contest.stale = False
    if not contest.range:
        _judge(scene, contest.throws)
        return
    for each, wounds in zip(people, contest.wounds, strict=True):
        each.wounds = wounds
        harm.set_state(each, "up")
    totals = combat.settle(scene, contest.throws, contest.range, people)
    for pair in fight.pairs:
        if pair.totals and [pair.attacker, pair.defender] == [each.id for each in people]:
            pair.totals = totals


def swap(scene: DurpsScene, who: Fighter, face: int) -> None:
    reroll(scene, who, whole_number(str(face), "A d6's face", 1, 6))
