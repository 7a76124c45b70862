"""The keys of a character's own scene: each roll in two, with nobody to aim it at."""

from functools import partial

from msgspec.structs import replace

from derps_tui.controls.people import adjusters
from derps_tui.core.actions import act
from derps_tui.games.derps.rules import attacks
from derps_tui.games.derps.rules.state import DerpsFight, DerpsScene, Fighter
from derps_tui.games.derps.screens import SCREENS as USUAL
from derps_tui.games.derps.screens.keys import range_keys
from derps_tui.kit.menu import Menu, Offer, lettered


def holder(scene: DerpsScene) -> Fighter | None:
    """Whose scene it is, while there is no battle and they are the user's to play."""
    people = (who for who in scene.fight.combatants if who.sheet or who is scene.seat)
    living = (who for who in people if who.state != "dead")
    return next(iter(scene.playable(living)), None) if scene.fight.free else None


def _weapons(fight: DerpsFight, who: Fighter, hexes: int = 0, extra: int = 0) -> Menu:
    arms, attack = attacks.arsenal(fight, who), act("attack", who, range=hexes or None, extra=extra)
    found = [Offer("", each.name, attack.given(weapon=each.name), each.figures()) for each in arms]
    extras = adjusters(partial(_weapons, fight, who, hexes), extra)
    if any(each.range for each in arms):
        extras += range_keys(hexes, lambda away: _weapons(fight, who, away, extra))
    title = "Attack with what?" + f" Range {hexes}" * bool(hexes)
    cursor = arms.index(attacks.default_weapon(fight, who, hexes or None))
    return Menu(title, lettered(found), extras=extras, cursor=cursor)


def _defence(who: Fighter, extra: int = 0) -> Menu:
    roll = Offer("enter", "roll", act("defend", who, extra=extra))
    return Menu("Defend", [roll], extras=adjusters(partial(_defence, who), extra), compact=True)


def rolls(scene: DerpsScene) -> list[Offer]:
    if not (who := holder(scene)):
        return []
    return [
        Offer("a", "attack", partial(_weapons, scene.fight, who), "their sum alone", bar=True),
        Offer("g", "defend", partial(_defence, who), "their sum alone", bar=True),
    ]


SCREENS = replace(USUAL, offers=lambda scene, who: [*rolls(scene), *USUAL.offers(scene, who)])
