"""One side of an attack, a defence or a Saving Throw, for a player whose referee uses paper."""

from collections.abc import Sequence
from typing import Any

from derps_tui.core.dice import Roll
from derps_tui.core.log import Objection, Preview, figure, item, plain, total, words
from derps_tui.core.scene import Last
from derps_tui.core.text import counted
from derps_tui.games.derps.rules import attacks, saving_throws, turns
from derps_tui.games.derps.rules.state import DerpsScene, Fighter


def tell_sum(scene: DerpsScene, who: Fighter, roll: Roll, purpose: str) -> None:
    face = who.d10(scene.answers, purpose)
    scene.last = Last(totals=[face + roll.bonus])
    scene.say("{} rolls {}: {}", who, figure(who, purpose, "a die"), total(who, roll, face))


def _blow(
    scene: DerpsScene, who: Fighter, weapon: str | None, range: int | None, extra: int
) -> attacks.Blow:
    used, hexes = attacks.wielded(scene.fight, who, weapon, range)
    if not used.reaches(hexes):
        away = plain(counted(hexes, "hex", "hexes") if hexes else "their own hex")
        scene.forbid("{} cannot attack at {} with {}.", who, away, item(who, used.name))
    return attacks.aim(scene.fight, who, who, used, hexes, extra)


def _arms(blow: attacks.Blow) -> str:
    away = f" at {counted(blow.distance, 'hex', 'hexes')}" if blow.distance else ""
    return f"{blow.weapon.name}{away}, for {blow.damage} damage"


def preview_attack(scene: DerpsScene, who: Fighter, **how: Any) -> Preview:
    blow = _blow(scene, who, **how)
    return Preview(words("{}: {}", who, figure(who, _arms(blow))), total(who, blow.attack))


def attack(scene: DerpsScene, who: Fighter, **how: Any) -> None:
    blow = _blow(scene, who, **how)
    turns.check_action(scene, who, blow.weapon.unarmed)
    tell_sum(scene, who, blow.attack, f"to attack with {_arms(blow)}")
    who.last_weapon = blow.weapon.name
    if not scene.fight.free:
        turns.spend_action(scene.fight, who)


def guard(scene: DerpsScene, who: Fighter, extra: int) -> Roll:
    if who.state == "dead":
        scene.forbid("{} is dead.", who)
    roll = attacks.aim(scene.fight, who, who, scene.fight.hands, 0).defence
    roll.modifiers = [*roll.modifiers, *attacks.adjustments(0, extra)]
    return roll


def preview_defence(scene: DerpsScene, who: Fighter, extra: int) -> Preview:
    return Preview(words("{} defends", who), total(who, guard(scene, who, extra)))


def defend(scene: DerpsScene, who: Fighter, extra: int) -> None:
    tell_sum(scene, who, guard(scene, who, extra), "to defend")


def _throw(
    scene: DerpsScene, who: Fighter | None, using: Sequence[str], extra: int, side: str | None
) -> tuple[Fighter, Roll]:
    if side:
        raise Objection("A side rolls against a Difficulty, as in: test hard for party")
    return saving_throws.rolls(scene, who, using, extra, None)[0]


def preview_test(scene: DerpsScene, who: Fighter | None, **how: Any) -> Preview:
    thrower, roll = _throw(scene, who, **how)
    return Preview(words("{}: Saving Throw", thrower), total(thrower, roll))


def test(scene: DerpsScene, who: Fighter | None, **how: Any) -> None:
    tell_sum(scene, *_throw(scene, who, **how), "to save")
