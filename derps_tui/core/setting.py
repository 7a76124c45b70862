"""`set`: the referee's word on any of a combatant's fields."""

from collections.abc import Callable
from typing import Any

from derps_tui.core import roster
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import Combatant
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement
from derps_tui.core.text import find, fold, suggestion, valid_name


def _set_state(scene: AnyScene, who: Combatant, value: str) -> str:
    state = find(value, scene.game.states, "state")
    scene.game.set_state(scene, who, state)
    return state


def _set_side(scene: AnyScene, who: Combatant, value: str) -> str:
    who.side = roster.side_named(scene.fight, value)
    return who.side


def _set_player(scene: AnyScene, who: Combatant, value: str) -> str:
    answer = find(value, ["yes", "no", "true", "false"], "answer")
    who.player = answer in ("yes", "true")
    return answer


def _set_dice(scene: AnyScene, who: Combatant, value: str) -> str:
    who.real_dice = find(value, ["real", "app"], "kind of dice") == "real"
    return "real" if who.real_dice else "app"


def _set_name(scene: AnyScene, who: Combatant, value: str) -> str:
    name = valid_name(value)
    if any(fold(c.name) == fold(name) for c in scene.fight.combatants if c is not who):
        raise Refusal(f"There is already a {name} in this fight.")
    roster.keep_name(scene.fight, who)
    who.name = name
    return name


def _set_notes(scene: AnyScene, who: Combatant, value: str) -> str:
    scene.secret = True
    who.notes = "" if value == "-" else value
    return who.notes or "nothing"


def _set_sheet(scene: AnyScene, who: Combatant, value: str) -> str:
    """From now on the fight settles to this sheet, as it does for one who came with it."""
    if who.seat:
        raise Refusal(f"{who.name}'s sheet is their player's own.")
    if not (found := scene.world.character(value)):
        nearest = suggestion(value, scene.world.character_names(scene.game))
        raise Refusal(f'No character is called "{value}": {nearest}')
    if any(other.sheet == found[0] for other in scene.fight.combatants if other is not who):
        raise Refusal(f"{found[1].name} is already in this fight.")
    as_written = scene.game.recruit(found[1], Placement(character=found[0]), scene.library)
    who.sheet, who.sheet_id = found[0], found[1].id
    who.arrived = who.arrived or scene.game.carried(as_written)
    return found[1].name


Setter = Callable[[AnyScene, Any, str], object]
FIELDS: dict[str, Setter] = {
    "state": _set_state,
    "side": _set_side,
    "player": _set_player,
    "rolls": _set_dice,
    "name": _set_name,
    "notes": _set_notes,
    "sheet": _set_sheet,
}


def set_field(scene: AnyScene, who: Combatant, field: str, value: str) -> None:
    fields, name = scene.game.fields | FIELDS, who.name
    field = find(field, fields, "field")
    shown = fields[field](scene, who, value)
    what = {"at": "place", "rolls": "kind of dice"}.get(field, field.replace("_", " "))
    scene.say(f"{name}: {what} is now {shown}.", who)
