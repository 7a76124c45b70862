"""The verbs for belongings. Their rules are loaded when one is first used."""

from collections.abc import Callable
from functools import partial
from typing import Any

from derps_tui.core import limits
from derps_tui.core.actions import Slot, Verb
from derps_tui.core.later import later
from derps_tui.core.library import name_of
from derps_tui.games.derps.rules.state import DerpsScene, Fighter


def _rule(name: str) -> Callable[..., Any]:
    return later(f"games.derps.rules.{'shops' if name == 'shop' else 'belongings'}:{name}")


def _verb(name: str, summary: str, slots: list[Slot], **options: Any) -> Verb:
    return Verb(name, summary, _rule(name), slots, after_the_end=True, **options)


def _held(scene: DerpsScene, who: Fighter | None) -> list[str]:
    entries = [*who.own_weapons, *who.own_armor, *who.equipment] if who else []
    return list(dict.fromkeys(map(name_of, entries)))


def _held_or_coins(scene: DerpsScene, who: Fighter | None) -> list[str]:
    return [*_held(scene, who), "coins"]


def _known(scene: DerpsScene, _: object) -> list[str]:
    return ["coins", *map(name_of, scene.library.things())]


def _on_offer(scene: DerpsScene, _: object) -> list[str]:
    wares = [*scene.fight.wares, *(ware for who in scene.present for ware in who.wares)]
    return list(dict.fromkeys(map(name_of, [*wares, *scene.library.things()])))


def _inn(*_: object) -> list[str]:
    return ["inn"]


_COUNT = Slot("count", "amount", least=1)
_OWN = Slot("item", "name", required=True, choices=_held)
_new = partial(Slot, "item", "name", required=True, meant=_rule("spelled"))
_price = partial(Slot, "price", "amount", "for", referees="name a price")
_COINS = [
    Slot("amount", "amount", required=True, least=1),
    Slot("unit", "flag", words=("coins", "coin")),
]
_GET = [
    _COUNT,
    _new(choices=_known),
    *(Slot(word, "number", word) for word in ("damage", "range", "heals")),
    *(Slot(word, "number", word, least=-limits.NUMBER) for word in ("to_hit", "defense")),
    Slot("text", "text", "as"),
]
_GIVE = [
    _COUNT,
    Slot("item", "name", required=True, choices=_held_or_coins),
    Slot("receiver", "who", "to", required=True),
]
_BUY = [
    _COUNT,
    _new(choices=_on_offer),
    _price(),
    Slot("seller", "who", "from"),
    Slot("place", "name", "at", choices=_inn, referees="say that it is an inn"),
]
_SELL = [_COUNT, _OWN, _price(required=True), Slot("buyer", "who", "to")]
_LOOT = [
    Slot("victims", "whos"),
    Slot("everyone", "flag", words=("all",)),
    Slot("sharing", "flag", words=("split",)),
]
_CLOSED = Slot("closed", "flag", words=("closed", "close"))

VERBS = [
    _verb("get", "Gain coins, or an item, known or invented.", _GET, fiat=True, several=True),
    _verb("give", "Hand over coins or an item.", _GIVE),
    _verb("use", "Use up an item, such as a potion.", [_COUNT, _OWN, Slot("target", "who", "on")]),
    _verb("drop", "Leave a weapon or an item behind.", [_COUNT, _OWN], several=True),
    _verb("pay", "Spend coins.", _COINS, several=True),
    _verb("buy", "Pay for an item, less any discount.", _BUY),
    _verb("sell", "Trade an item for coins.", _SELL),
    _verb("loot", "Take the coins and gear of the fallen.", _LOOT),
    _verb("split", "Share coins among the living players.", _COINS, subject="named"),
    _verb(
        "shop", "Offer the price list, or an NPC's stock.", [_CLOSED], subject="named", fiat=True
    ),
]
