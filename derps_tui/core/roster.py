"""The roster's bookkeeping: names, numbers, letters and sides."""

import string
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import msgpack

from derps_tui.core import limits
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight
from derps_tui.core.scene import Scene
from derps_tui.core.text import fold, valid_name

LETTERS = string.ascii_lowercase + "123456789" + string.ascii_uppercase


def enrol(scene: Scene[Any], newcomers: Sequence[Combatant]) -> None:
    """Add combatants to the fight. Copies of a kind are numbered, and no number comes twice."""
    fight = scene.fight
    check_room(len(fight.combatants) + len(newcomers))
    sheets = {c.sheet for c in fight.combatants}
    for newcomer in newcomers:
        if newcomer.sheet and newcomer.sheet in sheets:
            raise Refusal(f"{newcomer.name} has a sheet, and so can be in a fight only once.")
        sheets.add(newcomer.sheet)
        fight.last_id = newcomer.id = fight.last_id + 1
        newcomer.side = side_named(fight, newcomer.side)
        newcomer.arrived = scene.game.carried(newcomer) if newcomer.sheet else {}
        fight.combatants.append(newcomer)
    taken = {fold(c.name) for c in fight.combatants[: len(fight.combatants) - len(newcomers)]}
    # The hidden are named last, so that no gap in the numbers gives them away.
    for hidden in (False, True):
        _name(fight, [c for c in newcomers if c.hidden == hidden], taken)
    give_letters(fight, newcomers)


def check_room(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise Refusal(f"A fight can hold at most {limits.COMBATANTS:,} combatants.")


def check_bulk(who: Combatant, copies: int, so_far: int = 0) -> int:
    """Refuse, before making them, copies that could never be saved. Gives the bytes so far."""
    if (so_far := so_far + copies * len(msgpack.encode(who))) > limits.FILE_BYTES:
        raise Refusal(f"That would make the fight larger than {limits.FILE_BYTES // 10**6} MB.")
    return so_far


def _name(fight: Fight[Any], group: list[Combatant], taken: set[str]) -> None:
    copies = Counter(fold(c.kind or c.name) for c in group)
    for newcomer in sorted(group, key=lambda c: not c.sheet):
        name = newcomer.kind = newcomer.kind or newcomer.name
        kind = fold(name)
        number = fight.numbers.get(kind, 0) + 1
        if kind in taken or (not newcomer.sheet and (number > 1 or copies[kind] > 1)):
            while f"{kind} {number}" in taken or f"{kind} {number}" in copies:
                number += 1
            name = f"{name} {number}"
        newcomer.name, fight.numbers[kind] = name, number
        taken.add(fold(name))


def keep_name(fight: Fight[Any], who: Combatant) -> None:
    """Before an NPC's name goes: the players' log must still know it for an NPC's."""
    if not who.player:
        fight.former_names.append(who.name)


def give_letters(fight: Fight[Any], newcomers: Sequence[Combatant]) -> None:
    """A stable key for each: their initial or number if it is free. The hidden get none yet."""
    free = dict.fromkeys(LETTERS)
    for combatant in fight.combatants:
        free.pop(combatant.letter, None)
    for wishes in (_initial, _any_letter):
        for newcomer in newcomers:
            if free and not newcomer.letter and not newcomer.hidden:
                newcomer.letter = next((key for key in wishes(newcomer) if key in free), "")
                free.pop(newcomer.letter, None)


def _initial(combatant: Combatant) -> list[str]:
    number = combatant.name.rpartition(" ")[2]
    return [number] if number.isdecimal() else [combatant.name[0].lower()]


def _any_letter(combatant: Combatant) -> str:
    return combatant.name.lower() + LETTERS


def side_named(fight: Fight[Any], side: str) -> str:
    """Sides match in any case; a new name makes a new side."""
    if side in ("party", "foes"):
        return side
    known = {fold(name): name for name in ["party", "foes", *fight.sides()]}
    return known.get(fold(side)) or valid_name(side)
