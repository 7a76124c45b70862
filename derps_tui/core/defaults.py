"""What a game gets for the functions that it leaves out."""

from collections.abc import Sequence
from typing import Any, TypeVar

from derps_tui.core.clock import pass_time
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant, Fight, Mark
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


def arrive_nowhere(scene: AnyScene, arrivals: Sequence[Combatant]) -> None:
    for who in arrivals:
        if who.at:
            raise Refusal(f"{scene.game.title} has no places, so {who.name} cannot be at {who.at}.")


def one_side_left(fight: Fight[Any]) -> bool:
    sides = {who.side for who in fight.combatants if not who.hidden}
    return len(fight.sides_standing()) < 2 <= len(sides)


def wait_minutes(scene: AnyScene, minutes: int) -> None:
    pass_time(scene, minutes * scene.game.turns.rounds_per_minute)


def set_state(who: Combatant, state: str) -> None:
    who.state = state


def conditions(who: Combatant) -> list[str]:
    return [mark.name for mark in who.marks]


def mark(_: AnyScene, who: Combatant, condition: Mark) -> None:
    who.mark(condition)


def unmark(_: AnyScene, who: Combatant, name: str) -> None:
    who.drop(name)
