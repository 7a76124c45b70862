"""Saving Throws: Strength against a Difficulty."""

from collections.abc import Sequence
from math import prod
from typing import Any

from derps_tui.core.dice import Roll, chance_to_beat
from derps_tui.core.log import Objection, Preview, figure, plain, total, words
from derps_tui.core.scene import Last
from derps_tui.core.text import find, fold, is_number, whole_number
from derps_tui.games.derps.rules import attacks, turns
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.games.derps.tables.library import DIFFICULTIES

ALSO_CALLED = {"strength": "muscle", "strength rolls": "muscle"}  # as the expansion words it


def tasks(who: Fighter) -> list[str]:
    return list(dict.fromkeys(bonus.task for bonus in who.bonuses if bonus.to == "task"))


def _task(name: str, known: list[str]) -> str:
    """A last word will do too: `lore` is the first kind of lore."""
    if fold(name) not in map(fold, known):
        name = ALSO_CALLED.get(fold(name), name)
        name = next((task for task in known if fold(task).endswith(f" {fold(name)}")), name)
    return find(name, known, "task bonus")


def _against(scene: DerpsScene, difficulty: str) -> Roll:
    sides = 0 if "flat_difficulty" in scene.fight.house_rules else 10
    if is_number(difficulty):
        return Roll(sides, [("Difficulty", whole_number(difficulty, "A Difficulty", 1, 10))])
    name = find(difficulty, DIFFICULTIES, "difficulty")
    return Roll(sides, [(name.title(), DIFFICULTIES[name])])


def rolls(
    scene: DerpsScene, who: Fighter | None, using: Sequence[str], extra: int, side: str | None
) -> list[tuple[Fighter, Roll]]:
    if side and who:
        raise Objection("Either {} rolls or a side does: leave one of them out.", who)
    if side:
        side = find(side, scene.fight.sides(), "side")
        throwers = [c for c in scene.fight.combatants if c.side == side and c.alert]
    else:
        throwers = [who] if who else []
    if not throwers:
        raise Objection("Nobody is there to roll. Say who, as in: NAME: test hard")
    known = dict.fromkeys(task for thrower in throwers for task in tasks(thrower))
    ticked = {_task(name, list(known)) for name in using}
    found = []
    for thrower in throwers:
        if thrower.state == "dead":
            scene.forbid("{} is dead.", thrower)
        bonuses = [(b.task, b.amount) for b in thrower.bonuses if b.task in ticked]
        found.append((thrower, thrower.roll(*bonuses, *attacks.adjustments(0, extra))))
    return found


def preview(scene: DerpsScene, who: Fighter | None, difficulty: str, **how: Any) -> Preview:
    against = _against(scene, difficulty)
    throws = rolls(scene, who, how["using"], how["extra"], how.get("side"))
    everyone = prod(chance_to_beat(roll, against) for _, roll in throws)
    # An NPC, if any of them is one: players must then not be told the chance.
    thrower, roll = min(throws, key=lambda each: each[0].player)
    action, rolled = words("{}: Saving Throw", thrower), total(thrower, roll)
    if len(throws) > 1:
        action, rolled = plain(f"All of {how['side']} pass"), figure(thrower, "d10 + Str", "?")
    return Preview(action, words("{} v {}", rolled, total(None, against)), everyone)


def throw(scene: DerpsScene, who: Fighter | None, difficulty: str, **how: Any) -> None:
    against, passes = _against(scene, difficulty), []
    for thrower, roll in rolls(scene, who, how["using"], how["extra"], how.get("side")):
        face = thrower.d10(scene.answers, "to save")
        other = scene.answers.die(10, None, "for the Difficulty") if against.sides else 0
        totals = [face + roll.bonus, other + against.bonus]
        passes.append(totals[0] > totals[1])
        scene.last = Last("success" if all(passes) else "failure", scene.last.totals or totals)
        result, tone = ("succeeds", "good") if passes[-1] else ("fails", "warning")
        sums = total(thrower, roll, face), total(None, against, other)
        scene.say("{} {}: {} v {}", thrower, plain(result), *sums, tone=tone)


def act(scene: DerpsScene, who: Fighter, difficulty: str, using: Sequence[str], extra: int) -> None:
    turns.check_action(scene, who)
    throw(scene, who, difficulty, using=using, extra=extra)
    turns.spend_action(scene.fight, who)
