"""Bringing people into a fight, and their names, numbers, letters and sides."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import msgpack

from derps_tui.core import limits
from derps_tui.core.errors import Refusal, Unclear
from derps_tui.core.fight import NEUTRAL, Combatant, Fight
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement, Sheet
from derps_tui.core.text import fold, near_miss, valid_name

LETTERS = string.ascii_lowercase + "123456789" + string.ascii_uppercase


def recruit(scene: AnyScene, sheet: Sheet, placement: Placement) -> Combatant:
    game = scene.game
    game.check_admits(sheet)
    who: Combatant = game.joining.enlist(sheet, scene.library)
    who.player, who.side = placement.is_player, placement.on_side
    who.hidden, who.at, who.real_dice = placement.hidden, placement.at, placement.real_dice
    who.sheet, who.notes, who.handle = placement.character, sheet.notes, sheet.handle
    if who.sheet:
        who.arrived = game.keeping.carried(who, scene.library)
    return who


def enrol(scene: AnyScene, newcomers: Sequence[Combatant]) -> None:
    """Add combatants to the fight. Copies of a kind are numbered, and no number comes twice."""
    fight = scene.fight
    check_room(len(fight.combatants) + len(newcomers))
    scene.game.joining.approach(scene, newcomers)
    sheets = {c.sheet for c in fight.combatants}
    taken = {fold(c.name) for c in fight.combatants if not c.unseen}
    waiting = [c for c in fight.combatants if c.unseen]
    for newcomer in newcomers:
        if newcomer.sheet and newcomer.sheet in sheets:
            raise Refusal(f"{newcomer.name} has a sheet, and so can be in a fight only once.")
        sheets.add(newcomer.sheet)
        fight.last_id = newcomer.id = fight.last_id + 1
        newcomer.side = side_named(fight, newcomer.side)
        newcomer.unseen = newcomer.hidden
        fight.combatants.append(newcomer)
    # The seen are named as if the unseen were not there, so that no gap gives those away.
    _name([c for c in newcomers if not c.unseen], taken, fight.numbers)
    _name_the_unseen(scene, waiting, [c for c in newcomers if c.unseen], taken)
    give_letters(fight, newcomers)


def introduce(scene: AnyScene, *revealed: Combatant) -> None:
    """The revealed are named as if just added: a lone "Orc 1" would promise a second."""
    fight = scene.fight
    if new := [who for who in revealed if who.unseen]:
        taken = {fold(c.name) for c in fight.combatants if not c.unseen}
        taken |= {fold(who.name) for who in new if _was_renamed(who)}
        for who in new:
            who.unseen = False
        _name([who for who in new if not _was_renamed(who)], taken, fight.numbers)
        waiting = [c for c in fight.combatants if c.unseen]
        _name_the_unseen(scene, waiting, [], taken | {fold(who.name) for who in new})
    give_letters(fight, revealed)


def _was_renamed(who: Combatant) -> bool:
    return not re.fullmatch(rf"{re.escape(fold(who.kind))}( \d+)?", fold(who.name))


def check_room(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise Refusal(f"A fight can hold at most {limits.COMBATANTS:,} combatants.")


def check_bulk(who: Combatant, copies: int, so_far: int = 0) -> int:
    """Refuse, before making them, copies that could never be saved. Gives the bytes so far."""
    if (so_far := so_far + copies * len(msgpack.encode(who))) > limits.FILE_BYTES:
        raise Refusal(f"That would make the fight larger than {limits.FILE_BYTES // 10**6} MB.")
    return so_far


def _name(group: list[Combatant], taken: set[str], numbers: dict[str, int]) -> None:
    copies = Counter(fold(c.kind or c.name) for c in group)
    for newcomer in sorted(group, key=lambda c: not c.sheet):
        name = newcomer.kind = newcomer.kind or newcomer.name
        kind = fold(name)
        number = numbers.get(kind, 0) + 1
        one_of_several = (number > 1 and not newcomer.follows) or copies[kind] > 1
        if kind in taken or (one_of_several and not newcomer.sheet):
            while f"{kind} {number}" in taken or f"{kind} {number}" in copies:
                number += 1
            name = f"{name} {number}"
        newcomer.name, numbers[kind] = name, number
        taken.add(fold(name))


def _name_the_unseen(
    scene: AnyScene, waiting: list[Combatant], newcomers: list[Combatant], taken: set[str]
) -> None:
    """Those already waiting keep their names, unless one has just gone to someone in sight."""
    displaced = {c.name: c for c in waiting if fold(c.name) in taken}
    numbers = {fold(c.kind): 1 for c in waiting} | scene.fight.numbers
    _name([*displaced.values(), *newcomers], taken | {fold(c.name) for c in waiting}, numbers)
    for name, who in displaced.items():
        scene.say("The hidden {} is now {}.", name, who, tone="dim")


def give_letters(fight: Fight[Any], newcomers: Sequence[Combatant]) -> None:
    """A stable key for each: their initial or number if it is free. The hidden get none yet."""
    free = set(LETTERS) - {who.letter for who in fight.combatants}
    for first_choice in (True, False):
        for who in (who for who in newcomers if free and not (who.letter or who.hidden)):
            name, number = who.name.lower(), who.name.rpartition(" ")[2]
            wishes = [number if number.isdecimal() else name[0]] if first_choice else name + LETTERS
            who.letter = next((key for key in wishes if key in free), "")
            free.discard(who.letter)


def side_named(fight: Fight[Any], side: str) -> str:
    """Sides match in any case; a new name makes a new side."""
    if side in ("party", "foes"):
        return side
    known = {fold(name): name for name in ["party", "foes", NEUTRAL, *fight.sides()]}
    return known.get(fold(side)) or valid_name(side)


def side_meant(scene: AnyScene, side: str, _: object = None) -> str:
    """Any name makes a side, so first rule out a slip for one that the rules know."""
    usual = ["party", "foes", NEUTRAL]
    if fold(side) not in map(fold, sides(scene)) and (
        nearest := near_miss(side, usual)
        or next((s for s in usual if fold(side) in (s + "s", s[:-1])), None)
    ):
        raise Unclear(f'Unknown side "{side}": did you mean {nearest}? For a new side, quote it.')
    return side


def addable(scene: AnyScene, _: object = None) -> list[str]:
    present = {fold(c.name) for c in scene.fight.combatants if c.sheet}
    names = [c.kind for c in scene.fight.combatants]
    names += scene.world.character_names(scene.game)
    names += [creature.name for creature in scene.library.creatures]
    return [name for name in dict.fromkeys(names) if fold(name) not in present]


def sides(scene: AnyScene, _: object = None) -> list[str]:
    return list(dict.fromkeys(["party", "foes", *scene.fight.sides(), NEUTRAL]))
