"""`add`: bringing someone into a running fight."""

from typing import Any

from derps_tui.core import roster
from derps_tui.core.fight import Combatant
from derps_tui.core.game import Game
from derps_tui.core.scene import AnyScene
from derps_tui.core.sheet import Placement
from derps_tui.core.text import fold, listed, valid_name


def add(
    scene: AnyScene,
    _: None,
    count: int | None,
    name: str,
    side: str | None,
    at: str | None,
    hidden: str | None,
    player: str | None,
    **details: Any,
) -> None:
    fight, game, name = scene.fight, scene.game, valid_name(name)
    roster.check_room(len(fight.combatants) + (count or 1))
    newcomers: list[Combatant] = []
    scene.secret |= bool(hidden)
    for _copy in range(count or 1):
        known = _known_kind(scene, name)
        newcomer = game.newcomer(scene, name, known, **details)
        roster.check_bulk(newcomer, count or 1)
        newcomer.player |= bool(player)
        newcomer.side = side or ("party" if player else newcomer.side)
        newcomer.hidden, newcomer.at = bool(hidden), at
        newcomer.real_dice |= scene.fight.types_dice(newcomer)
        newcomers.append(newcomer)
    arrivals = [c for newcomer in newcomers for c in [newcomer, *game.followers(scene, newcomer)]]
    roster.enrol(scene, arrivals)
    game.arrive(scene, arrivals)
    names = listed(c.name for c in arrivals)
    scene.say(
        f"{names} {'joins' if len(arrivals) == 1 else 'join'} the fight ({arrivals[0].side})."
    )


def _known_kind(scene: AnyScene, name: str) -> Combatant | None:
    """A new one of a kind in this fight, a sheet, or a bestiary entry."""
    game: Game[Any, Combatant, Any, Any] = scene.game
    for other in scene.fight.combatants:
        if fold(name) in (fold(other.kind), fold(other.name)):
            copy: Combatant = other.copy()
            copy.letter, copy.seat, copy.state, copy.marks = "", "", "up", []
            game.refresh(copy)
            return copy
    if found := scene.world.character(name):
        return game.recruit(found[1], Placement(character=found[0]), scene.library)
    for creature in game.bestiary(scene.library):
        if fold(creature.name) == fold(name):
            return game.recruit(creature, Placement(), scene.library)
    return None


def addable(scene: AnyScene, _: object = None) -> list[str]:
    present = {fold(c.name) for c in scene.fight.combatants if c.sheet}
    names = [c.kind for c in scene.fight.combatants]
    names += scene.world.character_names(scene.game)
    names += [creature.name for creature in scene.game.bestiary(scene.library)]
    return [name for name in dict.fromkeys(names) if fold(name) not in present]


def sides(scene: AnyScene, _: object = None) -> list[str]:
    return list(dict.fromkeys(["party", "foes", *scene.fight.sides()]))
