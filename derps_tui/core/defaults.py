"""What a game gets for the functions that it leaves out."""

from collections.abc import Sequence
from typing import Any, TypeVar

from derps_tui.core.errors import Refusal
from derps_tui.core.fight import NEUTRAL, Combatant, Fight, Mark
from derps_tui.core.scene import AnyScene

T = TypeVar("T")


def nothing(*_: object) -> None:
    return None


def nobody(*_: object) -> list[Any]:
    return []


def no_fields(*_: object) -> dict[str, Any]:
    return {}


def the_first(value: T, _: object) -> T:
    return value


def the_same(value: T) -> T:
    return value


def arrive_nowhere(scene: AnyScene, arrivals: Sequence[Combatant]) -> None:
    for who in arrivals:
        if who.at:
            raise Refusal(f"{scene.game.title} has no places, so {who.name} cannot be at {who.at}.")


def one_side_left(fight: Fight[Any]) -> bool:
    sides = {who.side for who in fight.combatants if not who.hidden} - {NEUTRAL}
    return len(fight.sides_standing()) < 2 <= len(sides)


def first_phase(scene: AnyScene) -> None:
    turns = scene.game.turns
    nowhere = turns.encounter_type(game=scene.game.id, name=scene.fight.name)
    scene.fight.phase = turns.begin(nowhere, scene.library).phase


def rest_as_a_sheet(scene: AnyScene, who: Combatant) -> None:
    """What lasts becomes as it is on an unhurt sheet."""
    game = scene.game
    game.keeping.take(
        who, game.joining.sheet_of(who, scene.library), game.keeping.lasting, scene.library
    )


def set_state(who: Combatant, state: str) -> None:
    who.state = state


def conditions(who: Combatant) -> list[str]:
    return [mark.name for mark in who.marks]


def mark(_: AnyScene, who: Combatant, condition: Mark) -> None:
    who.mark(condition)


def unmark(_: AnyScene, who: Combatant, name: str) -> None:
    who.drop(name)
