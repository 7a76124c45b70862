"""The referee's word in any game: harm, conditions, hiding, time, and the end."""

from derps_tui.core import roster
from derps_tui.core.dice import throw
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Mark
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import counted, find, valid_name

NOBODY = "nobody"


def _somebody(subject: Combatant | None, target: Combatant | None) -> Combatant:
    if who := target or subject:
        return who
    raise Refusal("It is nobody's turn. Say who, as in: NAME: damage 1")


def damage(scene: AnyScene, subject: Combatant | None, amount: int, to: Combatant | None) -> None:
    who = _somebody(subject, to)
    if who.state == "dead":
        raise Refusal(f"{who.name} is already dead.")
    scene.game.damage(scene, who, amount)


def heal(scene: AnyScene, subject: Combatant | None, amount: int, to: Combatant | None) -> None:
    who = _somebody(subject, to)
    if who.state == "dead":
        raise Refusal(f"{who.name} is dead, and past healing. `set state up` brings them back.")
    scene.game.heal(scene, who, amount)


def remove(scene: AnyScene, who: Combatant) -> None:
    if who.sheet and scene.game.carried(who) != who.arrived:
        scene.forbid(f"Taken out, {who.name} keeps nothing of this fight on their sheet.")
    roster.keep_name(scene.fight, who)
    scene.fight.combatants = [c for c in scene.fight.combatants if c is not who]
    scene.say(f"{who.name} is taken out of the fight.", who)


def hide(scene: AnyScene, who: Combatant) -> None:
    if who.hidden:
        raise Refusal(f"{who.name} is already hidden.")
    who.hidden = True
    scene.say(f"{who.name} waits in the wings.", who)


def reveal(scene: AnyScene, who: Combatant) -> None:
    if not who.hidden:
        raise Refusal(f"{who.name} is not hidden.")
    who.hidden = scene.secret = False
    roster.give_letters(scene.fight, [who])
    scene.game.arrive(scene, [who])
    scene.say(f"{who.name} appears.", tone="warning")


def mark(scene: AnyScene, who: Combatant, text: str, rounds: int | None) -> None:
    condition = Mark(valid_name(text), scene.fight.clock + rounds if rounds else None)
    scene.game.mark(scene, who, condition)
    lasting = f" for {counted(rounds, 'round')}" if rounds else ""
    scene.say(f"{who.name}: {condition.name}{lasting}.", who)


def unmark(scene: AnyScene, who: Combatant, text: str) -> None:
    name = find(text, scene.game.conditions(who), f"condition of {who.name}")
    scene.game.unmark(scene, who, name)
    scene.say(f"{who.name}: no longer {name}.", who)


def wait(scene: AnyScene, _: None, minutes: int) -> None:
    if not scene.game.rounds_per_minute:
        raise Refusal(f"{scene.game.title} counts rounds, not minutes.")
    scene.say(f"{counted(minutes, 'minute')} {'passes' if minutes == 1 else 'pass'}.")
    scene.game.wait(scene, minutes)


def end(scene: AnyScene, _: None, side: str | None, including: list[Combatant]) -> None:
    fight = scene.fight
    standing = fight.sides_standing()
    if side:
        side = find(side, [*fight.sides(), NOBODY], "side")
        fight.winner = side if side in fight.sides() else None
    else:
        fight.winner = standing[0] if len(standing) == 1 else None
    fight.phase = "over"
    fight.round = fight.played or fight.round  # a round that has only just begun does not count
    result = f"Victory to {fight.winner}." if fight.winner else "Nobody wins."
    scene.say(f"The fight is over. {result}", tone="title")
    scene.game.finish(scene, including)
    for who in fight.combatants:
        if who.player and who.outcome:
            scene.say(f"{who.name}: {who.outcome}.", who)


def roll(scene: AnyScene, _: None, dice: str) -> None:
    thrown = throw(dice, scene.answers)
    scene.last.totals = [thrown.total]
    scene.say(f"Roll {thrown}")


def note(scene: AnyScene, _: None, text: str) -> None:
    scene.secret = True
    scene.say(f"Note: {text}")


def real_dice(scene: AnyScene, _: None, who: str) -> None:
    scene.fight.real_dice = who
    for combatant in scene.fight.combatants:
        combatant.real_dice = scene.fight.types_dice(combatant)
    scene.say(f"Real dice: {who}.", tone="dim")


def auto(scene: AnyScene, named: Combatant | None) -> None:
    who = scene.game.turn(scene.fight)
    if named is not who:
        raise Refusal("`auto` plays for whoever's turn it is.")
    if not who and scene.fight.phase not in scene.game.rolled_phases:
        raise Refusal("It is nobody's turn.")
    scene.game.play_turn(scene, who)
