"""The one key that strips the fallen. Every battle's end asks for it, so it loads no rules."""

from collections.abc import Callable
from functools import partial

from derps_tui.controls.people import pick
from derps_tui.core.actions import Action, act
from derps_tui.games.derps.rules.state import DerpsScene, Fighter
from derps_tui.kit.menu import Offer, Reply


def _has_spoils(who: Fighter) -> bool:
    entries = (*who.own_weapons, *who.own_armor, *who.equipment)
    return who.money > 0 or any(isinstance(e, str) or not who.is_body(e) for e in entries)


def looting(scene: DerpsScene, then: Callable[[Action], Reply]) -> Offer | None:
    def takes(who: Fighter) -> Reply:
        return then(act("loot", who, everyone="all", sharing="split"))

    fight = scene.fight
    sides = {who.side for who in fight.fallen() if _has_spoils(who)}
    if not (looters := [c for c in fight.combatants if c.player and c.able and sides - {c.side}]):
        return None
    menu = partial(pick, "The coins are split. Who carries the gear?", looters, takes)
    return Offer("l", "loot", menu, "strip the fallen, and split their coins", bar=True)
