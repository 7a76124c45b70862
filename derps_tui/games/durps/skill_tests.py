"""Skill tests, against a number or opposed; and changing a die of the roll just made."""

from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import percent, whole_number
from derps_tui.games.durps import combat, harm
from derps_tui.games.durps.state import Contest, DurpsScene, Fighter, Throw
from derps_tui.games.durps.throws import chances, in_words, throw_for

RESULTS = {
    1: ("success", "succeeds", "good"),
    0: ("consequences", "succeeds, with consequences", "warning"),
    -1: ("failure", "fails", "bad"),
}


def _code(scene: DurpsScene, who: Fighter, skill: str) -> str:
    """A fighter keeps a skill even after the campaign has forgotten it."""
    return skill.upper() if skill.upper() in who.skills else scene.library.skills.code(skill)


def _throws(
    scene: DurpsScene, who: Fighter, skill: str, against: str, using: str | None, extra: int
) -> list[Throw]:
    code, people = _code(scene, who, skill), [who]
    if against.lstrip("+-").isdecimal() and not using:
        other = Throw(0, [("difficulty", whole_number(against, "A difficulty"))])
    else:
        people.append(opponent := scene.fight.named(against))
        if opponent is who:
            raise Refusal(f"{who.name} cannot oppose themselves.")
        scene.secret |= opponent.hidden
        other = throw_for(opponent, _code(scene, opponent, using) if using else code)
    for each in people:
        if each.state in ("defeated", "dead"):
            scene.forbid(f"{each.name} is {each.state}.")
    return [throw_for(who, code, extra), other]


def _title(scene: DurpsScene, throws: list[Throw]) -> str:
    mine, other = throws
    opponent = f" against {scene.fight.fighter(other.who).name}" if other.who else ""
    return f"{scene.fight.fighter(mine.who).name} tests {mine.modifiers[0][0]}{opponent}"


def preview(
    scene: DurpsScene, who: Fighter, skill: str, against: str, using: str | None, extra: int
) -> Preview:
    throws = mine, other = _throws(scene, who, skill, against, using, extra)
    odds = chances(mine.total - other.total, 1, int(bool(other.who)))
    split = f"Success {percent(odds.higher)}, with consequences {percent(odds.equal)}."
    formula = f"{in_words(mine)} v {in_words(other)}. {split}"
    return Preview(_title(scene, throws), formula, 1 - odds.lower)


def test(
    scene: DurpsScene, who: Fighter, skill: str, against: str, using: str | None, extra: int
) -> None:
    throws = _throws(scene, who, skill, against, using, extra)
    for throw in throws:
        if throw.who:
            purpose = f"for {throw.modifiers[0][0]}"
            throw.face = scene.answers.die(6, scene.fight.fighter(throw.who), purpose)
    scene.fight.latest = Contest(throws)
    _judge(scene, throws)


def _judge(scene: DurpsScene, throws: list[Throw]) -> None:
    mine, other = throws
    outcome, words, tone = RESULTS[(mine.total > other.total) - (mine.total < other.total)]
    scene.last = Last(outcome, [mine.total, other.total])
    sums = f"{in_words(mine)} v {in_words(other)}"
    scene.say(f"{_title(scene, throws)} and {words}: {sums}", tone=tone)


def reroll(scene: DurpsScene, who: Fighter, face: int = 0) -> None:
    """What the roll did is taken back, and it is judged again."""
    fight = scene.fight
    if not (contest := fight.latest):
        raise Refusal("A die can be changed only straight after a test or a pair's roll.")
    throw = next((throw for throw in contest.throws if throw.who == who.id), None)
    if not throw:
        raise Refusal(f"{who.name} had no die in the last roll. Say who, as in: NAME: reroll")
    people = [fight.fighter(each.who) for each in contest.throws if each.who]
    scene.secret |= any(each.hidden for each in people)
    combat.change_die(scene, who, throw, face)
    contest.stale = False
    if not contest.range:
        _judge(scene, contest.throws)
        return
    for each, wounds in zip(people, contest.wounds, strict=True):
        each.wounds = wounds
        harm.set_state(each, "up")
    totals = combat.settle(scene, contest.throws, contest.range, people[0], people[1])
    for pair in [pair for pair in fight.pairs if pair.totals][-1:]:
        pair.totals = totals


def swap(scene: DurpsScene, who: Fighter, face: int) -> None:
    reroll(scene, who, whole_number(str(face), "A d6's face", 1, 6))
