"""Saving Throws: Strength against a Difficulty."""

from derps_tui.core.dice import Modifier, Roll, chance_to_beat
from derps_tui.core.errors import Refusal
from derps_tui.core.scene import Last, Preview
from derps_tui.core.text import find, fold, whole_number
from derps_tui.games.derps.fate import d10, roll_for
from derps_tui.games.derps.library import DIFFICULTIES
from derps_tui.games.derps.state import DerpsScene, Fighter
from derps_tui.games.derps.turns import check_action, spend_action


def tasks(who: Fighter) -> list[str]:
    return list(dict.fromkeys(bonus.task for bonus in who.bonuses if bonus.to == "task"))


def _task(name: str, known: list[str]) -> str:
    """A last word will do too: `lore` is the first kind of lore."""
    if fold(name) not in map(fold, known):
        name = next((task for task in known if fold(task).endswith(f" {fold(name)}")), name)
    return find(name, known, "task bonus")


def _against(scene: DerpsScene, difficulty: str) -> Roll:
    sides = 0 if "flat_difficulty" in scene.fight.house_rules else 10
    if difficulty.lstrip("+-").isdecimal():
        return Roll(sides, [("Difficulty", whole_number(difficulty, "A Difficulty", 1, 10))])
    name = find(difficulty, DIFFICULTIES, "difficulty")
    return Roll(sides, [(name.title(), DIFFICULTIES[name])])


def _rolls(
    scene: DerpsScene, who: Fighter | None, using: list[str], side: str | None, extra: int
) -> list[tuple[Fighter, Roll]]:
    if side:
        side = find(side, scene.fight.sides(), "side")
        throwers = [c for c in scene.fight.combatants if c.side == side and c.alert]
    else:
        throwers = [who] if who else []
    if not throwers:
        raise Refusal("Nobody is there to roll. Say who, as in: NAME: test hard")
    known = dict.fromkeys(task for thrower in throwers for task in tasks(thrower))
    ticked = {_task(name, list(known)) for name in using}
    rolls = []
    for thrower in throwers:
        if thrower.state == "dead":
            scene.forbid(f"{thrower.name} is dead.")
        modifiers: list[Modifier] = [("Str", thrower.strength)]
        modifiers += [(b.task, b.amount) for b in thrower.bonuses if b.task in ticked]
        modifiers += [("referee", extra)] if extra else []
        rolls.append((thrower, roll_for(thrower, modifiers)))
    return rolls


def preview(
    scene: DerpsScene,
    who: Fighter | None,
    difficulty: str,
    using: list[str],
    extra: int,
    side: str | None = None,
) -> Preview:
    against, rolls = _against(scene, difficulty), _rolls(scene, who, using, side, extra)
    everyone = 1.0
    for _, roll in rolls:
        everyone *= chance_to_beat(roll, against)
    if len(rolls) > 1:
        return Preview(f"All of {side} pass", f"d10 + Str v {against.formula()}", everyone)
    thrower, roll = rolls[0]
    formula = f"{roll.formula()} v {against.formula()}"
    return Preview(f"{thrower.name}: Saving Throw", formula, everyone)


def throw(
    scene: DerpsScene,
    who: Fighter | None,
    difficulty: str,
    using: list[str],
    extra: int,
    side: str | None = None,
) -> None:
    against, passes = _against(scene, difficulty), []
    for thrower, roll in _rolls(scene, who, using, side, extra):
        face = d10(scene, thrower, "to save")
        other = scene.answers.die(10, None, "for the Difficulty") if against.sides else 0
        totals = [face + roll.bonus, other + against.bonus]
        passes.append(totals[0] > totals[1])
        scene.last = Last("success" if all(passes) else "failure", scene.last.totals or totals)
        result, tone = ("saves", "good") if passes[-1] else ("fails to save", "warning")
        sums = f"{roll.formula(face)} v {against.formula(other)}"
        scene.say(f"{thrower.name} {result}: {sums}", thrower, tone=tone)


def act(scene: DerpsScene, who: Fighter, difficulty: str, using: list[str], extra: int) -> None:
    check_action(scene, who)
    throw(scene, who, difficulty, using, extra)
    spend_action(scene.fight, who)
