"""Tiny's keys."""

from functools import partial

from derps_tui.controls.people import target_menu
from derps_tui.controls.screens import AnyScreens, Screens
from derps_tui.core.actions import act
from derps_tui.kit.menu import Offer
from tests.contract.tiny.rules import Brawler, TinyScene, choose


def offers(scene: TinyScene, who: Brawler | None) -> list[Offer]:
    if not who:
        return []
    likely = choose(scene, who)
    others = [c for c in scene.fight.combatants if c.standing and c is not who]
    targets = partial(target_menu, "Hit whom?", others, lambda c: act("hit", target=c))
    return [
        Offer("enter", likely.verb, likely),
        Offer("t", "target", targets, bar=True),
        Offer("space", "pass", act("pass"), bar=True),
    ]


SCREENS: AnyScreens = Screens(offers=offers)
