"""The verbs that shape a scene in every game: battles, places, rests and the clock."""

from functools import partial

from derps_tui.core import battles, roster
from derps_tui.core.actions import Slot, Verb
from derps_tui.core.battles import NOBODY
from derps_tui.core.errors import Refusal
from derps_tui.core.fight import SURRENDERED, Combatant
from derps_tui.core.log import plain, series
from derps_tui.core.quantities import Duration
from derps_tui.core.scene import AnyScene
from derps_tui.core.text import fold

__all__ = ["NOBODY", "VERBS"]


def _between_battles(scene: AnyScene, doing: str) -> None:
    if not scene.fight.free:
        raise Refusal(f"The party cannot {doing} in the middle of a battle. `end` it first.")


def go(scene: AnyScene, _: None, place: str, afresh: str | None) -> None:
    from derps_tui.core import travel

    _between_battles(scene, "go elsewhere")
    travel.go(scene, place, bool(afresh))


def leave(scene: AnyScene, _: None) -> None:
    from derps_tui.core import travel

    _between_battles(scene, "leave")
    travel.leave(scene)


def wait(scene: AnyScene, _: None, duration: Duration) -> None:
    turns = scene.game.turns
    if not (scene.fight.free or turns.waits_in_battle):
        raise Refusal(f"{scene.game.title} counts rounds, not minutes, until the battle ends.")
    scene.say("{} passes." if duration.count == 1 else "{} pass.", plain(duration))
    turns.wait(scene, duration.in_rounds(turns.seconds_per_round))


def rest(scene: AnyScene, _: None, duration: Duration | None) -> None:
    _between_battles(scene, "rest")
    if not (living := [who for who in scene.fight.party() if who.state != "dead"]):
        raise Refusal("There is nobody in the party to rest.")
    turns = scene.game.turns
    rounds = duration.in_rounds(turns.seconds_per_round) if duration else 0
    turns.before_rest(scene, rounds)
    seen = [who for who in living if not who.hidden]
    who_rests = series(seen) if seen else plain("The party")
    lasting = plain(f" for {duration}" if duration else "")
    scene.say("{} rest{}." if seen[1:] else "{} rests{}.", who_rests, lasting)
    for who in living:
        if who.state == SURRENDERED:
            scene.game.harm.set_state(who, "up")
        turns.recover(scene, who)
    if rounds:
        turns.wait(scene, rounds)


def _can_give_up(scene: AnyScene, who: Combatant, _: object) -> bool:
    return who.able


def _place_meant(scene: AnyScene, name: str, _: object) -> str:
    """`go to Crypt`, unless that is all its name."""
    first, _, rest = name.partition(" ")
    if first != "to" or fold(name) in map(fold, _places(scene, None)):
        return name
    return rest or name


def _places(scene: AnyScene, _: object) -> list[str]:
    return scene.world.encounter_names(scene.game)


_ENDING = (
    Slot("side", "name", "winner", choices=roster.sides),
    Slot("including", "whos", "including"),
)
_GOING = (
    Slot("place", "name", required=True, choices=_places, meant=_place_meant),
    Slot("afresh", "flag", words=("afresh",)),
)
_WAITING = [Slot("duration", "duration", required=True, words=("minute",))]
_RESTING = [Slot("duration", "duration", words=("hour",))]
_giving_up = partial(Verb, several=True, among=_can_give_up)
_ruling = partial(Verb, subject="none", fiat=True)

VERBS = [
    _ruling("fight", "Begin a battle among those present.", battles.begin),
    _ruling("end", "End the battle and settle the sheets.", battles.end, _ENDING),
    _ruling("explore", "Go on from a finished fight.", battles.explore, after_the_end=True),
    _ruling("go", "Take the party to an encounter's place.", go, _GOING),
    _ruling("leave", "Take the party away from here.", leave),
    _ruling("rest", "Let the party recover.", rest, _RESTING),
    _ruling("wait", "Move the clock.", wait, _WAITING),
    _giving_up("surrender", "Give up the battle.", battles.surrender),
    _giving_up("flee", "Run from the battle.", battles.flee),
]
